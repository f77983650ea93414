import type { ColumnType, Value } from "mdb-reader";
import { DATE_MARK } from "../../engine/batches/batch.js";
import { DAY, SERIAL_OF_1970 } from "../../values/dates/calendar.js";
import {
  type Cell,
  clockOfMillis,
  dateCell,
  decimalCell,
  doubleCell,
  floatCell,
  isCalendarDay,
} from "../typed-cells.js";

/** 30 December 1899, in days since 1970. A time without a date falls on it. */
const DAY_ZERO = -SERIAL_OF_1970;

export function fieldCell(type: ColumnType, value: NonNullable<Value>): Cell {
  if (value instanceof Date) return momentCell(value.getTime());
  if (typeof value === "object") return (value as Buffer).toString("base64");
  if (typeof value === "number") return type === "float" ? floatCell(value) : doubleCell(value);
  const text = String(value);
  if (type === "datetimextended") return extendedCell(text);
  // Currency always has four decimals, whatever was entered.
  if (type === "currency") return decimalCell(text.replace(/\.?0+$/, ""));
  return type === "numeric" || type === "bigint" ? decimalCell(text) : text;
}

function momentCell(millis: number): Cell {
  const sinceZero = millis - DAY_ZERO * DAY;
  // Before day zero the days count backwards but the time still runs forwards, which the library overlooks.
  const day = DAY_ZERO + Math.trunc(sinceZero / DAY);
  const ofDay = Math.abs(sinceZero % DAY);
  if (!isCalendarDay(day)) return doubleCell(sinceZero / DAY);
  if (day === DAY_ZERO) return clockOfMillis(ofDay);
  return dateCell(day, ofDay === 0 ? undefined : clockOfMillis(ofDay));
}

/** The library writes `2024.03.15 09:35:00.000000000`, taking the year, alone, from the machine's zone. */
function extendedCell(text: string): Cell {
  const localYear = Number(text.slice(0, 4));
  const [month, day, clock] = [text.slice(5, 7), text.slice(8, 10), text.slice(11)];
  const year = [localYear, localYear - 1, localYear + 1]
    .map((candidate) => String(candidate).padStart(4, "0"))
    .find((candidate) => new Date(`${candidate}-${month}-${day}T${clock.slice(0, 8)}Z`).getFullYear() === localYear);
  if (year === undefined) return text;
  return { mark: DATE_MARK, text: `${year}-${month}-${day} ${clock.replace(/\.0{9}$|(000){1,2}$/, "")}` };
}
