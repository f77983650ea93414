// On its way to a conversion, the text of a cell that the file itself types opens with a sign that says so. The signs
// are lone low surrogates, with which no decoded text can start.

import type { Scalar } from "../../values/value.js";
import { DATE_MARK, ITEM_MARK, NUMBER_MARK } from "./batch.js";
import { cellValue } from "./cells.js";

const NUMBER_SIGN = "\udc00";
const DATE_SIGN = "\udc01";

/** Like `cellValue`, with the signs. */
export function signedValue(bytes: Buffer, start: number, end: number): ReturnType<typeof cellValue> {
  const value = cellValue(bytes, start, end);
  if (value === null) return null;
  if (typeof value === "string") return signOf(bytes[start]) + value;
  let item = start;
  return value.map((text) => {
    const sign = signOf(bytes[item + 1]);
    do item++;
    while (item < end && bytes[item] !== ITEM_MARK);
    return text === null ? null : sign + text;
  });
}

function signOf(opening: number): string {
  return opening === NUMBER_MARK ? NUMBER_SIGN : opening === DATE_MARK ? DATE_SIGN : "";
}

function isSigned(item: Scalar): item is string {
  return typeof item === "string" && item.charCodeAt(0) >> 1 === 0xdc00 >> 1;
}

export function unsigned<Item extends Scalar>(item: Item): Item | string {
  return isSigned(item) ? item.slice(1) : item;
}

/** Lets a converter take signed text. */
export function readingSigns<Result>(
  convert: (item: Scalar, native?: "number" | "date") => Result,
): (item: Scalar) => Result {
  return (item) =>
    isSigned(item) ? convert(item.slice(1), item[0] === NUMBER_SIGN ? "number" : "date") : convert(item);
}
