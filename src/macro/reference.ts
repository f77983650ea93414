// What the command and the manual say about actions, before it is laid out for either.

import type { TProperties } from "@sinclair/typebox";
import type { ActionDefinition } from "../actions/definition.js";
import { closed } from "../values/options.js";
import { expectation, quoted, type Schema } from "./validation/expectation.js";

const GROUP_TITLES: Readonly<Record<ActionDefinition["group"], string>> = {
  checks: "Checks",
  values: "Values and attributes",
  text: "Text",
  dates: "Dates",
  lists: "Lists",
};

export interface OptionEntry {
  /** `fields[].name` for a key of the objects in a list. */
  readonly name: string;
  readonly takes: string;
  readonly required: boolean;
  /** With the default, if there is one. */
  readonly description: string;
}

function entriesOf({ properties = {}, required = [] }: Schema, prefix: string): OptionEntry[] {
  return Object.entries(properties).flatMap(([key, option]) => {
    const name = prefix + key;
    const byDefault = option.default === undefined ? "" : ` Default: ${quoted(option.default)}.`;
    const description = `${option.description ?? ""}${byDefault}`.trim();
    const entry = { name, takes: expectation(option), required: required.includes(key), description };
    return [entry, ...entriesOf(option, `${name}.`), ...entriesOf(option.items ?? {}, `${name}[].`)];
  });
}

export function optionEntries(options: TProperties): OptionEntry[] {
  return entriesOf(closed(options), "");
}

/** The titles of the groups, each with its actions. */
export function byGroup(actions: readonly ActionDefinition[]): [title: string, actions: ActionDefinition[]][] {
  return Object.entries(GROUP_TITLES).map(([group, title]) => [title, actions.filter((one) => one.group === group)]);
}

function oneLine(value: unknown): string {
  return JSON.stringify(value, null, 1)
    .replace(/\[\n */g, "[")
    .replace(/\n *\]/g, "]")
    .replace(/\n */g, " ");
}

/** The lines that an example adds to a macro. */
export function exampleLines(action: ActionDefinition, example: ActionDefinition["examples"][number]): string[] {
  const stage = action.group === "checks" ? "reject" : "transform";
  const keys = Object.entries({ ...example.macro, [stage]: [{ action: action.name, ...example.settings }] });
  return keys.map(([key, value], position) => `"${key}": ${oneLine(value)}${position < keys.length - 1 ? "," : ""}`);
}
