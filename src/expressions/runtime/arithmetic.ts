// Doubles as in JavaScript, until an operand or a result has more digits than a double holds: then decimals.

import { createRequire } from "node:module";
import type Big from "big.js";
import { LIMITS } from "../../values/limits.js";
import { numberText, parsePlainNumber, toDouble } from "../../values/numbers.js";
import type { Numeric } from "../../values/value.js";
import { fail, spend } from "./evaluation.js";

export type Arithmetic = (left: Numeric, right: Numeric) => Numeric | null;

/** Kept of a quotient that does not end, after its leading zeros. */
const QUOTIENT_DECIMALS = 30;
const DIGIT_WORK = 100;

let Decimal: Big.BigConstructor | undefined;

/** A constructor of our own, so that its settings reach no other user of the library. */
function decimals(): Big.BigConstructor {
  return (Decimal ??= (createRequire(import.meta.url)("big.js") as Big.BigConstructor)());
}

function decimalOf(number: Numeric): Big | null {
  if (typeof number === "number" && !Number.isFinite(number)) return fail("gives no finite number");
  const text = numberText(number);

  return spend(text.length * DIGIT_WORK) ? decimals()(text) : null;
}

function tooManyDigits(): null {
  return fail(`needs a number longer than the limit of ${LIMITS.numberDigits} digits`);
}

/** Works on a number as a decimal. */
export function exactly(number: Numeric, work: (decimal: Big) => Big | null): Numeric | null {
  const decimal = decimalOf(number);
  const result = decimal && work(decimal);
  return result && (parsePlainNumber(result.toFixed()) ?? tooManyDigits());
}

export function fixedText(number: Numeric, places: number): string | null {
  return typeof number === "number" && Math.abs(number) <= Number.MAX_SAFE_INTEGER
    ? number.toFixed(places)
    : (decimalOf(number)?.toFixed(places) ?? null);
}

export function onDecimals(
  left: Numeric,
  right: Numeric,
  method: "plus" | "minus" | "times" | "div" | "mod",
): Numeric | null {
  const other = decimalOf(right);
  if (!other) return null;
  return exactly(left, (decimal) => {
    decimals().DP = QUOTIENT_DECIMALS + Math.max(0, other.e - decimal.e);
    return decimal[method](other);
  });
}

function isSafe(result: number): boolean {
  return Math.abs(result) <= Number.MAX_SAFE_INTEGER;
}

export const add: Arithmetic = (left, right) =>
  typeof left === "number" && typeof right === "number" && isSafe(left + right)
    ? left + right
    : onDecimals(left, right, "plus");

export const subtract: Arithmetic = (left, right) =>
  typeof left === "number" && typeof right === "number" && isSafe(left - right)
    ? left - right
    : onDecimals(left, right, "minus");

export const multiply: Arithmetic = (left, right) =>
  typeof left === "number" && typeof right === "number" && isSafe(left * right)
    ? left * right
    : onDecimals(left, right, "times");

export const divide: Arithmetic = (left, right) => {
  if (right === 0) return fail("is divided by zero", left);
  return typeof left === "number" && typeof right === "number" && isSafe(left / right)
    ? left / right
    : onDecimals(left, right, "div");
};

export const remainder: Arithmetic = (left, right) => {
  if (right === 0) return fail("is divided by zero", left);
  return typeof left === "number" && typeof right === "number" && isSafe(left) && isSafe(right)
    ? left % right
    : onDecimals(left, right, "mod");
};

export const power: Arithmetic = (base, exponent) => {
  const times = toDouble(exponent);
  const approximate = toDouble(base) ** times;
  if ((typeof base === "number" && isSafe(approximate)) || !Number.isInteger(times) || times < 0) return approximate;
  return exactly(base, (decimal) =>
    decimal.toFixed().length * times > LIMITS.numberDigits ? tooManyDigits() : decimal.pow(times),
  );
};

export function negate(number: Numeric): Numeric | null {
  return typeof number === "number" ? -number : subtract(0, number);
}

export function bitwise(apply: (left: number, right: number) => number): Arithmetic {
  return (left, right) => {
    if (typeof left === "number" && typeof right === "number") return apply(left, right);
    return fail("has too many digits for an operation on bits", typeof left === "number" ? right : left);
  };
}
