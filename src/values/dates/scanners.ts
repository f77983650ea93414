// Readers of the fields that are not plain numbers.

import { HOUR, MINUTE } from "./calendar.js";

/** Reads from `at` and gives the position after it, or -1. What it read is then in `found.value`. */
export type Scanner = (text: string, at: number, found: { value: number }) => number;

/** The digit at this position, or -1. */
export function digitAt(text: string, at: number): number {
  const digit = at < text.length ? text.charCodeAt(at) - 0x30 : -1;
  return digit >= 0 && digit <= 9 ? digit : -1;
}

/** The number that two digits make, or -1. */
export function pairAt(text: string, at: number): number {
  const tens = digitAt(text, at);
  const ones = digitAt(text, at + 1);
  return tens < 0 || ones < 0 ? -1 : tens * 10 + ones;
}

interface Letters {
  value?: number;
  readonly next: Map<number, Letters>;
}

/** Takes the longest of these words that is there, in any case. */
export function wordScanner(words: Iterable<readonly [word: string, value: number]>): Scanner {
  const root: Letters = { next: new Map() };
  for (const [word, value] of words) {
    let node = root;
    for (let at = 0; at < word.length; at++) {
      const code = foldedAt(word, at);
      const child = node.next.get(code) ?? { value: undefined, next: new Map() };
      node.next.set(code, child);
      node = child;
    }
    node.value = value;
  }
  return (text, start, found) => {
    let end = -1;
    let node: Letters | undefined = root;
    for (let at = start; at < text.length && (node = node.next.get(foldedAt(text, at))); at++) {
      if (node.value === undefined) continue;
      found.value = node.value;
      end = at + 1;
    }
    return end;
  };
}

function foldedAt(text: string, at: number): number {
  const code = text.charCodeAt(at);
  if (code < 0x80) return code >= 0x41 && code <= 0x5a ? code + 0x20 : code;
  return text[at].toUpperCase().toLowerCase().charCodeAt(0);
}

/** An offset with its sign, in one of these shapes. `h` stands for one digit or two. */
function offsetScanner(shape: "hh" | "hhmm" | "hh:mm" | "h:mm"): Scanner {
  const [hasColon, hasMinutes, mayBeShort] = [shape.includes(":"), shape !== "hh", shape === "h:mm"];
  return (text, start, found) => {
    const sign = text[start];
    if (sign !== "+" && sign !== "-") return -1;
    const isShort = mayBeShort && text[start + 2] === ":";
    const hours = isShort ? digitAt(text, start + 1) : pairAt(text, start + 1);
    let at = start + (isShort ? 2 : 3);
    if (hasColon && text[at++] !== ":") return -1;
    const minutes = hasMinutes ? pairAt(text, at) : 0;
    if (hours < 0 || hours > 23 || minutes < 0 || minutes > 59) return -1;
    const size = hours * HOUR + minutes * MINUTE;
    found.value = sign === "-" ? 0 - size : size;
    return hasMinutes ? at + 2 : at;
  };
}

/** Z, or else an offset. */
export function isoOffsetScanner(shape: "hh" | "hhmm" | "hh:mm"): Scanner {
  const offset = offsetScanner(shape);
  return (text, at, found) => {
    if (text[at] !== "Z") return offset(text, at, found);
    found.value = 0;
    return at + 1;
  };
}

/** +0100, GMT+1:00, or one of the names. */
export function zoneScanner(names: ReadonlyMap<string, number>): Scanner {
  const [bare, afterGmt, named] = [offsetScanner("hhmm"), offsetScanner("h:mm"), wordScanner(names)];
  return (text, at, found) => {
    if (text[at] === "+" || text[at] === "-") return bare(text, at, found);
    const isGmtOffset = (text[at + 3] === "+" || text[at + 3] === "-") && /^gmt$/i.test(text.slice(at, at + 3));
    return isGmtOffset ? afterGmt(text, at + 3, found) : named(text, at, found);
  };
}
