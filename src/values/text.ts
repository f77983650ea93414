import { compactText } from "./dates/calendar.js";
import { LIMITS } from "./limits.js";
import { numberText } from "./numbers.js";
import { isDate, isList, type List, type Value } from "./value.js";

const BACKSLASH = "\\";
const NOT_ASCII = /[\u0080-\uffff]/;
/** Composition changes nothing below the combining accents. */
const MAY_COMPOSE = /[\u0300-\uffff]/;
const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;

/** Empty is "", a number has no exponent, a date is yyyyMMddHHmmss in UTC, and a list is joined by bars. */
export function textOf(value: Value): string {
  if (typeof value === "string") return value;
  if (value === null) return "";
  if (typeof value === "boolean") return value ? "true" : "false";
  if (isList(value)) return joinList(value.map(textOf), "|");
  return isDate(value) ? compactText(value.millis) : numberText(value);
}

/** Text that two values share only if they are equal: accents are composed, and dates keep their milliseconds. */
export function keyOf(value: Value, ignoreCase = false): string {
  if (typeof value === "string") return ignoreCase ? caseless(value) : composed(value);
  if (isList(value)) {
    const keys = value.map((item) => keyOf(item, ignoreCase));
    return joinList(keys, "|");
  }
  if (!isDate(value) || value.millis % 1000 === 0) return textOf(value);
  return `${textOf(value)}.${String(((value.millis % 1000) + 1000) % 1000).padStart(3, "0")}`;
}

function composed(text: string): string {
  return MAY_COMPOSE.test(text) ? text.normalize("NFC") : text;
}

function caseless(text: string): string {
  const lower = text.toLowerCase();
  // The way through upper case joins ß with ss, and the two sigmas.
  return NOT_ASCII.test(lower) ? composed(composed(lower).toUpperCase().toLowerCase()) : lower;
}

/** In code points. */
export function characterCount(text: string): number {
  let count = text.length;
  while (SURROGATE_PAIR.test(text)) count--;
  return count;
}

/** The offset that lies `count` code points after `offset`, or the text's end. */
export function forward(text: string, offset: number, count: number): number {
  for (; count > 0 && offset < text.length; count--) offset += text.codePointAt(offset)! > 0xffff ? 2 : 1;
  return offset;
}

export function backward(text: string, offset: number, count: number): number {
  for (; count > 0 && offset > 0; count--) offset -= text.codePointAt(offset - 2)! > 0xffff ? 2 : 1;
  return offset;
}

/**
 * The trimmed items, with null for an empty one. `separator` is not empty. It stops once past the limit on items.
 * Backslashes count only right before a separator, where a pair stands for one and an odd one makes the separator part
 * of the item. So `ACME\ada` and `\\host\share` need no care.
 */
export function splitList(text: string, separator: string): List {
  const items: (string | null)[] = [];
  const escapes = text.includes(BACKSLASH) && !separator.includes(BACKSLASH);
  let item = "";
  let start = 0;
  for (let at = text.indexOf(separator); at >= 0 && items.length < LIMITS.producedItems;) {
    const backslashes = escapes ? backslashesBefore(text, at) : 0;
    item += text.slice(start, at - Math.ceil(backslashes / 2));
    if (backslashes % 2 === 1) {
      start = at;
      at = text.indexOf(separator, at + 1);
    } else {
      items.push(item.trim() || null);
      item = "";
      start = at + separator.length;
      at = text.indexOf(separator, start);
    }
  }
  items.push((item + text.slice(start)).trim() || null);
  return items;
}

/** The reverse of `splitList`. */
export function joinList(items: readonly string[], separator: string): string {
  if (separator.includes(BACKSLASH)) return items.join(separator);
  let text = "";
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const after = index < items.length - 1 ? separator : "";
    const isPlain = !item.includes(separator[0]) && !item.endsWith(BACKSLASH);
    text += isPlain ? item + after : escaped(item + after, item.length, separator);
  }
  return text;
}

/**
 * Guards each separator that starts before `end`, and doubles the backslashes before any separator. It works from the
 * right, because a guard breaks up a separator that overlaps the guarded one.
 */
function escaped(text: string, end: number, separator: string): string {
  let result = "";
  let rest = text.length;
  for (let at = text.length - separator.length; at >= 0; at--) {
    if (at + separator.length > rest || !text.startsWith(separator, at)) continue;
    const added = backslashesBefore(text, at) + (at < end ? 1 : 0);
    if (added === 0) continue;
    result = BACKSLASH.repeat(added) + text.slice(at, rest) + result;
    rest = at;
  }
  return text.slice(0, rest) + result;
}

function backslashesBefore(text: string, end: number): number {
  let start = end;
  while (start > 0 && text[start - 1] === BACKSLASH) start--;
  return end - start;
}
