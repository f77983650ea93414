// ISO 8601 and LDAP's generalized time, which is its form without separators.

import type { DateValue } from "../value.js";
import { compactText, DAY, dayExists, dayNumber, HOUR, isInRange, MINUTE, SECOND } from "./calendar.js";
import { layoutOf, layoutWriter } from "./fixed-layout.js";
import { NO_SUCH_DAY } from "./parts.js";
import { tokensOf } from "./pattern.js";
import { digitAt, isoOffsetScanner, pairAt, wordScanner } from "./scanners.js";
import { calendarDay, localTime, offsetText, offsetTime, type Reading, wallOf, type Zone } from "./zones.js";

const DASH = 0x2d;
const COLON = 0x3a;
const ZONE_SCANNERS = [
  ...(["hh:mm", "hhmm", "hh"] as const).map(isoOffsetScanner),
  wordScanner(["Z", "UTC", "GMT"].map((name) => [name, 0])),
];
const found = { value: 0 };
const [writeDay, writeSeconds] = ["yyyy-MM-dd", "yyyy-MM-dd'T'HH:mm:ss"].map((pattern) =>
  layoutWriter(layoutOf(tokensOf(pattern))!),
);

/** With or without separators, T or a space before the time, and down to the hour. Microseconds are cut off. */
export function readIso(text: string, zone: Zone): Reading {
  if (text.length < 8) return "";
  const dashes = text.charCodeAt(4) === DASH ? 1 : 0;
  if (dashes && text.charCodeAt(7) !== DASH) return "";
  const century = pairAt(text, 0);
  const yearOfCentury = pairAt(text, 2);
  const month = pairAt(text, 4 + dashes);
  const day = pairAt(text, 6 + 2 * dashes);
  if ((century | yearOfCentury | month | day) < 0) return "";
  const year = century * 100 + yearOfCentury;
  if (!dayExists(year, month, day)) return month < 1 || month > 12 ? "its month is not between 1 and 12" : NO_SUCH_DAY;
  const midnight = dayNumber(year, month, day) * DAY;
  const end = 8 + 2 * dashes;
  if (end === text.length) return calendarDay(midnight);
  const sign = text[end];
  if (sign === "T" || sign === " " || sign === "t") return readTime(text, end + 1, midnight, zone);
  return dashes ? "" : readTime(text, end, midnight, zone);
}

function readTime(text: string, start: number, midnight: number, zone: Zone): Reading {
  const hour = pairAt(text, start);
  if (hour < 0) return "";
  let at = start + 2;
  const colons = at < text.length && text.charCodeAt(at) === COLON ? 1 : 0;
  let exists = hour <= 23;
  let time = hour * HOUR;
  let unit = HOUR;
  while (unit > SECOND && at < text.length && (colons === 0 || text.charCodeAt(at) === COLON)) {
    const count = pairAt(text, at + colons);
    if (count < 0) break;
    exists &&= count <= 59;
    unit = unit === HOUR ? MINUTE : SECOND;
    time += count * unit;
    at += colons + 2;
  }
  if (digitAt(text, at + 1) >= 0 && (text[at] === "." || text[at] === ",")) {
    // People write 09.30 for half past nine, which as a fraction of an hour is 09:18.
    if (unit === HOUR && start > 8) return "";
    let fraction = 0;
    let scale = 1;
    for (at++; digitAt(text, at) >= 0; at++) {
      if (scale >= 1e9) continue;
      fraction = fraction * 10 + digitAt(text, at);
      scale *= 10;
    }
    time += Math.floor((fraction * unit) / scale);
  }
  if (!exists) return "there is no such time of day";
  if (at === text.length) return localTime(midnight + time, zone);
  if (at === text.length - 1 && text[at] === "Z") return offsetTime(midnight + time, 0, zone);
  if (text[at] === " ") at++;
  for (const scan of ZONE_SCANNERS) {
    if (scan(text, at, found) === text.length) return offsetTime(midnight + time, found.value, zone);
  }
  return "";
}

export function readLdap(text: string, zone: Zone): Reading {
  return pairAt(text, 4) < 0 || pairAt(text, 8) < 0 ? "" : readIso(text, zone);
}

function fractionText(millis: number): string {
  const rest = millis - Math.floor(millis / SECOND) * SECOND;
  return rest === 0 ? "" : `.${String(rest).padStart(3, "0")}`;
}

/** A calendar day has no time, and a whole second no fraction. */
export function writeIso(date: DateValue, zone: Zone): string {
  if (date.zone === null) return writeDay(date.millis);
  // The offset has no seconds, so those of the local mean times before about 1900 are left out of both parts.
  const offset = Math.trunc((wallOf(date, zone) - date.millis) / MINUTE) * MINUTE;
  if (offset === 0 || !isInRange(date.millis + offset))
    return `${writeSeconds(date.millis)}${fractionText(date.millis)}Z`;
  return writeSeconds(date.millis + offset) + fractionText(date.millis) + offsetText(offset, ":");
}

export function writeLdap({ millis }: DateValue): string {
  return `${compactText(millis)}${fractionText(millis)}Z`;
}
