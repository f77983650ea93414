// Each of these gives null for empty, and reports a failure for what does not convert.

import { converter } from "../../values/conversion.js";
import { toDouble } from "../../values/numbers.js";
import {
  type DateValue,
  type Failure,
  isDate,
  type Numeric,
  type Scalar,
  type ScalarOf,
  type ScalarType,
  type Value,
} from "../../values/value.js";
import { type Datum, isFields, isItems } from "./datum.js";
import { fail, reported, sizeOf, spend } from "./evaluation.js";
import { asText, finite } from "./texts.js";

type Converter = (item: Scalar) => Scalar | null | Failure;

const DATE_FORMATS = ["yyyyMMddHHmmss", "iso"];
const converters: Partial<Record<ScalarType, Converter>> = {};

/** Converts as a declaration without a format does, and also reads a date as expressions show it. */
export function convert<Type extends ScalarType>(item: Scalar, type: Type): ScalarOf[Type] | null | Failure {
  // These formats have no two-digit year, so they need no "now".
  converters[type] ??= converter(type === "date" ? { type, format: DATE_FORMATS } : { type }, 0);
  spend(sizeOf(item));
  return converters[type](item) as ScalarOf[Type] | null | Failure;
}

/** The value itself, or a list's only item. */
export function asScalar(datum: Datum): Scalar | null {
  if (typeof datum !== "object") return datum === "" ? null : datum;
  if (isFields(datum)) return fail("is an object, where a single value is needed", asText(datum));
  if (!isItems(datum)) return datum;
  if (datum.length <= 1) return asItem(datum[0] ?? null);
  return fail("has several values, where a single one is needed", asValue(datum));
}

export function asNumeric(datum: Datum): Numeric | null {
  if (typeof datum === "number") return datum;
  const scalar = asScalar(datum);
  if (typeof scalar === "boolean") return Number(scalar);
  if (isDate(scalar)) return scalar.millis;
  return typeof scalar === "string" ? reported(convert(scalar, "number")) : scalar;
}

export function asDouble(datum: Datum): number | null {
  const numeric = asNumeric(datum);
  return numeric === null ? null : toDouble(numeric);
}

export function asDate(datum: Datum): DateValue | null {
  const scalar = asScalar(datum);
  return scalar === null || isDate(scalar) ? scalar : reported(convert(asText(scalar), "date"));
}

export function asBoolean(datum: Datum): boolean | null {
  if (typeof datum === "boolean") return datum;
  const scalar = asScalar(datum);
  if (typeof scalar === "string") return reported(convert(scalar, "boolean"));
  return scalar === null ? null : Boolean(scalar);
}

/** The datum as a record can hold it. */
export function asValue(datum: Datum): Value {
  if (!isItems(datum)) return asItem(datum);
  const items = datum.map(asItem);
  return items.length > 0 && spend(sizeOf(items)) ? items : null;
}

function asItem(datum: Datum): Scalar | null {
  if (typeof datum === "string") {
    if (datum === "" || !spend(datum.length)) return null;
    return datum.isWellFormed() ? datum : fail("holds half of a character", datum);
  }
  // Adding zero turns -0 into 0.
  if (typeof datum === "number") return finite(datum + 0);
  return isItems(datum) || isFields(datum) ? asItem(asText(datum)) : datum;
}
