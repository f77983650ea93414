import { dateParser } from "../../../values/dates/index.js";
import { SettingError } from "../../../values/errors.js";
import { Failure } from "../../../values/value.js";
import { type Column, type Finding, mostly, type SampledValue, someTexts } from "./column.js";
import { formatOf, monthFirst } from "./date-patterns.js";
import { namesCode, namesTime } from "./names.js";

const MOST_FORMATS = 4;
/** The languages in which the names of months are tried. */
const LOCALES = ["en", "fr", "de", "es", "it", "nl", "pt"];
/** How many times more values must speak for one order of day and month than for the other. */
const CLEAR_MAJORITY = 20;

/** Dates that are written as plain numbers, which only a name tells from other numbers. */
const COUNTS: readonly (readonly [format: string, form: RegExp])[] = [
  ["yyyyMMdd", /^(19|20)\d\d[01]\d[0-3]\d$/],
  ["yyyyMMddHHmmss", /^(19|20)\d\d[01]\d[0-3]\d{7}$/],
  ["epoch-seconds", /^1\d{9}$/],
  ["epoch-millis", /^1\d{12}$/],
];
const FILETIME = /^(1[1-3]\d{16}|0|9223372036854775807)$/;

interface Reading {
  readonly formats: readonly string[];
  readonly locale?: string;
  readonly misfits: readonly SampledValue[];
}

export function findDates(column: Column): Finding | undefined {
  const { values } = column;
  const formats = formatsOf(column);
  if (formats.length === 0 && !values.some(({ native }) => native === "date")) return undefined;
  const dayFirst = bestLocale(values, formats);
  if (formats.every((format) => monthFirst(format) === format)) return findingOf(dayFirst, values);

  const other = readingOf(values, formats.map(monthFirst), dayFirst.locale);
  const [best, worse] = [dayFirst, other].sort((a, b) => a.misfits.length - b.misfits.length);
  const onlyIn = (one: Reading, rival: Reading): SampledValue[] => {
    const misfits = new Set(one.misfits);
    return rival.misfits.filter((value) => !misfits.has(value));
  };
  const [proof, contrary] = [onlyIn(best, worse), onlyIn(worse, best)];
  // 24.12.2019 says nothing of 01/02/2020 in the same column, which another program wrote.
  const proven = new Set(proof.map(({ text }) => /\D/.exec(text.trim())?.[0]));
  const isEachProven = formats.every((format) => monthFirst(format) === format || proven.has(format[2]));
  if (isEachProven && proof.length >= contrary.length * CLEAR_MAJORITY) return findingOf(best, values);

  const at = formats.findLastIndex((format) => monthFirst(format) !== format);
  const [one, another] = [formats[at], monthFirst(formats[at])];
  const misfits = new Set(worse.misfits);
  const doubt =
    contrary.length > 0
      ? `Some dates have the day first (${one}) and some the month (${another}), so it stays text.`
      : `Day and month are ambiguous, so it stays text. Set "type": "date" with the "format" ${one} or ${another}.`;
  return { what: "a date", doubt, misfits: best.misfits.filter((value) => misfits.has(value)) };
}

/** The commonest first. */
function formatsOf({ values, words }: Column): string[] {
  const written = values.filter(({ native }) => native !== "date");
  if (mostly(written, FILETIME) && written.some(({ text }) => text.length === 18) && /last|time|expires/.test(words)) {
    return ["filetime"];
  }
  const count = namesTime(words) && !namesCode(words) ? COUNTS.find(([, form]) => mostly(written, form)) : undefined;
  if (count) return [count[0]];
  if (!namesCode(words) && areScatteredDays(written)) return ["yyyyMMdd"];
  const texts = someTexts(written, 500);
  const found = texts.map(formatOf).filter((format) => format !== undefined);
  if (found.length * 2 < texts.length && written.length * 2 > values.length) return [];
  const times = new Map<string, number>();
  for (const format of found) times.set(format, (times.get(format) ?? 0) + 1);
  return [...times]
    .sort((a, b) => b[1] - a[1])
    .map(([format]) => format)
    .slice(0, MOST_FORMATS);
}

/** Other numbers of eight digits would not all be days, in many months of several years. */
function areScatteredDays(values: readonly SampledValue[]): boolean {
  const [, form] = COUNTS[0];
  const kinds = (start: number, end: number): number => new Set(values.map(({ text }) => text.slice(start, end))).size;
  return values.length >= 10 && values.every(({ text }) => form.test(text)) && kinds(0, 4) > 1 && kinds(4, 6) > 4;
}

function bestLocale(values: readonly SampledValue[], formats: readonly string[]): Reading {
  if (!formats.some((format) => format.includes("MMM"))) return readingOf(values, formats);
  const step = Math.ceil(values.length / 100);
  const some = values.filter((_, at) => at % step === 0);
  let best = readingOf(some, formats);
  for (const locale of LOCALES.slice(1)) {
    if (best.misfits.length === 0) break;
    const reading = readingOf(some, formats, locale);
    if (reading.misfits.length < best.misfits.length) best = reading;
  }
  return readingOf(values, formats, best.locale);
}

/** Keeps the formats that read some value. */
function readingOf(values: readonly SampledValue[], candidates: readonly string[], locale?: string): Reading {
  let misfits = values.filter(({ native }) => native !== "date");
  const formats: string[] = [];
  for (const format of candidates) {
    const fits = fitterOf(format, locale);
    const left = misfits.filter(({ text }) => !fits(text));
    if (left.length < misfits.length) formats.push(format);
    misfits = left;
  }
  return { formats, locale, misfits };
}

function fitterOf(format: string, locale?: string): (text: string) => boolean {
  try {
    const parse = dateParser({ format, locale }, Date.now());
    return (text) => !(parse(text) instanceof Failure);
  } catch (error) {
    if (error instanceof SettingError) return () => false;
    throw error;
  }
}

function findingOf({ formats, locale, misfits }: Reading, values: readonly SampledValue[]): Finding {
  const format = formats.length > 1 ? [...formats] : formats.at(0);
  const options = { ...(format !== undefined && { format }), ...(locale !== undefined && { locale }) };
  const what = format === undefined ? "a date" : `a date in the format ${formats.join(" or ")}`;
  const check = { action: "reject-bad-date", format: "iso", ...options };
  if (formats.some((one) => /(?<!y)yy(?!y)/.test(one))) {
    const doubt = `Its years have no century, so it stays text. As a "date" they would fall within 80 years before now and 20 after.`;
    return { what, misfits, check, doubt };
  }
  // A date holds milliseconds, and has no way to say "never".
  const losesSome = format === "filetime" || values.some(({ text }) => /(?::\d\d|^\d{14})[.,]\d{3}0*[1-9]/.test(text));
  if (losesSome) return { what, misfits, check };
  const respells = values.some(({ text }) => !/^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d(\.\d{3})?Z)?$/.test(text));
  return { what, misfits, declaration: { type: "date", ...options }, respells };
}
