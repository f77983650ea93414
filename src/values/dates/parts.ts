// The numbers that a pattern reads from a text, and the date that they make together.

import type { DateValue } from "../value.js";
import { DAY, dayExists, dayNumber, HOUR, MINUTE, SECOND } from "./calendar.js";
import { DAY_FIELDS, type DayLetter, firstWeek, nextWeekday, SUNDAY_WEEKS, weekRules } from "./day-fields.js";
import { calendarDay, localTime, offsetTime, OUT_OF_RANGE, type Zone } from "./zones.js";

export interface Part {
  /** Its place among the numbers read. Letters that say the same thing share one. */
  readonly slot: number;
  readonly name: string;
  readonly least: number;
  readonly most: number;
}

const part = (slot: number, name: string, least: number, most: number): Part => ({ slot, name, least, most });

const [YEAR, MONTH, DAY_OF_MONTH, HOUR_OF_DAY, MINUTES, SECONDS, MILLIS, OFFSET] = [0, 1, 2, 3, 4, 5, 6, 7];
const [HOUR_OF_HALF, HALF, ERA, WEEKDAY, WEEK_YEAR, WEEK, WEEK_OF_MONTH] = [8, 9, 10, 11, 12, 13, 14];
const [DAY_OF_YEAR, WEEKDAY_IN_MONTH, SLOTS] = [15, 16, 17];

export const PARTS: Readonly<Record<string, Part>> = {
  G: part(ERA, "era", 0, 1),
  y: part(YEAR, "year", 1, 9999),
  Y: part(WEEK_YEAR, "week year", 1, 9999),
  M: part(MONTH, "month", 1, 12),
  L: part(MONTH, "month", 1, 12),
  w: part(WEEK, "week", 1, 53),
  W: part(WEEK_OF_MONTH, "week of the month", 0, 6),
  D: part(DAY_OF_YEAR, "day of the year (D)", 1, 366),
  d: part(DAY_OF_MONTH, "day", 1, 31),
  F: part(WEEKDAY_IN_MONTH, "weekday's number in the month", 1, 5),
  E: part(WEEKDAY, "weekday", 1, 7),
  u: part(WEEKDAY, "weekday", 1, 7),
  a: part(HALF, "AM or PM", 0, 1),
  H: part(HOUR_OF_DAY, "hour", 0, 23),
  k: part(HOUR_OF_DAY, "hour (k)", 1, 24),
  K: part(HOUR_OF_HALF, "hour (K)", 0, 11),
  h: part(HOUR_OF_HALF, "hour (h)", 1, 12),
  m: part(MINUTES, "minute", 0, 59),
  s: part(SECONDS, "second", 0, 59),
  S: part(MILLIS, "count of milliseconds (S)", 0, 999),
  z: part(OFFSET, "zone", -DAY, DAY),
  Z: part(OFFSET, "zone", -DAY, DAY),
  X: part(OFFSET, "offset", -DAY, DAY),
};

export const NO_SUCH_DAY = "that month has no such day";

/** What a pattern leaves out is that of 1 January 1970, at midnight. */
export function defaultParts(): Int32Array {
  const parts = new Int32Array(SLOTS);
  parts[YEAR] = 1970;
  parts[MONTH] = parts[DAY_OF_MONTH] = parts[ERA] = 1;
  return parts;
}

type Has = (letters: string) => boolean;

/** Makes the date from the parts of a pattern that `has` these letters, or says why there is none. */
export function assembler(has: Has, zone: Zone, tag: string): (parts: Int32Array) => DateValue | string {
  const dayOf = dayFinder(has, tag);
  const [hasTime, hasOffset, hasHourOfDay] = [has("aHkKhmsSzZX"), has("zZX"), has("Hk")];
  const [hasHalf, hasHourOfHalf] = [has("a"), has("hK")];
  return (parts) => {
    if (parts[ERA] === 0) return OUT_OF_RANGE;
    const days = dayOf(parts);
    if (typeof days === "string") return days;
    if (!hasTime) return calendarDay(days * DAY);
    const hour = hasHourOfDay ? parts[HOUR_OF_DAY] % 24 : (parts[HOUR_OF_HALF] % 12) + 12 * parts[HALF];
    if (hasHalf && parts[HALF] !== (hour < 12 ? 0 : 1)) return "its hour does not agree with its AM or PM";
    if (hasHourOfHalf && parts[HOUR_OF_HALF] % 12 !== hour % 12) return "its two hours do not agree";
    const wall = days * DAY + hour * HOUR + parts[MINUTES] * MINUTE + parts[SECONDS] * SECOND + parts[MILLIS];
    return hasOffset ? offsetTime(wall, parts[OFFSET], zone) : localTime(wall, zone);
  };
}

/** Finds the day from the parts that best pin it down, and then holds the others to it. */
function dayFinder(has: Has, tag: string): (parts: Int32Array) => number | string {
  const byMonth = (parts: Int32Array): number | string =>
    dayExists(parts[YEAR], parts[MONTH], parts[DAY_OF_MONTH])
      ? dayNumber(parts[YEAR], parts[MONTH], parts[DAY_OF_MONTH])
      : NO_SUCH_DAY;
  if (!has("YwWDFEu")) return byMonth;

  const rules = has("YwW") ? weekRules(tag) : SUNDAY_WEEKS;
  const [hasWeekday, yearOfWeek] = [has("Eu"), has("Y") ? WEEK_YEAR : YEAR];
  const inWeek = (parts: Int32Array, first: number, week: number): number =>
    nextWeekday(first + 7 * (week - 1), hasWeekday ? parts[WEEKDAY] : rules.firstDay);
  const monthStart = (parts: Int32Array): number => dayNumber(parts[YEAR], parts[MONTH], 1);
  const ways: [usable: boolean, find: typeof byMonth][] = [
    [has("y") && has("ML") && has("d"), byMonth],
    [has("D"), (parts) => dayNumber(parts[YEAR], 1, parts[DAY_OF_YEAR])],
    [has("w"), (parts) => inWeek(parts, firstWeek(parts[yearOfWeek], 1, rules), parts[WEEK])],
    [has("d"), byMonth],
    [has("W"), (parts) => inWeek(parts, firstWeek(parts[YEAR], parts[MONTH], rules), parts[WEEK_OF_MONTH])],
    [has("F"), (parts) => inWeek(parts, monthStart(parts), parts[WEEKDAY_IN_MONTH])],
  ];
  const find = ways.find(([usable]) => usable)?.[1] ?? ((parts) => inWeek(parts, monthStart(parts), 1));
  const checks = (["u", "D", "w", "W", "F", "d", "M", "Y", "y"] satisfies DayLetter[])
    .filter((letter) => has(letter === "u" ? "Eu" : letter === "M" ? "ML" : letter))
    .map((letter) => ({ ...PARTS[letter], valueOn: DAY_FIELDS[letter] }));

  return (parts) => {
    const days = find(parts);
    if (typeof days === "string") return days;
    for (const { slot, name, valueOn } of checks) {
      if (valueOn(days, rules) !== parts[slot]) return `its ${name} does not agree with the rest`;
    }
    return days;
  };
}
