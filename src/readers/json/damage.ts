// Where a record that does not parse ends. Its brackets and quotes cannot be trusted, so the layout counts too.

import { isLineBreak, SPACE, TAB } from "../text/line-ends.js";
import { BACKSLASH, CLOSE_ARRAY, CLOSE_OBJECT, COMMA, OPEN_ARRAY, OPEN_OBJECT, QUOTE, type Tokens } from "./tokens.js";

/** The end of the line that holds `at`, or of the block. */
export function lineEnd({ bytes, end }: Tokens, at: number): number {
  while (at < end && !isLineBreak(bytes[at])) at++;
  return at;
}

/**
 * The record ends before the first line that, indented no further than `indent`, opens an object or closes the array.
 * In an array it also ends where its brackets balance. Gives the block's end if neither happens.
 */
export function damageEnd({ bytes, end }: Tokens, start: number, indent: number, inArray: boolean): number {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < end; at++) {
    const byte = bytes[at];
    if (isLineBreak(byte)) {
      const next = pastIndent(bytes, at + 1);
      const closes = inArray && bytes[next] === CLOSE_ARRAY && next - at - 1 < Math.max(indent, 1);
      if (closes || (bytes[next] === OPEN_OBJECT && next - at - 1 <= indent)) return at;
      quoted = false;
    } else if (quoted) {
      if (byte === BACKSLASH && !isLineBreak(bytes[at + 1])) at++;
      else quoted = byte !== QUOTE;
    } else if (byte === QUOTE) quoted = true;
    else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) depth++;
    else if (depth > 0 && (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT)) depth--;
    else if (depth === 0 && inArray && (byte === CLOSE_ARRAY || byte === COMMA)) {
      // An object whose braces balance too soon goes on with its next key.
      let next = at + 1;
      while (next < end && bytes[next] <= SPACE) next++;
      if (next === end && byte === COMMA) return end;
      if (byte === CLOSE_ARRAY || bytes[start] !== OPEN_OBJECT || bytes[next] !== QUOTE) return at;
    }
  }
  return end;
}

export function pastIndent(bytes: Buffer, at: number): number {
  while (bytes[at] === SPACE || bytes[at] === TAB) at++;
  return at;
}
