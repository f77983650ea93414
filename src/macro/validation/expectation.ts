import { counted } from "../../statistics/figures.js";

// Says in words what a schema asks for, for messages and for the reference of the actions.

/** The part of JSON Schema that options are declared in. */
export interface Schema {
  readonly title?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly type?: string;
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly Schema[];
  readonly minimum?: number;
  readonly exclusiveMinimum?: number;
  readonly maximum?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly pattern?: string;
  readonly examples?: readonly unknown[];
  readonly items?: Schema;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
}

/** A union's alternatives, those of inner unions too. Any other schema is its own only one. */
export function alternativesOf(schema: Schema): Schema[] {
  return schema.anyOf?.flatMap(alternativesOf) ?? [schema];
}

/** The fixed values that a schema allows. */
export function literalsOf(schema: Schema): unknown[] {
  return alternativesOf(schema).flatMap((one) => one.enum ?? ("const" in one ? [one.const] : []));
}

export function quoted(value: unknown): string {
  return JSON.stringify(value);
}

/** "a, b or c". */
export function oneOf(phrases: readonly string[]): string {
  const distinct = [...new Set(phrases)];
  return distinct.length < 2 ? distinct.join("") : `${distinct.slice(0, -1).join(", ")} or ${distinct.at(-1)}`;
}

function range({ minimum, exclusiveMinimum, maximum }: Schema): string {
  const most = maximum === undefined ? "" : ` up to ${maximum}`;
  if (exclusiveMinimum !== undefined) return ` above ${exclusiveMinimum}${most}`;
  return minimum === undefined ? most : ` from ${minimum}${most}`;
}

function size(unit: string, least = 0, most?: number): string {
  if (most === undefined) return least > 1 ? ` of at least ${counted(least, unit)}` : "";
  return least === most ? ` of ${counted(most, unit)}` : ` of ${least} to ${counted(most, unit)}`;
}

function textPhrase({ examples, pattern, minLength, maxLength }: Schema): string {
  if (examples !== undefined) return `text such as ${oneOf(examples.map(quoted))}`;
  return pattern === undefined ? `text${size("character", minLength, maxLength)}` : `text that matches ${pattern}`;
}

function phrasesOf(schema: Schema): string[] {
  const literals = literalsOf(schema);
  if (literals.length > 0) return literals.map(quoted);
  switch (schema.type) {
    case "string":
      return [textPhrase(schema)];
    case "integer":
      return [`a whole number${range(schema)}`];
    case "number":
      return [`a number${range(schema)}`];
    case "boolean":
      return ["true", "false"];
    case "null":
      return ["null"];
    case "array":
      return [`a list${size("item", schema.minItems, schema.maxItems)}`];
    case "object":
      return [schema.required?.length ? `an object with ${schema.required.map(quoted).join(" and ")}` : "an object"];
    default:
      return ["any value"];
  }
}

export function expectation(schema: Schema): string {
  return oneOf(alternativesOf(schema).flatMap(phrasesOf));
}
