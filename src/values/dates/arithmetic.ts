import { type DateValue, Failure } from "../value.js";
import { civilOf, DAY, dayNumber, daysInMonth, HOUR, isInRange, MINUTE, SECOND } from "./calendar.js";
import { instantAt, UTC, wallOf, type Zone, zoneNamed } from "./zones.js";

export const UNITS = ["milliseconds", "seconds", "minutes", "hours", "days", "weeks", "months", "years"] as const;
export type Unit = (typeof UNITS)[number];

/** Elapsed time is the same everywhere. Days and months follow a zone's clocks, so their length varies. */
const SIZES: Record<Unit, { readonly of: "millis" | "days" | "months"; readonly count: number }> = {
  milliseconds: { of: "millis", count: 1 },
  seconds: { of: "millis", count: SECOND },
  minutes: { of: "millis", count: MINUTE },
  hours: { of: "millis", count: HOUR },
  days: { of: "days", count: 1 },
  weeks: { of: "days", count: 7 },
  months: { of: "months", count: 1 },
  years: { of: "months", count: 12 },
};

/** More days or months than this leave the calendar from any date. */
const MOST_STEPS = 4_000_000;

/** A month that lacks the day gives its last. A calendar day stays one unless part of a day is added. */
export function timeAdder(unit: Unit): (date: DateValue, amount: number) => DateValue | Failure {
  const { of, count } = SIZES[unit];
  const shift = of === "days" ? plusDays : plusMonths;
  return (date, amount) => {
    const steps = amount * count;
    let millis = NaN;
    if (of === "millis") millis = date.millis + Math.round(steps);
    else if (!Number.isInteger(steps)) return new Failure(`${unit} is not a whole number of ${of}`, amount);
    else if (Math.abs(steps) < MOST_STEPS) {
      const zone = zoneNamed(date.zone ?? undefined);
      millis = nearestInstant(shift(wallOf(date, zone), steps), zone, zone.offsetAt(date.millis));
    }
    if (!isInRange(millis)) return new Failure("would move outside the years 1 to 9999", date);
    return { millis, zone: date.zone === null && millis % DAY !== 0 ? UTC.name : date.zone };
  };
}

/** `to` minus `from` in whole units: the most that can be added to the earlier one without passing the later. */
export function timeCounter(unit: Unit): (from: DateValue, to: DateValue) => number {
  const { of, count } = SIZES[unit];
  const shift = of === "days" ? plusDays : plusMonths;
  const estimate = of === "days" ? daysApart : monthsApart;

  const stepsUp = (early: number, late: number, zone: Zone): number => {
    if (of === "millis") return late - early;
    const offset = zone.offsetAt(early);
    let steps = estimate(early + offset, late + zone.offsetAt(late));
    while (steps > 0 && nearestInstant(shift(early + offset, steps), zone, offset) > late) steps--;
    return Math.max(steps, 0);
  };

  return (from, to) => {
    const zone = zoneNamed(from.zone ?? to.zone ?? undefined);
    const start = instantOf(from, zone);
    const end = instantOf(to, zone);
    if (start <= end) return Math.floor(stepsUp(start, end, zone) / count);
    return 0 - Math.floor(stepsUp(end, start, zone) / count);
  };
}

/** Beside a time, a calendar day starts at midnight in that time's zone. */
function instantOf(date: DateValue, zone: Zone): number {
  return date.zone === null ? nearestInstant(date.millis, zone, zone.offsetAt(date.millis - DAY)) : date.millis;
}

/** A time that the clocks show twice keeps the offset it had, and one that they skip moves on by the gap. */
function nearestInstant(wall: number, zone: Zone, offset: number): number {
  if (!zone.isPlace || !isInRange(wall) || zone.offsetAt(wall - offset) === offset) return wall - offset;
  const millis = instantAt(wall, zone);
  return Number.isNaN(millis) ? wall - zone.offsetAt(wall - DAY) : millis;
}

function plusDays(wall: number, days: number): number {
  return wall + days * DAY;
}

function plusMonths(wall: number, months: number): number {
  const days = Math.floor(wall / DAY);
  const from = civilOf(days);
  const index = from.year * 12 + from.month - 1 + months;
  if (index < 0) return NaN;
  const year = Math.floor(index / 12);
  const month = (index % 12) + 1;
  return plusDays(wall, dayNumber(year, month, Math.min(from.day, daysInMonth(year, month))) - days);
}

function daysApart(earlyWall: number, lateWall: number): number {
  return Math.floor(lateWall / DAY) - Math.floor(earlyWall / DAY);
}

function monthsApart(earlyWall: number, lateWall: number): number {
  const early = civilOf(Math.floor(earlyWall / DAY));
  const late = civilOf(Math.floor(lateWall / DAY));
  return (late.year - early.year) * 12 + late.month - early.month;
}
