// What each pattern letter says about a day.

import { ENGLISH } from "../locale.js";
import { civilOf, dayNumber } from "./calendar.js";
import { luxon } from "./luxon.js";

export interface WeekRules {
  /** From 1 for Monday to 7 for Sunday. */
  readonly firstDay: number;
  /** How many days of a year or month its first week must hold. */
  readonly leastDays: number;
}

export const SUNDAY_WEEKS: WeekRules = { firstDay: 7, leastDays: 1 };

/** As in Java, weeks go by the country: `de-DE` has ISO weeks, and `de` alone those of the United States. */
export function weekRules(tag: string): WeekRules {
  if (tag === ENGLISH || new Intl.Locale(tag).region === undefined) return SUNDAY_WEEKS;
  const { Info } = luxon();
  return { firstDay: Info.getStartOfWeek({ locale: tag }), leastDays: Info.getMinimumDaysInFirstWeek({ locale: tag }) };
}

function weekdayOf(days: number): number {
  return (((days % 7) + 10) % 7) + 1;
}

/** The first day from `days` on that is this weekday. */
export function nextWeekday(days: number, weekday: number): number {
  return days + ((weekday - weekdayOf(days) + 7) % 7);
}

/** The day on which week 1 of a month starts, or with January, week 1 of the year. */
export function firstWeek(year: number, month: number, { firstDay, leastDays }: WeekRules): number {
  return nextWeekday(dayNumber(year, month, 1) + leastDays - 7, firstDay);
}

function weekYearOf(days: number, rules: WeekRules): number {
  const { year } = civilOf(days);
  if (days < firstWeek(year, 1, rules)) return year - 1;
  return days < firstWeek(year + 1, 1, rules) ? year : year + 1;
}

const weekSince = (start: number, days: number): number => Math.floor((days - start) / 7) + 1;

export const DAY_FIELDS = {
  y: (days) => civilOf(days).year,
  Y: weekYearOf,
  M: (days) => civilOf(days).month,
  w: (days, rules) => weekSince(firstWeek(weekYearOf(days, rules), 1, rules), days),
  W: (days, rules) => weekSince(firstWeek(civilOf(days).year, civilOf(days).month, rules), days),
  D: (days) => days - dayNumber(civilOf(days).year, 1, 0),
  d: (days) => civilOf(days).day,
  F: (days) => weekSince(1, civilOf(days).day),
  u: weekdayOf,
} satisfies Record<string, (days: number, rules: WeekRules) => number>;

export type DayLetter = keyof typeof DAY_FIELDS;
