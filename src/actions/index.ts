import type { ActionDefinition } from "./definition.js";

/** Every built-in action. */
export const ACTIONS: readonly ActionDefinition[] = [
  // Checks

  // Values and attributes

  // Text

  // Dates

  // Lists
];
