// The work of the SQL text functions. They count code points, from 1.

import { characterCount, forward } from "../../values/text.js";
import { fail, textFits } from "../runtime/evaluation.js";

export function left(text: string, count: number): string {
  return text.slice(0, forward(text, 0, count));
}

export function right(text: string, count: number): string {
  return text.slice(forward(text, 0, characterCount(text) - count));
}

/** A negative start counts from the end. */
export function substring(text: string, start: number, length = Infinity): string {
  const skipped = start < 0 ? characterCount(text) + start : start - 1;
  const from = forward(text, 0, skipped);
  return text.slice(from, forward(text, from, length + Math.min(skipped, 0)));
}

/** Leaves the text as it is if `start` is outside it. */
export function insert(text: string, start: number, length: number, added: string): string {
  if (start < 1 || start > characterCount(text) + 1) return text;
  const from = forward(text, 0, start - 1);
  return text.slice(0, from) + added + text.slice(forward(text, from, length));
}

/** 0 if there is no such occurrence. A negative start counts from the end, and searches backwards. */
export function positionIn(text: string, search: string, start = 1, nth = 1): number {
  if (start === 0 || nth < 1 || search === "") return 0;
  const skipped = start > 0 ? start - 1 : characterCount(text) + start;
  if (skipped < 0) return 0;
  const step = Math.sign(start);
  let offset = forward(text, 0, skipped) - step;
  for (let found = 0; found < nth; found++) {
    if (offset + step < 0) return 0;
    offset = step > 0 ? text.indexOf(search, offset + 1) : text.lastIndexOf(search, offset - 1);
    if (offset < 0) return 0;
  }
  return characterCount(text.slice(0, offset)) + 1;
}

export function repeat(text: string, count: number): string | null {
  if (count <= 0 || text === "") return "";
  return textFits(text.length * count) ? text.repeat(count) : null;
}

/** Makes a text exactly `length` long, cutting one that is longer. */
export function padder(side: "left" | "right"): (text: string, length: number, pad?: string) => string | null {
  return (text, length, pad = " ") => {
    const missing = length - characterCount(text);
    if (missing <= 0 || pad === "") return left(text, length);
    const repeated = repeat(pad, Math.ceil(missing / characterCount(pad)));
    if (repeated === null) return null;
    return side === "left" ? left(repeated, missing) + text : text + left(repeated, missing);
  };
}

export function replace(text: string, search: string, replacement: string): string | null {
  if (search === "") return text;
  let result = "";
  let from = 0;
  for (let at = text.indexOf(search); at >= 0; at = text.indexOf(search, from)) {
    result += text.slice(from, at) + replacement;
    from = at + search.length;
    if (!textFits(result.length)) return null;
  }
  return result + text.slice(from);
}

export function character(code: number): string | null {
  return code >= 0 && code <= 0x10ffff ? String.fromCodePoint(code) : fail("is not the code of a character", code);
}
