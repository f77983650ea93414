import { numberText, parsePlainNumber, toDouble } from "../numbers.js";
import type { DateValue } from "../value.js";
import { DAY, dayNumber, SECOND, SERIAL_OF_1970 } from "./calendar.js";
import { readIso, readLdap, writeIso, writeLdap } from "./iso.js";
import { calendarDay, instantIn, localTime, type Reading, wallOf, type Zone } from "./zones.js";

interface NamedFormat {
  /** What it looks like, for messages. */
  readonly example: string;
  readonly read: (text: string, zone: Zone) => Reading;
  readonly write: (date: DateValue, zone: Zone) => string;
}

const FILETIME_START = dayNumber(1601, 1, 1) * DAY;
const FILETIME_NEVER = "9223372036854775807";
const SERIAL_START = -SERIAL_OF_1970 * DAY;
/** Spreadsheets count a 29 February 1900, so the serial numbers before it are one too low. */
const FALSE_LEAP_DAY = 60;

/** Counts of 100 nanoseconds, which have more digits than a double. */
function readFiletime(text: string, zone: Zone): Reading {
  if (!/^\d+$/.test(text)) return "";
  if (text === FILETIME_NEVER || Number(text) === 0) return null;
  return instantIn(FILETIME_START + Number(text.slice(0, -4)), zone);
}

/** A number with an exponent is refused: a spreadsheet writes one in place of the last digits. */
function countOf(text: string): number | undefined {
  const number = text.includes("E") || text.includes("e") ? undefined : parsePlainNumber(text);
  return number === undefined ? undefined : toDouble(number);
}

function epoch(unit: number, example: string): NamedFormat {
  return {
    example,
    read(text, zone) {
      const count = countOf(text);
      if (count === undefined) return "";
      // The product may fall a hair short of the whole millisecond that the text means.
      const nearest = Math.round(count * unit);
      return instantIn(nearest / unit > count ? nearest - 1 : nearest, zone);
    },
    write: ({ millis }) => String(Math.floor(millis / unit)),
  };
}

function readSerial(text: string, zone: Zone): Reading {
  const serial = countOf(text);
  if (serial === undefined) return "";
  if (serial < 1 || Math.floor(serial) === FALSE_LEAP_DAY) return "no day has that number";
  const wall = SERIAL_START + Math.round(serial * DAY) + (serial < FALSE_LEAP_DAY ? DAY : 0);
  return Number.isInteger(serial) ? calendarDay(wall) : localTime(wall, zone);
}

function writeSerial(date: DateValue, zone: Zone): string {
  const elapsed = wallOf(date, zone) - SERIAL_START;
  return numberText((elapsed < (FALSE_LEAP_DAY + 1) * DAY ? elapsed - DAY : elapsed) / DAY);
}

export const NAMED_FORMATS: ReadonlyMap<string, NamedFormat> = new Map<string, NamedFormat>([
  ["iso", { example: "2024-03-15 or 2024-03-15T09:35:00Z", read: readIso, write: writeIso }],
  ["ldap", { example: "20240315093500Z", read: readLdap, write: writeLdap }],
  [
    "filetime",
    {
      example: "133549689000000000",
      read: readFiletime,
      write: ({ millis }) => String(BigInt(millis - FILETIME_START) * 10_000n),
    },
  ],
  ["epoch-seconds", epoch(SECOND, "1710495300")],
  ["epoch-millis", epoch(1, "1710495300000")],
  ["excel-serial", { example: "45366 or 45366.5", read: readSerial, write: writeSerial }],
]);
