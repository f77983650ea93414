// What `convert` can make, and which settings fit each.

import type { Shape } from "../../expressions/operand.js";
import { type Conversion, converter } from "../../values/conversion.js";
import { SettingError } from "../../values/errors.js";
import { isNumberPattern } from "../../values/number-pattern.js";
import { digitCounts } from "../../values/numbers.js";
import { Failure, type Numeric, type Scalar, type ScalarType } from "../../values/value.js";

export interface Target {
  readonly type: ScalarType;
  /** A further demand on a value of that type. */
  readonly narrow?: (item: Scalar) => Scalar | Failure;
}

export const TARGETS = {
  string: { type: "string" },
  number: { type: "number" },
  integer: { type: "number", narrow: toInteger },
  boolean: { type: "boolean" },
  date: { type: "date" },
  uuid: { type: "string", narrow: toUuid },
} as const satisfies Record<string, Target>;

const UUID = /^(?:urn:uuid:)?[{(]?([\da-f]{8})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{12})[})]?$/;

function toInteger(item: Scalar): Scalar | Failure {
  const isWhole = typeof item === "number" ? Number.isInteger(item) : digitCounts(item as Numeric).decimals === 0;
  return isWhole ? item : new Failure("is not a whole number", item);
}

function toUuid(item: Scalar): Scalar | Failure {
  const groups = UUID.exec((item as string).trim().toLowerCase());
  if (!groups) return new Failure("is not a UUID of 32 hexadecimal digits", item);
  return `${groups[1]}-${groups[2]}-${groups[3]}-${groups[4]}-${groups[5]}`;
}

/** Throws a SettingError for a conversion that no value of the source's type could pass. */
export function refuseMisfit(
  source: Shape["type"],
  { type, narrow }: Target,
  { format, min, max }: { format?: unknown; min?: unknown; max?: unknown },
): void {
  if (type !== "number" && type !== "date" && (min ?? max) !== undefined) {
    throw new SettingError('"min" and "max" are only for numbers and dates.', min === undefined ? "max" : "min");
  }
  if (narrow === toUuid && format !== undefined) throw new SettingError('A uuid has no "format".', "format");
  if (source === "string" || source === "unknown") return;
  if (type === "string" && typeof format === "string") {
    const formatted = isNumberPattern(format) ? "number" : "date";
    if (formatted === source) return;
    throw new SettingError(`This format writes a ${formatted}, but the attribute is a ${source}.`, "format");
  }
  if (source === "date" ? type === "number" || type === "boolean" : source === "boolean" && type === "date") {
    throw new SettingError(`A ${source} does not convert to a ${type}.`, "type");
  }
}

/** A value given in the macro, spelt as the data is or else in the plain form of its type. "" is empty. */
export function settingValue(
  name: string,
  given: Scalar | undefined,
  { type, narrow }: Target,
  conversion: Conversion,
  nowMillis: number,
): Scalar | null | undefined {
  if (given === undefined) return undefined;
  if (given === "") return null;
  const spellings = type === "string" ? [{ type }] : [conversion, { type, zone: conversion.zone }];
  let reason = "";
  for (const spelling of spellings) {
    const converted = converter(spelling, nowMillis)(given);
    const item = converted === null || converted instanceof Failure ? converted : (narrow?.(converted) ?? converted);
    if (!(item instanceof Failure)) return item;
    reason ||= item.reason;
  }
  throw new SettingError(`"${name}" must fit the type, but ${JSON.stringify(given)} ${reason}.`, name);
}
