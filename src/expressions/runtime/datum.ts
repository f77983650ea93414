import type { Scalar } from "../../values/value.js";

/**
 * A value inside an expression. Unlike a Value it may be "", [], NaN, a nested list, or an object, which is a Map
 * so that no member name leads to a prototype.
 */
export type Datum = Scalar | null | Items | Fields;
export type Items = readonly Datum[];
export type Fields = ReadonlyMap<string, Datum>;

export function isItems(datum: Datum | undefined): datum is Items {
  return Array.isArray(datum);
}

export function isFields(datum: Datum): datum is Fields {
  return datum instanceof Map;
}

export function isEmpty(datum: Datum): boolean {
  return datum === null || datum === "" || (isItems(datum) && datum.length === 0);
}

export function isTruthy(datum: Datum): boolean {
  return typeof datum === "object" ? !isEmpty(datum) : Boolean(datum);
}

/** A single value is a list of one, and empty a list of none. */
export function asItems(datum: Datum): Items {
  return isItems(datum) ? datum : datum === null || datum === "" ? [] : [datum];
}
