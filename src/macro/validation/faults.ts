// Messages name keys and misspelt words but show no other value, because a macro can hold a secret.

import type { MacroFault } from "../../values/errors.js";
import { nearestName, suggestion } from "../../values/names.js";
import type { Definitions } from "../macro.js";
import { faultAt, faultAtKey, type MacroPath, type MacroText } from "../places.js";
import { alternativesOf, expectation, literalsOf, oneOf, quoted, type Schema } from "./expectation.js";
import type { Violation } from "./violations.js";

function nameOf(path: MacroPath): string {
  const last = path.at(-1);
  if (last === undefined) return "the macro";
  return typeof last === "string" ? quoted(last) : `item ${last + 1} of ${nameOf(path.slice(0, -1))}`;
}

/** An action or a format goes by its name, and any other object by its place. */
function ownerOf({ path, schema }: Violation): string {
  return path.length > 0 && schema.title !== undefined ? quoted(schema.title) : nameOf(path);
}

function sentence(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

function kindOf(value: unknown): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return typeof value;
}

const KIND_NAMES: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  null: "null",
  array: "a list",
  object: "an object",
};

function takesKind(schema: Schema, kind: string): boolean {
  return alternativesOf(schema).some(({ type }) => (type === "integer" ? "number" : type) === kind);
}

function unknownKey(violation: Violation, key: string, { readers }: Definitions): string {
  const known = Object.keys(violation.schema.properties ?? {});
  const unknown = `Unknown key "${key}" in ${ownerOf(violation)}.`;
  const formats = readers.filter(({ options }) => Object.hasOwn(options, key)).map(({ format }) => format);
  if (violation.path.at(-1) === "source" && formats.length > 0) {
    return `${unknown} It belongs to the format ${oneOf(formats)}.`;
  }
  return unknown + (suggestion(key, known) || ` Expected ${oneOf(known)}.`);
}

/** Nothing if the key is only misspelt, which has its own message. */
function missingKey(violation: Violation, key: string): string | undefined {
  const { properties = {} } = violation.schema;
  const known = Object.keys(properties);
  const strangers = Object.keys(violation.value as object).filter((given) => !known.includes(given));
  const misspelt = strangers.find((stranger) => nearestName(stranger, known) === key);
  if (key === "action") {
    const hint = misspelt === undefined ? "" : ` Is "${misspelt}" meant to be that?`;
    return sentence(`${ownerOf(violation)} needs "action", the name of what to do.${hint}`);
  }
  if (misspelt !== undefined) return undefined;
  const wanted = Object.hasOwn(properties, key) ? `: ${expectation(properties[key])}` : "";
  return sentence(`${ownerOf(violation)} needs "${key}"${wanted}.`);
}

function unknownAction(name: unknown, { actions }: Definitions): string {
  const names = actions.map((action) => action.name);
  if (typeof name !== "string") return '"action" must be the name of an action. "rediscover actions" lists them.';
  if (names.includes(name)) return `"${name}" is not a check, so it cannot stand in "reject". Move it to "transform".`;
  return `Unknown action "${name}".${suggestion(name, names) || ' "rediscover actions" lists them all.'}`;
}

function wrongValue({ path, value, schema }: Violation): string {
  const name = sentence(nameOf(path));
  const expected = `${name} must be ${expectation(schema)}`;
  const kind = kindOf(value);
  if (!takesKind(schema, kind)) return `${expected}, not ${KIND_NAMES[kind]}.`;
  const words = literalsOf(schema).filter((literal) => typeof literal === "string");
  if (typeof value === "string" && words.length > 0)
    return `${expected}, not ${quoted(value)}.${suggestion(value, words)}`;
  const empty = value === "" || (typeof value === "object" && Object.keys(value ?? {}).length === 0);
  return empty ? `${name} must not be empty.` : `${expected}.`;
}

function faultOf(violation: Violation, macro: MacroText, definitions: Definitions): MacroFault | undefined {
  const { keyword, path, key } = violation;
  if (key !== undefined && keyword === "additionalProperties") {
    return faultAtKey(macro, [...path, key], unknownKey(violation, key, definitions));
  }
  if (key !== undefined) {
    const message = missingKey(violation, key);
    return message === undefined ? undefined : faultAt(macro, path, message);
  }
  const namesAction = path.length === 3 && typeof path[1] === "number" && path[2] === "action";
  return faultAt(macro, path, namesAction ? unknownAction(violation.value, definitions) : wrongValue(violation));
}

/** One value can break several keywords, and is still one fault. */
export function faultsOf(violations: readonly Violation[], macro: MacroText, definitions: Definitions): MacroFault[] {
  const distinct = new Map(violations.map((violation) => [quoted([violation.path, violation.key]), violation]));
  return [...distinct.values()].flatMap((violation) => faultOf(violation, macro, definitions) ?? []);
}
