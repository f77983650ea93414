import type { ErrorObject, ValidateFunction } from "ajv";
import { parsePointer } from "../../readers/json/pointer.js";
import { nearestName } from "../../values/names.js";
import type { MacroPath } from "../places.js";
import { alternativesOf, type Schema } from "./expectation.js";

/** One of ajv's errors that is worth a message. */
export interface Violation {
  readonly keyword: string;
  /** Leads to `value`. */
  readonly path: MacroPath;
  readonly value: unknown;
  readonly schema: Schema;
  /** The key that `value` lacks, or should not have. */
  readonly key?: string;
}

function pathOf(document: object, pointer: string): MacroPath {
  let part: unknown = document;
  return parsePointer(pointer).map((key) => {
    const step = Array.isArray(part) ? Number(key) : key;
    part = (part as Record<string, unknown>)[key];
    return step;
  });
}

/**
 * A union fails with the errors of all its alternatives. For an object or a list, those of the closest alternative
 * of that kind say what is wrong. For any other value, the union itself says what was expected.
 */
function explainUnion(union: ErrorObject, errors: readonly ErrorObject[]): ErrorObject[] {
  if (typeof union.data !== "object" || union.data === null) return [union];
  const kind = Array.isArray(union.data) ? "array" : "object";
  const keys = Object.keys(union.data);
  const [closest] = ((union.parentSchema as Schema).anyOf ?? [])
    .map((schema, position) => ({
      schema,
      own: errors.filter(({ schemaPath }) => schemaPath.startsWith(`${union.schemaPath}/${position}/`)),
      likeness: keys.filter((key) => nearestName(key, Object.keys(schema.properties ?? {}))).length,
    }))
    .filter(({ schema }) => alternativesOf(schema).some(({ type }) => type === kind))
    .sort((a, b) => b.likeness - a.likeness || a.own.length - b.own.length);
  return closest?.own ?? [union];
}

function withoutEchoes(errors: readonly ErrorObject[]): ErrorObject[] {
  const kept: ErrorObject[] = [];
  for (const error of errors) {
    if (error.keyword === "anyOf") {
      const inner = ({ schemaPath, instancePath }: ErrorObject): boolean =>
        schemaPath.startsWith(`${error.schemaPath}/`) && `${instancePath}/`.startsWith(`${error.instancePath}/`);
      const alternatives = kept.splice(kept.findLastIndex((earlier) => !inner(earlier)) + 1);
      for (const explanation of explainUnion(error, alternatives)) kept.push(explanation);
    } else if (error.keyword !== "if") {
      kept.push(error);
    }
  }
  return kept;
}

export function violationsOf(validator: ValidateFunction, document: object): Violation[] {
  if (validator(document)) return [];
  return withoutEchoes(validator.errors ?? []).map(({ keyword, instancePath, data, parentSchema, params }) => ({
    keyword,
    path: pathOf(document, instancePath),
    value: data,
    schema: parentSchema as Schema,
    key: (params.missingProperty ?? params.additionalProperty) as string | undefined,
  }));
}
