import { holdsAt, pastLineBreak } from "../text/line-ends.js";
import type { Dialect } from "./dialect.js";

/** How many bytes the escape at `at` makes literal: none if there is no escape, or nothing special after it. */
export function escapedLength(dialect: Dialect, bytes: Uint8Array, at: number, end: number): number {
  const { escape, quote, delimiter, lineEnds } = dialect;
  if (escape === undefined || !holdsAt(bytes, at, end, escape)) return 0;
  const from = at + escape.length;
  const lengthOf = (mark?: Uint8Array): number => (mark && holdsAt(bytes, from, end, mark) ? mark.length : 0);
  const markLength = lengthOf(lineEnds.mark) || lengthOf(quote) || lengthOf(escape) || lengthOf(delimiter);
  return markLength || pastLineBreak(bytes, from, end) - from;
}

/** Removes a field's escapes and, if it is quoted, one of each doubled quote, in place. Gives its new end. */
export function unquote(dialect: Dialect, bytes: Uint8Array, start: number, end: number, isQuoted: boolean): number {
  const { escape } = dialect;
  const quote = isQuoted ? dialect.quote : undefined;
  const quoteByte = quote?.[0] ?? -1;
  const escapeByte = escape?.[0] ?? -1;
  let to = start;
  for (let at = start; at < end;) {
    const byte = bytes[at];
    if (byte !== quoteByte && byte !== escapeByte) {
      bytes[to++] = byte;
      at++;
      continue;
    }
    let kept = escapedLength(dialect, bytes, at, end);
    if (escape && kept > 0) at += escape.length;
    else if (quote && holdsAt(bytes, at, end, quote) && holdsAt(bytes, at + quote.length, end, quote)) {
      at += kept = quote.length;
    } else kept = 1;
    while (kept-- > 0) bytes[to++] = bytes[at++];
  }
  return to;
}
