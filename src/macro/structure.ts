// The result's structure, for the programs that load it.

import { COMPACT } from "../values/dates/index.js";
import { distinctInAnyCase } from "../values/names.js";
import type { OutputColumn } from "../writers/definition.js";
import type { Declaration } from "./declarations.js";
import type { MacroSettings } from "./macro.js";
import { type Plan, RESULT } from "./planning/plan.js";
import { SCHEMA_DRAFT } from "./schema.js";

export interface Field extends OutputColumn, Pick<Declaration, "precision" | "scale" | "description"> {
  /** No row lacks a value. */
  readonly required: boolean;
  /** The fields that have this tell each row from all others. */
  readonly key: boolean;
  readonly sensitive: boolean;
}

export interface Structure {
  readonly title?: string;
  readonly fields: readonly Field[];
  readonly dateFormat: string;
}

/** Promises only what the macro holds every row to: a declaration counts no more once an action has changed the value. */
function fieldsOf({ outputs, checkpoints, instructions }: Plan, declared: readonly Declaration[]): Field[] {
  const { columns, sensitive } = outputs[RESULT];
  const declarations = checkpoints.at(-1)!.attributes.flatMap(({ shown, declaration }) => (shown ? [declaration] : []));
  const keyHolds =
    !instructions.some(({ op }) => op === "explode") &&
    declared.every((declaration) => !declaration.key || declarations.includes(declaration));
  return columns.map((column, at) => {
    const { required = false, key = false, precision, scale, description } = declarations[at] ?? {};
    const promises = { required: required || key, key: key && keyHolds, precision, scale };
    return { ...column, ...promises, description, sensitive: sensitive[at] };
  });
}

export function structureOf({ title, attributes = {}, output }: MacroSettings, plan: Plan): Structure {
  return { title, fields: fieldsOf(plan, Object.values(attributes)), dateFormat: output?.dateFormat ?? COMPACT };
}

const JSON_TYPES = {
  string: ["string"],
  number: ["number"],
  boolean: ["boolean"],
  date: ["string"],
  unknown: ["string", "number", "boolean"],
} as const;

function propertyOf(field: Field, { dateFormat }: Structure, mayRepeat: boolean): object {
  const { type, list, required, precision, description } = field;
  const typeOf = (...types: readonly string[]): string | readonly string[] => (types.length > 1 ? types : types[0]);
  const notes = [description, type === "date" && `A date in the format ${dateFormat}.`].filter(Boolean).join(" ");
  const maxLength = type === "string" ? precision : undefined;
  const canBeList = list || mayRepeat || type === "unknown";
  return {
    description: notes || undefined,
    type: typeOf(...(list ? [] : JSON_TYPES[type]), ...(canBeList ? ["array"] : []), ...(required ? [] : ["null"])),
    maxLength: list ? undefined : maxLength,
    items: canBeList ? { type: typeOf(...JSON_TYPES[type], "null"), maxLength } : undefined,
  };
}

export interface SourceFacts {
  /** Whether the source's columns are known. If not, the result may have more fields. */
  readonly isKnown: boolean;
  /** Whether the source can give a list where the macro declares none. */
  readonly mayRepeat: boolean;
}

/** The schema of one record, as JSON and JSON Lines have it. */
export function jsonSchemaOf(structure: Structure, { isKnown, mayRepeat }: SourceFacts): object {
  const { title, fields } = structure;
  return {
    $schema: SCHEMA_DRAFT,
    title,
    type: "object",
    properties: Object.fromEntries(fields.map((field) => [field.name, propertyOf(field, structure, mayRepeat)])),
    required: fields.map(({ name }) => name),
    additionalProperties: !isKnown,
  };
}

function sqlTypeOf({ type, list, precision, scale }: Field): string {
  if (list || type === "unknown") return "TEXT";
  if (type === "string") return precision === undefined ? "TEXT" : `VARCHAR(${precision})`;
  if (type === "number")
    return precision === undefined || scale === undefined ? "NUMERIC" : `NUMERIC(${precision}, ${scale})`;
  return type === "date" ? "TIMESTAMP" : "BOOLEAN";
}

const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export function createTableOf({ fields }: Structure, table: string): string {
  // Databases do not tell names apart by case.
  const names = distinctInAnyCase(fields.map(({ name }) => name)).map(identifier);
  const lines = fields.map((field, at) => `${names[at]} ${sqlTypeOf(field)}${field.required ? " NOT NULL" : ""}`);
  const keys = names.filter((_, at) => fields[at].key);
  if (keys.length > 0) lines.push(`PRIMARY KEY (${keys.join(", ")})`);
  return `CREATE TABLE ${identifier(table)} (\n${lines.map((line) => `  ${line}`).join(",\n")}\n);`;
}
