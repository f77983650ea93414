// Math, Number, and the methods of numbers.

import type Big from "big.js";
import { numberText, parsePlainNumber, toDouble } from "../../values/numbers.js";
import { isDate, isExactNumber, type Numeric } from "../../values/value.js";
import { BOOLEAN, NUMBER, TEXT } from "../operand.js";
import { add, exactly, fixedText, negate, power } from "../runtime/arithmetic.js";
import { asNumeric, asScalar } from "../runtime/coercions.js";
import { compare } from "../runtime/comparison.js";
import { asItems, type Datum, isEmpty, isItems } from "../runtime/datum.js";
import { fail } from "../runtime/evaluation.js";
import { asText, finite, joinItems } from "../runtime/texts.js";
import { applied, type Apply, type Callable, routine, special, table } from "../terms/callable.js";
import { coerced } from "../terms/parameters.js";

/** They work on doubles. */
const APPROXIMATE = [
  ...(["acos", "acosh", "asin", "asinh", "atan", "atanh", "cos", "cosh", "sin", "sinh", "tan", "tanh"] as const),
  ...(["cbrt", "clz32", "exp", "expm1", "fround", "log", "log10", "log1p", "log2", "sign", "sqrt"] as const),
];
const LEADING_DECIMAL = /^[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?![.\d]*e[+-]?\d)(?!\.?\d)/i;
const LEADING_INTEGER = /^[+-]?(?!0x)\d+/i;

function within(number: number, least: number, most: number): boolean {
  if (number < least || number > most) fail(`is not between ${least} and ${most}`, number);
  return number >= least && number <= most;
}

function truncated(decimal: Big): Big {
  return decimal.round(0, 0);
}

function floor(number: Numeric | null): Numeric | null {
  if (number === null || typeof number === "number") return number && Math.floor(number);
  return exactly(number, (decimal) =>
    decimal.lt(truncated(decimal)) ? truncated(decimal).minus(1) : truncated(decimal),
  );
}

function rounding(onDouble: (number: number) => number, onExact: (number: Numeric) => Numeric | null): Callable {
  return routine(["number"], NUMBER, (number) => (typeof number === "number" ? onDouble(number) : onExact(number)));
}

/** Of all the values, those in lists too. Like any arithmetic, it is empty if one of them is. */
function extreme(sign: 1 | -1): Callable {
  const pick: Apply = (...values) => {
    let best: Numeric | null = null;
    for (const value of values) {
      if (isEmpty(value)) return null;
      for (const item of asItems(value)) {
        const number = asNumeric(item);
        if (number === null || Number.isNaN(number)) return number;
        if (best === null || (compare(number, best) ?? 0) * sign > 0) best = number;
      }
    }
    return best;
  };
  return special(1, Infinity, (terms) => applied(NUMBER, terms, pick, []));
}

/** Keeps every digit where `digits` is a plain decimal, and otherwise gives what JavaScript read. */
function exactOr(digits: string | undefined, double: number): Numeric {
  return (digits === undefined ? undefined : parsePlainNumber(digits)) ?? double;
}

function numberOf(datum: Datum): Datum {
  const scalar = asScalar(datum);
  if (typeof scalar !== "string") return asNumeric(scalar);
  return scalar.trim() === "" ? null : exactOr(scalar.trim(), Number(scalar));
}

function testOfNumber(test: (number: number) => boolean): Callable {
  return routine(["any"], BOOLEAN, (datum) =>
    isExactNumber(datum) ? test(standIn(datum)) : typeof datum === "number" && test(datum),
  );
}

/** A double that is an integer, and safe, only if the exact number is. */
function standIn(number: Numeric): number {
  return numberText(number).includes(".") ? 0.5 : Number.MAX_VALUE;
}

function doubleOf(datum: Datum): number {
  const number = numberOf(datum);
  return number === null ? NaN : toDouble(number as Numeric);
}

const parseFloat = routine(["text"], NUMBER, (text) =>
  text === "" ? null : exactOr(LEADING_DECIMAL.exec(text.trim())?.[0], Number.parseFloat(text)),
);

