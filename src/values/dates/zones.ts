import { SettingError } from "../errors.js";
import type { DateValue } from "../value.js";
import { DAY, isInRange, MINUTE, SECOND } from "./calendar.js";
import { luxon } from "./luxon.js";

export interface Zone {
  readonly name: string;
  /** Whether it is a place, whose offset may change. */
  readonly isPlace: boolean;
  /** Milliseconds ahead of UTC at this instant. */
  readonly offsetAt: (millis: number) => number;
}

/** A stretch of time in which the offset changes at most once. */
interface Period {
  readonly before: number;
  readonly change: number;
  readonly after: number;
}

/** No zone has changed its offset twice in this time. */
const PERIOD = 6 * DAY;
const FIXED = /^(?:UTC|GMT)?([+-])([01]?\d|2[0-3])(?::?([0-5]\d))?$/i;
/** Intl takes these, but for places that few would expect: BST is Bangladesh. */
const MISLEADING = /^(?:ACT|ART|AST|BST|CST|ECT|IST|NST|SST)$/i;

const zonesByName = new Map<string, Zone>();
const zonesByOffset = new Map<number, Zone>();

export const UTC = fixedZone(0);

/** An IANA name, UTC, or an offset such as +02:00. Throws a SettingError for anything else. */
export function zoneNamed(name = "UTC"): Zone {
  if (name === "UTC") return UTC;
  let zone = zonesByName.get(name);
  if (!zone) zonesByName.set(name, (zone = newZone(name)));
  return zone;
}

function newZone(name: string): Zone {
  if (/^(?:Z|(?:Etc\/)?(?:UTC|GMT))$/i.test(name)) return UTC;
  const [, sign, hours, minutes = "0"] = FIXED.exec(name) ?? [];
  if (sign) return fixedZone((sign === "-" ? -MINUTE : MINUTE) * (Number(hours) * 60 + Number(minutes)));
  const place = MISLEADING.test(name) ? undefined : luxon().IANAZone.create(name);
  if (!place?.isValid) {
    const expected = "Expected a name such as Europe/Paris, UTC, or an offset such as +02:00.";
    throw new SettingError(`"${name}" does not name one time zone. ${expected}`, name);
  }
  return { name, isPlace: true, offsetAt: byPeriod((millis) => Math.round(place.offset(millis) * 60) * SECOND) };
}

function fixedZone(offset: number): Zone {
  let zone = zonesByOffset.get(offset);
  if (!zone) {
    zone = { name: offset === 0 ? "UTC" : `UTC${offsetText(offset, ":")}`, isPlace: false, offsetAt: () => offset };
    zonesByOffset.set(offset, zone);
  }
  return zone;
}

/** As in +01:00 or +0100. */
export function offsetText(offset: number, separator: string): string {
  const minutes = Math.trunc(Math.abs(offset) / MINUTE);
  const [hh, mm] = [Math.trunc(minutes / 60), minutes % 60];
  return `${offset < 0 ? "-" : "+"}${hh < 10 ? "0" : ""}${hh}${separator}${mm < 10 ? "0" : ""}${mm}`;
}

/** Asking luxon takes microseconds, so each answer serves a whole period. */
function byPeriod(lookUp: (millis: number) => number): (millis: number) => number {
  const periods = new Map<number, Period>();
  const measure = (index: number): Period => {
    let early = index * PERIOD;
    let late = early + PERIOD;
    const before = periods.get(index - 1)?.after ?? lookUp(early);
    const after = periods.get(index + 1)?.before ?? lookUp(late);
    while (before !== after && late - early > SECOND) {
      const middle = early + Math.floor((late - early) / 2 / SECOND) * SECOND;
      if (lookUp(middle) === before) early = middle;
      else late = middle;
    }
    return { before, change: late, after };
  };
  return (millis) => {
    const index = Math.floor(millis / PERIOD);
    let period = periods.get(index);
    if (!period) periods.set(index, (period = measure(index)));
    return millis < period.change ? period.before : period.after;
  };
}

/** The instant at which the zone's clocks show `wall`: the later one if they do twice, and NaN if they skip it. */
export function instantAt(wall: number, { isPlace, offsetAt }: Zone): number {
  const after = offsetAt(wall + DAY);
  if (!isPlace || offsetAt(wall - after) === after) return wall - after;
  const before = offsetAt(wall - DAY);
  return offsetAt(wall - before) === before ? wall - before : NaN;
}

/** What the zone's clocks show at that date. A calendar day is the same everywhere. */
export function wallOf(date: DateValue, zone: Zone): number {
  return date.zone === null ? date.millis : date.millis + zone.offsetAt(date.millis);
}

/** A date, null for a spelling of empty, or why the text is no date: "" where it simply has another shape. */
export type Reading = DateValue | null | string;

export const OUT_OF_RANGE = "it is outside the years 1 to 9999";

export function instantIn(millis: number, zone: Zone): DateValue | string {
  return isInRange(millis) ? { millis, zone: zone.name } : OUT_OF_RANGE;
}

export function calendarDay(millis: number): DateValue | string {
  return isInRange(millis) ? { millis, zone: null } : OUT_OF_RANGE;
}

export function localTime(wall: number, zone: Zone): DateValue | string {
  if (!isInRange(wall)) return OUT_OF_RANGE;
  const millis = instantAt(wall, zone);
  return Number.isNaN(millis) ? `the clocks in ${zone.name} skip that time` : instantIn(millis, zone);
}

/** A time with its own offset belongs to `zone` if that has the same offset then. */
export function offsetTime(wall: number, offset: number, zone: Zone): DateValue | string {
  const millis = wall - offset;
  return instantIn(millis, zone.offsetAt(millis) === offset ? zone : fixedZone(offset));
}
