// The short way for the commonest patterns, such as yyyy-MM-dd HH:mm:ss, in which every character has its place.

import { civilOf, DAY, HOUR, MINUTE, SECOND } from "./calendar.js";
import { PARTS } from "./parts.js";
import type { Token } from "./pattern.js";

const ZERO = 0x30;
const WIDTHS: Readonly<Record<string, number>> = { y: 4, M: 2, d: 2, H: 2, m: 2, s: 2, S: 3 };
/** A layout is written in one call, with an argument for each character. */
const LONGEST = 100;

export interface Layout {
  /** The code of each character, and -1 for a digit. */
  readonly codes: readonly number[];
  /** Where the digits of each letter start. */
  readonly starts: ReadonlyMap<string, number>;
}

export function layoutOf(tokens: readonly Token[]): Layout | undefined {
  const codes: number[] = [];
  const starts = new Map<string, number>();
  for (const token of tokens) {
    if (typeof token === "string") {
      // A digit beside a field would be read as part of it.
      if (/\d/.test(token)) return undefined;
      for (let at = 0; at < token.length; at++) codes.push(token.charCodeAt(at));
    } else {
      if (token.count !== WIDTHS[token.letter] || starts.has(token.letter)) return undefined;
      starts.set(token.letter, codes.length);
      for (let digit = 0; digit < token.count; digit++) codes.push(-1);
    }
  }
  return codes.length <= LONGEST ? { codes, starts } : undefined;
}

/** Fills in the parts, if the text has exactly this layout and each number is within its bounds. */
export function layoutReader({ codes, starts }: Layout): (text: string, parts: Int32Array) => boolean {
  const literals = codes.flatMap((code, at) => (code < 0 ? [] : [at]));
  const fields = [...starts].map(([letter, start]) => {
    const { slot, least, most } = PARTS[letter];
    return { start, end: start + WIDTHS[letter], slot, least, most };
  });
  return (text, parts) => {
    if (text.length !== codes.length) return false;
    for (let index = 0; index < literals.length; index++) {
      if (text.charCodeAt(literals[index]) !== codes[literals[index]]) return false;
    }
    for (let index = 0; index < fields.length; index++) {
      const { start, end, slot, least, most } = fields[index];
      let value = 0;
      for (let at = start; at < end; at++) {
        const digit = text.charCodeAt(at) - ZERO;
        if (digit < 0 || digit > 9) return false;
        value = (value * 10 + digit) | 0;
      }
      if (value < least || value > most) return false;
      parts[slot] = value;
    }
    return true;
  };
}

/** For a wall time in the years 1 to 9999. */
export function layoutWriter(layout: Layout): (wall: number) => string {
  const codes = [...layout.codes];
  const [y, M, d, H, m, s, S] = [..."yMdHmsS"].map((letter) => layout.starts.get(letter) ?? -1);
  const putPair = (at: number, number: number): void => {
    if (at < 0) return;
    codes[at] = ZERO + ((number / 10) | 0);
    codes[at + 1] = ZERO + (number % 10);
  };
  return (wall) => {
    const days = Math.floor(wall / DAY);
    const time = (wall - days * DAY) | 0;
    const { year, month, day } = civilOf(days);
    putPair(y, (year / 100) | 0);
    if (y >= 0) putPair(y + 2, year % 100);
    putPair(M, month);
    putPair(d, day);
    putPair(H, (time / HOUR) | 0);
    putPair(m, ((time / MINUTE) | 0) % 60);
    putPair(s, ((time / SECOND) | 0) % 60);
    putPair(S, ((time / 10) | 0) % 100);
    if (S >= 0) codes[S + 2] = ZERO + (time % 10);
    return String.fromCharCode(...codes);
  };
}
