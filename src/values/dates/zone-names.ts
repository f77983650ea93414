import { ENGLISH } from "../locale.js";
import { DAY, HOUR } from "./calendar.js";
import { offsetText, type Zone } from "./zones.js";

/** Intl knows few abbreviations, and cannot read any. Where two zones share one, the first is the usual meaning. */
const COMMON: readonly (readonly [abbreviation: string, hours: number, name: string])[] = [
  ["UTC", 0, "Coordinated Universal Time"],
  ["GMT", 0, "Greenwich Mean Time"],
  ["BST", 1, "British Summer Time"],
  ["WET", 0, "Western European Standard Time"],
  ["WEST", 1, "Western European Summer Time"],
  ["CET", 1, "Central European Standard Time"],
  ["CEST", 2, "Central European Summer Time"],
  ["EET", 2, "Eastern European Standard Time"],
  ["EEST", 3, "Eastern European Summer Time"],
  ["MSK", 3, "Moscow Standard Time"],
  ["WAT", 1, "West Africa Standard Time"],
  ["CAT", 2, "Central Africa Time"],
  ["SAST", 2, "South Africa Standard Time"],
  ["EAT", 3, "East Africa Time"],
  ["IST", 5.5, "India Standard Time"],
  ["IST", 2, "Israel Standard Time"],
  ["IST", 1, "Irish Standard Time"],
  ["IDT", 3, "Israel Daylight Time"],
  ["PKT", 5, "Pakistan Standard Time"],
  ["ICT", 7, "Indochina Time"],
  ["WIB", 7, "Western Indonesia Time"],
  ["SGT", 8, "Singapore Standard Time"],
  ["HKT", 8, "Hong Kong Standard Time"],
  ["JST", 9, "Japan Standard Time"],
  ["KST", 9, "Korean Standard Time"],
  ["AWST", 8, "Australian Western Standard Time"],
  ["ACST", 9.5, "Australian Central Standard Time"],
  ["ACDT", 10.5, "Australian Central Daylight Time"],
  ["AEST", 10, "Australian Eastern Standard Time"],
  ["AEDT", 11, "Australian Eastern Daylight Time"],
  ["NZST", 12, "New Zealand Standard Time"],
  ["NZDT", 13, "New Zealand Daylight Time"],
  ["HST", -10, "Hawaii-Aleutian Standard Time"],
  ["AKST", -9, "Alaska Standard Time"],
  ["AKDT", -8, "Alaska Daylight Time"],
  ["PST", -8, "Pacific Standard Time"],
  ["PDT", -7, "Pacific Daylight Time"],
  ["MST", -7, "Mountain Standard Time"],
  ["MDT", -6, "Mountain Daylight Time"],
  ["CST", -6, "Central Standard Time"],
  ["CST", 8, "China Standard Time"],
  ["CDT", -5, "Central Daylight Time"],
  ["EST", -5, "Eastern Standard Time"],
  ["EDT", -4, "Eastern Daylight Time"],
  ["AST", -4, "Atlantic Standard Time"],
  ["AST", 3, "Arabian Standard Time"],
  ["ADT", -3, "Atlantic Daylight Time"],
  ["NST", -3.5, "Newfoundland Standard Time"],
  ["NDT", -2.5, "Newfoundland Daylight Time"],
  ["BRT", -3, "Brasilia Standard Time"],
  ["ART", -3, "Argentina Standard Time"],
];

/** Has no usual meaning, so it is read only in a zone that uses it. */
const AMBIGUOUS = "IST";

/** The offset that each name stands for. The names of `zone` itself, in this year, win. */
export function offsetsByName(zone: Zone, tag: string, nowMillis: number): Map<string, number> {
  const offsets = new Map<string, number>();
  for (const [abbreviation, hours, name] of COMMON.toReversed()) {
    offsets.set(name, hours * HOUR);
    if (abbreviation !== AMBIGUOUS) offsets.set(abbreviation, hours * HOUR);
  }
  for (const name of zone.isPlace ? [zoneNamer(zone, tag, true), zoneNamer(zone, tag, false)] : []) {
    for (const days of [0, 120, 240]) {
      const millis = nowMillis - days * DAY;
      offsets.set(name(millis), zone.offsetAt(millis));
    }
  }
  return offsets;
}

/** Names the zone at an instant: in full or abbreviated, or else as in GMT+05:45. */
export function zoneNamer(zone: Zone, tag: string, inFull: boolean): (millis: number) => string {
  const byOffset = (millis: number): string => `GMT${offsetText(zone.offsetAt(millis), ":")}`;
  if (!zone.isPlace && zone.name !== "UTC") return byOffset;
  if (!zone.isPlace && !inFull) return () => zone.name;
  const format = new Intl.DateTimeFormat(inFull ? tag : ENGLISH, { timeZone: zone.name, timeZoneName: "long" });
  const lookUp = (millis: number): string => {
    const full = format.formatToParts(millis).find((part) => part.type === "timeZoneName")?.value;
    const offset = zone.offsetAt(millis);
    const common = COMMON.find(([, hours, name]) => name === full && hours * HOUR === offset);
    return (inFull ? full : common?.[0]) ?? byOffset(millis);
  };
  // A name changes with the offset, and otherwise hardly ever.
  const names = new Map<string, string>();
  return (millis) => {
    const key = `${Math.floor(millis / (365 * DAY))} ${zone.offsetAt(millis)}`;
    let name = names.get(key);
    if (name === undefined) names.set(key, (name = lookUp(millis)));
    return name;
  };
}
