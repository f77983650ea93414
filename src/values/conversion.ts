import { dateParser, dateWriter } from "./dates/index.js";
import { SettingError } from "./errors.js";
import { numberParser, numberSigns } from "./local-numbers.js";
import { localeTag } from "./locale.js";
import { isNumberPattern, numberWriter } from "./number-pattern.js";
import { numberText } from "./numbers.js";
import { keyOf, textOf } from "./text.js";
import { Failure, isDate, type Numeric, type Scalar, type ScalarType } from "./value.js";

export interface Conversion {
  readonly type: ScalarType;
  /** To a date: the formats to try. To a string: one date format or number pattern. */
  readonly format?: string | readonly string[];
  readonly locale?: string;
  readonly zone?: string;
  readonly trueValues?: readonly string[];
  readonly falseValues?: readonly string[];
  /** Takes the place of an item that does not convert. */
  readonly fallback?: Scalar | null;
}

/** `native` says that the item is the text of a cell that its file types, which no format or locale applies to. */
export type Converter = (item: Scalar, native?: "number" | "date") => Scalar | null | Failure;

const TRUE_VALUES = ["true", "yes", "y", "1"];
const FALSE_VALUES = ["false", "no", "n", "0"];

/** Converts any scalar to the type. Throws a SettingError for a format, locale or zone that cannot work. */
export function converter(conversion: Conversion, nowMillis: number): Converter {
  const { fallback } = conversion;
  const convert = toType(conversion, nowMillis);
  if (fallback === undefined) return convert;
  return (item, native) => {
    const result = convert(item, native);
    return result instanceof Failure ? fallback : result;
  };
}

function toType(conversion: Conversion, nowMillis: number): Converter {
  const { type, format } = conversion;
  if (type === "date") return toDate(conversion, nowMillis);
  if (type === "string") return toText(conversion, nowMillis);
  if (format !== undefined) {
    const instead = type === "number" ? '"locale"' : '"trueValues" and "falseValues"';
    throw new SettingError(`A ${type} is not read with a "format". Use ${instead}.`, "format");
  }
  return type === "number" ? toNumber(conversion.locale) : toBoolean(conversion);
}

function toDate(conversion: Conversion, nowMillis: number): Converter {
  const parse = dateParser(conversion, nowMillis);
  const parseCell = dateParser({ zone: conversion.zone }, nowMillis);
  return (item, native) => {
    if (typeof item === "string") return native === "date" ? parseCell(item) : parse(item);
    return isDate(item) ? item : parse(textOf(item));
  };
}

function toNumber(locale?: string): Converter {
  const parse = numberParser(locale);
  const parseCell = numberParser();
  return (item, native) => {
    if (typeof item === "string") return native === "number" ? parseCell(item) : parse(item);
    if (typeof item === "boolean") return Number(item);
    return isDate(item) ? new Failure("is a date, not a number", item) : item;
  };
}

function toBoolean({ trueValues, falseValues }: Conversion): Converter {
  const spelling = (text: string): string => keyOf(text.trim(), true);
  const without = (defaults: string[], taken: readonly string[] = []): string[] =>
    defaults.filter((word) => !taken.some((other) => spelling(other) === word));
  const trues = trueValues ?? without(TRUE_VALUES, falseValues);
  const falses = falseValues ?? without(FALSE_VALUES, trueValues);
  const meanings = new Map(trues.map((word) => [spelling(word), true]));
  for (const word of falses) {
    if (meanings.get(spelling(word))) throw new SettingError(`"${word}" cannot mean both true and false.`, word);
    meanings.set(spelling(word), false);
  }
  const reason = `is neither true (${trues.join(", ")}) nor false (${falses.join(", ")})`;
  return (item) => {
    if (typeof item === "boolean") return item;
    const word = spelling(textOf(item));
    return word === "" ? null : (meanings.get(word) ?? new Failure(reason, item));
  };
}

/** With a format, text is first read as a plain number or an ISO date. */
function toText({ format, locale, zone }: Conversion, nowMillis: number): Converter {
  if (typeof format === "object") throw new SettingError('Text is written in one "format", not a list.', "format");
  if (format !== undefined && isNumberPattern(format)) {
    const read = toNumber();
    const write = numberWriter(format, locale);
    return (item, native) => {
      const number = read(item, native);
      return number === null || number instanceof Failure ? number : write(number as Numeric);
    };
  }
  const writeDate = dateWriter({ format, locale, zone });
  if (format !== undefined) {
    const read = toDate({ type: "date", zone }, nowMillis);
    return (item, native) => {
      const date = read(item, native);
      return isDate(date) ? writeDate(date) : date;
    };
  }
  const { decimal } = numberSigns(localeTag(locale));
  return (item) => {
    if (typeof item === "string" || typeof item === "boolean") return textOf(item);
    return isDate(item) ? writeDate(item) : numberText(item).replace(".", decimal);
  };
}
