// Frictionless Data's Table Schema, alone or within a data package.

import type { Declaration } from "../../declarations.js";
import { constraint, setKey, sqlName, sqlText, type TableRules, uniqueness } from "./schema.js";

type Json = Readonly<Record<string, unknown>>;

const STRPTIME = new Map(
  Object.entries({
    ...{ Y: "yyyy", y: "yy", m: "MM", d: "dd", e: "dd", b: "MMM", B: "MMMM", a: "EEE", A: "EEEE", j: "DDD" },
    ...{ H: "HH", I: "hh", M: "mm", S: "ss", p: "a", z: "Z", Z: "z", "%": "%" },
  }),
);
const LOCALES = new Map([[",.", "de"], [",", "de"], [", ", "fr"], [".'", "de-CH"]]);
const BOUNDS = { minimum: ">=", maximum: "<=", exclusiveMinimum: ">", exclusiveMaximum: "<" };

const objectOf = (value: unknown): Json => (typeof value === "object" && value !== null ? (value as Json) : {});
const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value === undefined ? [] : [value]);
const textsOf = (value: unknown): string[] => listOf(value).map((item) => textOf(objectOf(item).value ?? item) ?? JSON.stringify(item));

export function tableSchemasIn(document: unknown): TableRules[] {
  const holders = listOf(objectOf(document).resources ?? document).map(objectOf);
  return holders.flatMap((holder) => {
    const schema = objectOf(holder.schema ?? holder);
    const fields = listOf(schema.fields).map(objectOf).filter(({ name }) => textOf(name));
    return fields.length === 0 ? [] : [rulesOf(textOf(holder.name), schema, fields)];
  });
}

function rulesOf(name: string | undefined, schema: Json, fields: readonly Json[]): TableRules {
  const emptyValues = textsOf(schema.missingValues).filter(Boolean);
  const table: TableRules = { name, attributes: new Map(), reject: [], emptyValues, leftOut: [] };
  for (const field of fields) table.attributes.set(String(field.name), declarationOf(field, table));
  const known = (names: unknown): string[] => textsOf(names).filter((one) => table.attributes.has(one));
  setKey(known(schema.primaryKey), table);
  for (const field of fields) addChecks(String(field.name), objectOf(field.constraints), table);
  for (const names of listOf(schema.uniqueKeys)) table.reject.push(uniqueness(known(names), table));
  for (const key of listOf(schema.foreignKeys)) table.leftOut.push(`the foreign key on "${textsOf(objectOf(key).fields).join(", ")}"`);
  return table;
}

function declarationOf(field: Json, table: TableRules): Declaration {
  const { required, maxLength } = objectOf(field.constraints);
  const typing = typingOf(field, table);
  const description = textOf(field.description ?? field.title);
  return {
    ...typing,
    ...(typing.type === undefined && typeof maxLength === "number" && maxLength >= 1 && { precision: maxLength }),
    ...(required === true && { required }),
    ...(description && { description }),
  };
}

function typingOf(field: Json, { leftOut }: TableRules): Declaration {
  const asText = (what: string): Declaration => {
    leftOut.push(`the ${what} of "${String(field.name)}"`);
    return {};
  };
  switch (field.type) {
    case "integer":
    case "year":
    case "number": {
      if (field.bareNumber === false) return asText("type");
      const locale = LOCALES.get((textOf(field.decimalChar) ?? ".") + (textOf(field.groupChar) ?? ""));
      return { type: "number", ...(locale && { locale }), ...(field.type !== "number" && { scale: 0 }) };
    }
    case "boolean": {
      const [trueValues, falseValues] = [textsOf(field.trueValues), textsOf(field.falseValues)];
      return { type: "boolean", ...(trueValues.length > 0 && { trueValues }), ...(falseValues.length > 0 && { falseValues }) };
    }
    case "date":
    case "datetime": {
      const given = textOf(field.format)?.replace(/^fmt:/, "") ?? "default";
      if (given === "default") return { type: "date" };
      const format = javaFormat(given);
      return format === undefined ? asText("date format") : { type: "date", format };
    }
    case "list":
      return { multivalued: true, separator: textOf(field.delimiter) ?? "," };
    default:
      return {};
  }
}

/** Undefined for "any", and for a directive that has no counterpart. */
function javaFormat(strptime: string): string | undefined {
  const parts = (strptime.match(/%-?.|[^%]+/gs) ?? []).map((part) => {
    if (part.startsWith("%")) return STRPTIME.get(part[part.length - 1]);
    return part.replaceAll("'", "''").replace(/[a-z]+/gi, "'$&'");
  });
  return strptime.includes("%") && !parts.includes(undefined) ? parts.join("") : undefined;
}

function addChecks(attribute: string, constraints: Json, table: TableRules): void {
  const { type, key } = table.attributes.get(attribute) ?? {};
  const name = sqlName(attribute);
  const literal = (value: string): string => (type === "number" && /^-?[\d.]+$/.test(value) ? value : sqlText(value));
  const values = textsOf(constraints.enum);
  if (values.length > 0 && type === undefined) table.reject.push({ action: "reject-other-values", attribute, values });
  const pattern = textOf(constraints.pattern);
  if (pattern !== undefined) table.reject.push({ action: "reject-not-matching", attribute, pattern });
  const conditions = [
    ...Object.entries(BOUNDS).flatMap(([bound, sign]) => textsOf(constraints[bound]).map((value) => `${name} ${sign} ${literal(value)}`)),
    ...(typeof constraints.minLength === "number" ? [`length(${name}) >= ${constraints.minLength}`] : []),
    ...(values.length > 0 && type !== undefined ? [`${name} IN (${values.map(literal).join(", ")})`] : []),
  ];
  if (conditions.length > 0) table.reject.push(constraint(conditions.join(" AND "), [attribute], table));
  const isWholeKey = key && [...table.attributes.values()].filter((declaration) => declaration.key).length === 1;
  if (constraints.unique === true && !isWholeKey) table.reject.push(uniqueness([attribute], table));
}
