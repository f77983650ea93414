// The Gregorian calendar, also before 1582, in integer arithmetic. A "day number" counts from 1 January 1970, and a
// "wall" time is what a local clock shows, in milliseconds as if it were UTC.

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
/** Spreadsheets and Access count their days from 30 December 1899. */
export const SERIAL_OF_1970 = 25_569;

const DAYS_IN_400_YEARS = 146_097;
/** From 1 March of the year -400 to 1970. Years that start in March end with their leap day. */
const DAYS_BEFORE_1970 = 719_468 + DAYS_IN_400_YEARS;

export interface Civil {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

export function daysInMonth(year: number, month: number): number {
  if (month === 2) return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
  return month === 4 || month === 6 || month === 9 || month === 11 ? 30 : 31;
}

export function dayExists(year: number, month: number, day: number): boolean {
  return month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth(year, month);
}

export function dayNumber(year: number, month: number, day: number): number {
  const years = year + (month > 2 ? 400 : 399);
  const leapDays = (years >> 2) - ((years / 100) | 0) + ((years / 400) | 0);
  const daysSinceMarch = ((153 * (month > 2 ? month - 3 : month + 9) + 2) / 5) | 0;
  return years * 365 + leapDays + daysSinceMarch + day - 1 - DAYS_BEFORE_1970;
}

export function civilOf(days: number): Civil {
  const quarterDays = 4 * ((days | 0) + DAYS_BEFORE_1970) + 3;
  const centuries = (quarterDays / DAYS_IN_400_YEARS) | 0;
  const inCentury = (quarterDays % DAYS_IN_400_YEARS) | 3;
  const inYear = (inCentury % 1461) >> 2;
  const monthsSinceMarch = ((5 * inYear + 2) / 153) | 0;
  return {
    year: centuries * 100 + ((inCentury / 1461) | 0) - (monthsSinceMarch < 10 ? 400 : 399),
    month: monthsSinceMarch < 10 ? monthsSinceMarch + 3 : monthsSinceMarch - 9,
    day: inYear - (((153 * monthsSinceMarch + 2) / 5) | 0) + 1,
  };
}

const EARLIEST = dayNumber(1, 1, 1) * DAY;
const END = dayNumber(10_000, 1, 1) * DAY;

/** Whether it falls in the years 1 to 9999, as every date must. */
export function isInRange(millis: number): boolean {
  return millis >= EARLIEST && millis < END;
}

const tens = (number: number): number => 0x30 + (((number / 10) | 0) % 10);
const ones = (number: number): number => 0x30 + (number % 10);

/** yyyyMMddHHmmss, made in one piece because most dates are written so. */
export function compactText(wall: number): string {
  const days = Math.floor(wall / DAY);
  const { year, month, day } = civilOf(days);
  const seconds = ((wall - days * DAY) / SECOND) | 0;
  const century = (year / 100) | 0;
  const hour = (seconds / 3600) | 0;
  const minute = ((seconds / 60) | 0) % 60;
  const second = seconds % 60;
  // prettier-ignore
  const text = String.fromCharCode(
    tens(century), ones(century), tens(year), ones(year), tens(month), ones(month), tens(day), ones(day),
    tens(hour), ones(hour), tens(minute), ones(minute), tens(second), ones(second),
  );
  // An offset can carry the last hours of 9999 into the next year.
  return year > 9999 ? `1${text}` : text;
}
