// The text of cells in formats that store numbers and dates as such.
import { DATE_MARK, NUMBER_MARK } from "../engine/batches/batch.js";
import { civilOf, DAY, isInRange } from "../values/dates/calendar.js";
import { numberText } from "../values/numbers.js";

export interface TypedCell {
  readonly mark: typeof NUMBER_MARK | typeof DATE_MARK;
  readonly text: string;
}

export type Cell = string | TypedCell;

const TWO_DIGITS = Array.from({ length: 100 }, (_, value) => String(value).padStart(2, "0"));

export function cellText(cell: Cell): string {
  return typeof cell === "string" ? cell : cell.text;
}

export function decimalCell(text: string): TypedCell {
  return { mark: NUMBER_MARK, text };
}

/** NaN and the infinities are text. */
export function doubleCell(value: number): Cell {
  return Number.isFinite(value) ? decimalCell(numberText(value)) : String(value);
}

/** With the fewest digits that give the same single-precision number: 0.1, not 0.10000000149011612. */
export function floatCell(value: number): Cell {
  for (let digits = 6; digits <= 9; digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (Math.fround(shorter) === value) return doubleCell(shorter);
  }
  return doubleCell(value);
}

export function isCalendarDay(daysSince1970: number): boolean {
  return isInRange(daysSince1970 * DAY);
}

/** The day must satisfy `isCalendarDay`. */
export function dateCell(daysSince1970: number, clock?: string): TypedCell {
  const { year, month, day } = civilOf(daysSince1970);
  const date = `${String(year).padStart(4, "0")}-${twoDigits(month)}-${twoDigits(day)}`;
  return { mark: DATE_MARK, text: clock === undefined ? date : `${date} ${clock}` };
}

/** `09:35:00`, or `30:00:00.250`: hours are not bounded, and a fraction has 3, 6 or 9 digits, as it needs. */
export function clockText(seconds: number, nanos: number): string {
  const minutes = Math.floor(seconds / 60);
  const whole = `${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}:${twoDigits(seconds % 60)}`;
  if (nanos === 0) return whole;
  const digits = nanos % 1e6 === 0 ? 3 : nanos % 1e3 === 0 ? 6 : 9;
  return `${whole}.${String(nanos).padStart(9, "0").slice(0, digits)}`;
}

export function clockOfMillis(millis: number): string {
  return clockText(Math.floor(millis / 1000), (millis % 1000) * 1e6);
}

function twoDigits(value: number): string {
  return TWO_DIGITS[value] ?? String(value);
}
