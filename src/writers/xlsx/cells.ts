// Cells are spelt here because exceljs, short of keeping every text in memory, marks text as a formula's result,
// and drops its control characters.

import { DAY, SERIAL_OF_1970 } from "../../values/dates/calendar.js";
import { wallClockMillis } from "../../values/dates/index.js";
import { numberText } from "../../values/numbers.js";
import { type DateValue, isDate, type Value } from "../../values/value.js";
import type { OutputSettings } from "../settings.js";
import { valueWriter } from "../value-text.js";
import type { Workbook } from "./workbook.js";

export const CELL_CHARACTERS = 32_767;
export const NUMBER_FORMATS = ["0", "yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss", "yyyy-mm-dd hh:mm:ss.000"];

/** Excel has no earlier year, and counts a 29 February 1900 that other spreadsheets do not. */
const FIRST_DATE = Date.UTC(1900, 2, 1);
const PAST_LAST_DATE = Date.UTC(10_000, 0, 1);
/** From here on, the general format shows an exponent. */
const LONG_INTEGER = 1e11;
const DIGITS_KEPT = 15;

// eslint-disable-next-line no-control-regex -- XML cannot hold these, and a parser turns CR into LF.
const ESCAPED = /[&<>\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{1,4})/g;
const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;" };
const SPACED = /^\s|\s$|[\t\n\r]|\s\s/;

const escape = (character: string): string =>
  ENTITIES[character] ?? `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;

/** What follows a cell's address, or undefined for a text that is too long. */
export function textCell(text: string): string | undefined {
  if (text.length > CELL_CHARACTERS) return undefined;
  const space = SPACED.test(text) ? ' xml:space="preserve"' : "";
  return ` t="inlineStr"><is><t${space}>${text.replace(ESCAPED, escape)}</t></is></c>`;
}

/** As `textCell`, for any value. A number or date that a spreadsheet would change becomes text. */
export function cellWriter(
  workbook: Workbook,
  settings: OutputSettings,
): (value: NonNullable<Value>) => string | undefined {
  const write = valueWriter(settings);
  const [integer, day, second, millisecond] = NUMBER_FORMATS.map((numFmt) => ` s="${workbook.style({ numFmt })}"`);

  const numberCell = (number: number): string | undefined => {
    if (!Number.isInteger(number) || Math.abs(number) < LONG_INTEGER) return `><v>${number}</v></c>`;
    const isKept = Number(number.toPrecision(DIGITS_KEPT)) === number;
    return isKept ? `${integer}><v>${number}</v></c>` : textCell(numberText(number));
  };

  const dateCell = (date: DateValue): string | undefined => {
    const millis = wallClockMillis(date, settings.zone ?? "UTC");
    if (millis < FIRST_DATE || millis >= PAST_LAST_DATE) {
      const [calendarDay, time] = new Date(millis).toISOString().split(/T|\.000Z|Z/);
      return textCell(date.zone === null ? calendarDay : `${calendarDay} ${time}`);
    }
    const style = date.zone === null ? day : millis % 1000 === 0 ? second : millisecond;
    return `${style}><v>${SERIAL_OF_1970 + millis / DAY}</v></c>`;
  };

  return (value) => {
    if (typeof value === "string") return textCell(value);
    if (typeof value === "number") return numberCell(value);
    if (typeof value === "boolean") return ` t="b"><v>${Number(value)}</v></c>`;
    return isDate(value) ? dateCell(value) : textCell(write(value));
  };
}
