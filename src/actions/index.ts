import type { ActionDefinition } from "./definition.js";

/** Every built-in action, in the order of the manual. */
export const ACTIONS: readonly ActionDefinition[] = [];
