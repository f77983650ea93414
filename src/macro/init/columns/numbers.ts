import { numberParser } from "../../../values/local-numbers.js";
import { numberText } from "../../../values/numbers.js";
import { Failure } from "../../../values/value.js";
import { type Column, type Finding, mostly, type SampledValue } from "./column.js";
import { namesCode, namesQuantity } from "./names.js";

/** One for each way of writing a number. */
const LOCALES = ["en", "de", "fr", "de-CH", "en-IN"];
const NUMERIC = /^\s*[-+−]?[.,]?\d[\d.,'’\s]*(e[-+]?\d+)?\s*$/i;
const PLAIN = /^-?\d*\.?\d+$/;
/** 0090, +33123456789 and 3e5 may all be codes. */
const CODE_FORM = /^\s*(-?0\d|\+|[\d.]+e[-+]?\d)/i;
const UNIT = String.raw`(?:[A-Z]{0,2}\p{Sc}|%|USD|EUR|GBP|CHF|JPY|CAD|AUD)`;
const FIGURE = String.raw`\d[\d.,'’\s]*`;
/** $1,043.50, (12,00 €) or 15%. */
const AMOUNT = new RegExp(String.raw`^[-−(\s]*(?:${UNIT}[-(\s]*${FIGURE}|${FIGURE}${UNIT})[-)\s]*$`, "u");
const what = "a number";

interface Reading {
  readonly locale: string;
  /** Each value as the result would have it, or undefined. */
  readonly written: readonly (string | undefined)[];
  readonly misfits: readonly SampledValue[];
}

/** `commasDivide` says that commas are the file's delimiter, where one within a value more often makes a list. */
export function findNumbers({ values, words }: Column, commasDivide: boolean): Finding | undefined {
  if (!mostly(values, NUMERIC)) return undefined;
  const typed = values.filter(({ native }) => native !== "number");
  if (typed.length > 0 && (namesCode(words) || areCodes(values, words))) return undefined;

  const isPlain = typed.every(({ text }) => !/[,'’\s]|\..*\./.test(text) || !NUMERIC.test(text));
  const readings = (isPlain ? LOCALES.slice(0, 2) : LOCALES).map((locale) => readingOf(values, locale));
  const [best, ...others] = readings.sort((a, b) => a.misfits.length - b.misfits.length);
  const { locale, misfits, written } = best;
  const rival = others.find(
    (other) => other.misfits.length === misfits.length && other.written.some((text, at) => text !== written[at]),
  );
  if (rival) {
    const doubt = `Its numbers are ambiguous, so it stays text. Set "type": "number" with the "locale" en if they have a decimal point, or de for a decimal comma.`;
    return { what, misfits, doubt };
  }
  const changed = values.filter(({ text }, at) => written[at] !== undefined && written[at] !== text);
  if (changed.length === 0) return { what, misfits, declaration: { type: "number" } };
  if (locale === "en" && changed.every(({ text }) => !text.includes(","))) return keptAsText(values);
  const mayBeLists = commasDivide && locale === "de" && changed.some(({ text }) => !/,\d\d$|\./.test(text));
  if (mayBeLists && !namesQuantity(words)) return undefined;
  return { what, misfits, declaration: { type: "number", ...(locale !== "en" && { locale }) }, respells: true };
}

/** Whether the sign may go is for the user to say: a column can mix currencies. */
export function findAmounts({ values }: Column): Finding | undefined {
  if (!mostly(values, AMOUNT)) return undefined;
  const doubt = `Its figures have a currency or percent sign, so it stays text. For numbers, remove the sign with "replace-text", then "convert".`;
  return { what: "an amount", misfits: [], doubt };
}

/** As a number, 2.50 would lose its zero. */
function keptAsText(values: readonly SampledValue[]): Finding | undefined {
  const misfits = values.filter(({ text }) => !PLAIN.test(text));
  if (misfits.some(({ text }) => NUMERIC.test(text))) return undefined;
  return { what, misfits, check: { action: "reject-not-matching", pattern: PLAIN.source.slice(1, -1) } };
}

/** Long whole numbers, and those that all have one length, are postcodes, phone numbers and identifiers. */
function areCodes(values: readonly SampledValue[], words: string): boolean {
  const numeric = values.filter(({ text }) => NUMERIC.test(text));
  if (numeric.some(({ text }) => CODE_FORM.test(text))) return true;
  if (namesQuantity(words) || numeric.some(({ text }) => /[,-]|\.(?!\d{3}\.)(?<!\.\d{3}\.)/.test(text))) return false;
  const lengths = new Set(numeric.map(({ text }) => text.replace(/\D/g, "").length));
  return Math.max(...lengths) >= 10 || (lengths.size === 1 && Math.max(...lengths) >= 5);
}

/** Making a parser costs more than using it on a column of a wide file. */
const parsers = new Map<string, ReturnType<typeof numberParser>>();

function parserOf(locale: string): ReturnType<typeof numberParser> {
  const parser = parsers.get(locale) ?? numberParser(locale);
  parsers.set(locale, parser);
  return parser;
}

function readingOf(values: readonly SampledValue[], locale: string): Reading {
  const [parse, parseCell] = [parserOf(locale), parserOf("en")];
  const written = values.map(({ text, native }) => {
    const number = (native === "number" ? parseCell : parse)(text);
    return number === null || number instanceof Failure ? undefined : numberText(number);
  });
  return { locale, written, misfits: values.filter((_, at) => written[at] === undefined) };
}
