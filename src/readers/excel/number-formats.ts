// A sheet stores dates, times and durations as numbers. Only a cell's format tells them apart.
import { getFormatDateInfo, getFormatFromId, getFormatInfo, isValidFormat, tokenize } from "numfmt";
import { DAY, SERIAL_OF_1970 } from "../../values/dates/calendar.js";
import {
  type Cell,
  cellText,
  clockOfMillis,
  dateCell,
  decimalCell,
  doubleCell,
  isCalendarDay,
} from "../typed-cells.js";

export interface NumberFormat {
  readonly kind: "number" | "date" | "datetime" | "time" | "duration";
  /** The fewest digits that a number shows before its point. */
  readonly digits: number;
}

export const GENERAL: NumberFormat = { kind: "number", digits: 1 };

/** Excel's own limit, which also bounds the work of parsing one. */
const LONGEST_PATTERN = 255;
export const SERIAL_OF_1904 = 1462;
/** The 1900 date system counts a 29 February that never was. */
const FALSE_LEAP_DAY = 60;
/** Under a format of hours and minutes, a number this large is a moment shown without its day. */
const LONGEST_TIME_DAYS = 3660;

export function builtInPattern(id: number): string {
  return getFormatFromId(id);
}

/** Gives the format of a pattern, parsing each only once. */
export function formatReader(): (pattern: string) => NumberFormat {
  const known = new Map<string, NumberFormat>();
  return (pattern) => {
    let format = known.get(pattern);
    if (format === undefined) known.set(pattern, (format = parseFormat(pattern)));
    return format;
  };
}

function parseFormat(pattern: string): NumberFormat {
  if (pattern.length > LONGEST_PATTERN || !isValidFormat(pattern)) return GENERAL;
  const tokens = tokenize(pattern).map(({ type }) => type as string);
  const { type, year, day, seconds } = getFormatDateInfo(pattern);
  if (tokens.includes("DURATION")) return { kind: "duration", digits: 1 };
  // The library takes the minutes in mm:ss for a month.
  if (type !== "none") return { kind: seconds && !year && !day ? "time" : type, digits: 1 };
  const info = getFormatInfo(pattern);
  if (info.scale !== 1 || info.type === "scientific" || info.type === "fraction") return GENERAL;
  const end = tokens.findIndex((token) => token === "POINT" || token === "BREAK");
  const places = tokens.slice(0, end < 0 ? undefined : end).filter((token) => token === "ZERO" || token === "HASH");
  const digits = places.includes("ZERO") ? places.length - places.indexOf("ZERO") : 1;
  return digits === 1 ? GENERAL : { kind: "number", digits };
}

/** `epoch` is the serial, in the 1900 system, of the workbook's day 0. */
export function formattedCell(value: number, { kind, digits }: NumberFormat, epoch: number): Cell {
  if (kind === "number") return digits === 1 ? doubleCell(value) : paddedCell(cellText(doubleCell(value)), digits);
  const millis = Math.round(value * DAY);
  if (!Number.isSafeInteger(millis)) return doubleCell(value);
  const serial = Math.floor(millis / DAY);
  const hasNoDay = serial === 0 && epoch === 0;
  if (kind === "duration" || (kind === "time" && serial < LONGEST_TIME_DAYS) || (hasNoDay && kind === "datetime")) {
    return millis < 0 ? `-${clockOfMillis(-millis)}` : clockOfMillis(millis);
  }
  const ofDay = millis - serial * DAY;
  const clock = kind === "date" && ofDay === 0 ? undefined : clockOfMillis(ofDay);
  if (hasNoDay) return clock ?? doubleCell(value);
  if (epoch === 0 && serial === FALSE_LEAP_DAY) return clock === undefined ? "1900-02-29" : `1900-02-29 ${clock}`;
  const day = serial + epoch - SERIAL_OF_1970 + (epoch === 0 && serial > 0 && serial < FALSE_LEAP_DAY ? 1 : 0);
  return isCalendarDay(day) ? dateCell(day, clock) : doubleCell(value);
}

export function paddedCell(decimal: string, digits: number): Cell {
  const sign = decimal.startsWith("-") ? "-" : "";
  const point = decimal.indexOf(".");
  return decimalCell(
    sign + decimal.slice(sign.length).padStart(digits + (point < 0 ? 0 : decimal.length - point), "0"),
  );
}