const parseInt = routine(["text", "integer?"], NUMBER, (text, radix) => {
  if (text === "") return null;
  const digits = radix === undefined || radix === 10 ? LEADING_INTEGER.exec(text.trim())?.[0] : undefined;
  const number = exactOr(digits, Number.parseInt(text, radix));
  const rounded = digits === undefined && Math.abs(toDouble(number)) > Number.MAX_SAFE_INTEGER;
  return rounded ? fail("has too many digits to be read in that base", text) : number;
});

export const NUMBER_CONSTANTS: ReadonlyMap<string, number> = new Map([
  ...(["E", "LN10", "LN2", "LOG10E", "LOG2E", "PI", "SQRT1_2", "SQRT2"] as const).map(
    (name) => [`Math.${name}`, Math[name]] as const,
  ),
  ...(
    [
      "EPSILON",
      "MAX_SAFE_INTEGER",
      "MIN_SAFE_INTEGER",
      "MAX_VALUE",
      "MIN_VALUE",
      "POSITIVE_INFINITY",
      "NEGATIVE_INFINITY",
    ] as const
  ).map((name) => [`Number.${name}`, Number[name]] as const),
]);

export const NUMBER_FUNCTIONS = table({
  ...Object.fromEntries(
    APPROXIMATE.map((name) => [`Math.${name}`, routine(["double"], NUMBER, (number) => Math[name](number))]),
  ),
  "Math.abs": rounding(Math.abs, (number) => exactly(number, (decimal) => decimal.abs())),
  "Math.atan2": routine(["double", "double"], NUMBER, Math.atan2),
  "Math.ceil": rounding(Math.ceil, (number) => negate(floor(negate(number)) ?? 0)),
  "Math.floor": rounding(Math.floor, floor),
  "Math.hypot": special(1, Infinity, (terms, { name }) =>
    applied(
      NUMBER,
      terms.map((term) => coerced(term, "double", name)),
      Math.hypot as Apply,
      terms.map(() => true),
    ),
  ),
  "Math.imul": routine(["double", "double"], NUMBER, Math.imul),
  "Math.max": extreme(1),
  "Math.min": extreme(-1),
  "Math.pow": routine(["number", "number"], NUMBER, power),
  "Math.round": rounding(Math.round, (number) => floor(add(number, 0.5))),
  "Math.trunc": rounding(Math.trunc, (number) => exactly(number, truncated)),
  Number: routine(["any"], NUMBER, numberOf),
  "Number.isFinite": testOfNumber(Number.isFinite),
  "Number.isInteger": testOfNumber(Number.isInteger),
  "Number.isNaN": testOfNumber(Number.isNaN),
  "Number.isSafeInteger": testOfNumber(Number.isSafeInteger),
  "Number.parseFloat": parseFloat,
  "Number.parseInt": parseInt,
  isFinite: routine(["any"], BOOLEAN, (datum) => Number.isFinite(doubleOf(datum))),
  isNaN: routine(["any"], BOOLEAN, (datum) => Number.isNaN(doubleOf(datum))),
  parseFloat,
  parseInt,
});

function inBase(datum: Datum, radix: number): string | null {
  const number = isDate(datum) ? fail("is not a number", datum) : asNumeric(datum);
  if (number === null || !within(radix, 2, 36)) return null;
  const text = asText(number);
  return /^-?\d+$/.test(text) ? BigInt(text).toString(radix) : toDouble(number).toString(radix);
}

function toString(datum: Datum, radix?: number): string | null {
  if (radix !== undefined) return inBase(datum, radix);
  return datum === null ? null : isItems(datum) ? joinItems(datum, ",") : asText(datum);
}

export const NUMBER_METHODS = table({
  toExponential: routine(["double", "integer?"], TEXT, (number, digits) =>
    within(digits ?? 0, 0, 100) ? (finite(number)?.toExponential(digits) ?? null) : null,
  ),
  toFixed: routine(["number", "integer?"], TEXT, (number, digits = 0) =>
    within(digits, 0, 100) ? fixedText(number, digits) : null,
  ),
  toPrecision: routine(["double", "integer?"], TEXT, (number, digits) =>
    within(digits ?? 1, 1, 100) ? (finite(number)?.toPrecision(digits) ?? null) : null,
  ),
  toString: routine(["any", "integer?"], TEXT, toString),
});
