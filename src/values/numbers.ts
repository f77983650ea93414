// Each number has one form: a double if that writes back the same digits, and an ExactNumber otherwise.

import { createRequire } from "node:module";
import type Big from "big.js";
import { LIMITS } from "./limits.js";
import type { Numeric } from "./value.js";

const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;

/** A double tells apart all decimals of this many digits. */
export const DOUBLE_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: DOUBLE_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const MOST_CENTS = 100 * 2 ** 30;
/** "", ".01", and so on to ".99". */
const CENTS = Array.from({ length: 100 }, (_, cents) => String(cents / 100).slice(1));
const THOUSAND = Array.from({ length: 1000 }, (_, number) => String(number));
const THREE_DIGITS = THOUSAND.map((digits) => digits.padStart(3, "0"));
const PLAIN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;
const WRITTEN_OUT = /^-?[1-9]\d*(?:\.\d*[1-9])?$|^-?0\.\d*[1-9]$/;

let Decimal: typeof Big | undefined;

/** Few runs meet a number that needs the library, so it loads on demand. */
function decimalOf(number: number | string): Big {
  Decimal ??= createRequire(import.meta.url)("big.js") as typeof Big;
  return new Decimal(number);
}

/** For a safe integer from 0 up. `String` keeps each result in a cache, which is dear where numbers seldom repeat. */
export function wholeText(whole: number): string {
  if (whole < 1000) return THOUSAND[whole | 0];
  const thousands = Math.floor(whole / 1000);
  return wholeText(thousands) + THREE_DIGITS[(whole - thousands * 1000) | 0];
}

/** Plain decimal text, never with an exponent. */
export function numberText(number: Numeric): string {
  if (typeof number !== "number") return number.digits;
  const size = Math.abs(number);
  const cents = Math.round(size * 100);
  // Amounts of money are the usual decimals, and a small integer becomes text in under half the time of a double.
  if (cents / 100 === size && cents < MOST_CENTS) {
    const whole = (cents / 100) | 0;
    const text = wholeText(whole) + CENTS[(cents - whole * 100) | 0];
    return number < 0 ? `-${text}` : text;
  }
  const hasExponent = size < 1e-6 ? size > 0 : size >= 1e21 && size < Infinity;
  return hasExponent ? decimalOf(number).toFixed() : String(number);
}

/** The nearest finite double. */
export function toDouble(number: Numeric): number {
  if (typeof number === "number") return number;
  return Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, Number(number.digits)));
}

/** -1, 0 or 1, judged on every digit. */
export function compareNumbers(a: Numeric, b: Numeric): number {
  const x = toDouble(a);
  const y = toDouble(b);
  if (x !== y) return x < y ? -1 : 1;
  if (typeof a === "number" && typeof b === "number") return 0;
  return decimalOf(numberText(a)).cmp(numberText(b));
}

/** As SQL counts precision and scale: 0.05 has two digits, both decimals, and 0 has one. */
export function digitCounts(number: Numeric): { digits: number; decimals: number } {
  const text = numberText(number);
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  const point = text.indexOf(".");
  if (point < 0) return { digits: text.length - start, decimals: 0 };
  const decimals = text.length - point - 1;
  return { digits: text.charCodeAt(start) === ZERO ? decimals : text.length - start - 1, decimals };
}

/** Reads a sign, digits, a point and an exponent. Undefined for all else, and past the limit on digits. */
export function parsePlainNumber(text: string): Numeric | undefined {
  const short = parseShortDecimal(text, POINT);
  if (short !== undefined) return short;
  const digits = text.length <= LIMITS.numberDigits && WRITTEN_OUT.test(text) ? text : writtenOut(text);
  if (digits === undefined) return undefined;
  const double = Number(digits);
  return numberText(double) === digits ? double : { digits };
}

export function isPlainNumber(text: string): boolean {
  return PLAIN.test(text);
}

/** The usual case, without making a string: a minus and a few digits, with the signs that have these codes. */
export function parseShortDecimal(text: string, decimalSign: number, groupSign = -1): number | undefined {
  const negative = text.length > 0 && text.charCodeAt(0) === MINUS;
  let units = 0;
  let digits = 0;
  let wholeDigits = -1;
  let groupEnd = -1;
  for (let at = negative ? 1 : 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9 && digits < DOUBLE_DIGITS) {
      units = units * 10 + (code - ZERO);
      digits++;
    } else if (wholeDigits >= 0) return undefined;
    else if (code === decimalSign) wholeDigits = digits;
    else if (code === groupSign && (groupEnd < 0 ? isFirstGroup(units, digits) : digits === groupEnd)) {
      groupEnd = digits + 3;
    } else return undefined;
  }
  if (digits === 0 || (groupEnd >= 0 && groupEnd !== (wholeDigits < 0 ? digits : wholeDigits))) return undefined;
  // Both operands are exact, so the quotient is the nearest double.
  const size = wholeDigits < 0 ? units : units / POWERS_OF_TEN[digits - wholeDigits];
  return negative ? 0 - size : size;
}

/** One to three digits that do not start with a zero. */
function isFirstGroup(units: number, digits: number): boolean {
  return digits >= 1 && digits <= 3 && units >= POWERS_OF_TEN[digits - 1];
}

/** The same number without an exponent, a plus sign or needless zeros. */
function writtenOut(text: string): string | undefined {
  if (text.length > 2 * LIMITS.numberDigits || !PLAIN.test(text)) return undefined;
  const decimal = decimalOf(text.replace(/^\+/, ""));
  const [significant, beforePoint] = [decimal.c.length, decimal.e + 1];
  const digits = Math.max(significant, beforePoint, significant - beforePoint);
  return digits > LIMITS.numberDigits ? undefined : decimal.toFixed();
}
