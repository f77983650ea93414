import type { DateValue } from "../value.js";
import { DAY, HOUR, isInRange, MINUTE, SECOND } from "./calendar.js";
import { DAY_FIELDS, type DayLetter, SUNDAY_WEEKS, weekRules } from "./day-fields.js";
import { layoutOf, layoutWriter } from "./fixed-layout.js";
import { type NamedLetter, namesOf } from "./names.js";
import { PARTS } from "./parts.js";
import { type Field, isNumeric, type Token } from "./pattern.js";
import { zoneNamer } from "./zone-names.js";
import { offsetText, UTC, wallOf, type Zone } from "./zones.js";

/** Gets the local day's number and the milliseconds into it. */
type PartOf<Result> = (days: number, time: number, millis: number) => Result;

const TWO_DIGITS = Array.from({ length: 100 }, (_, number) => String(number).padStart(2, "0"));

const hourOf = (time: number): number => (time / HOUR) | 0;

const TIME_FIELDS: Readonly<Record<string, PartOf<number>>> = {
  G: () => 1,
  a: (_, time) => (time < 12 * HOUR ? 0 : 1),
  H: (_, time) => hourOf(time),
  k: (_, time) => hourOf(time) || 24,
  K: (_, time) => hourOf(time) % 12,
  h: (_, time) => hourOf(time) % 12 || 12,
  m: (_, time) => ((time / MINUTE) | 0) % 60,
  s: (_, time) => ((time / SECOND) | 0) % 60,
  S: (_, time) => time % SECOND,
};

/** Writes as Java's SimpleDateFormat does. A calendar day is written as its midnight in UTC, whatever the zone. */
export function patternWriter(tokens: readonly Token[], zone: Zone, tag: string): (date: DateValue) => string {
  const [only, ...others] = tokens.filter((token) => typeof token === "object");
  const writersIn = (shown: Zone): (PartOf<string> | string)[] =>
    tokens.map((token) => {
      if (typeof token === "string") return token;
      // Some languages have another form for a month that is not part of a date.
      const isLoneMonth = only.letter === "M" && others.length === 0;
      return fieldWriter(isLoneMonth ? { ...token, letter: "L" } : token, shown, tag);
    });
  const [forInstants, forDays] = [writersIn(zone), writersIn(UTC)];
  const layout = layoutOf(tokens);
  const writeLayout = layout && layoutWriter(layout);

  return (date) => {
    const wall = wallOf(date, zone);
    if (writeLayout && isInRange(wall)) return writeLayout(wall);
    const days = Math.floor(wall / DAY) | 0;
    const time = (wall - days * DAY) | 0;
    let text = "";
    for (const part of date.zone === null ? forDays : forInstants) {
      text += typeof part === "string" ? part : part(days, time, date.millis);
    }
    return text;
  };
}

function fieldWriter(field: Field, zone: Zone, tag: string): PartOf<string> {
  const { letter, count } = field;
  if ("zZX".includes(letter)) {
    const write = zoneWriter(field, zone, tag);
    return (_days, _time, millis) => write(millis);
  }
  const numberOf = TIME_FIELDS[letter] ?? dayField(letter, tag);
  if (!isNumeric(field)) {
    const names = namesOf(letter as NamedLetter, count >= 4, tag);
    const { least } = PARTS[letter];
    return (days, time, millis) => names[numberOf(days, time, millis) - least];
  }
  if (count === 2 && letter !== "D" && letter !== "S") {
    return (days, time, millis) => TWO_DIGITS[numberOf(days, time, millis) % 100];
  }
  return (days, time, millis) => String(numberOf(days, time, millis)).padStart(count, "0");
}

function dayField(letter: string, tag: string): PartOf<number> {
  const valueOn = DAY_FIELDS[letter === "L" ? "M" : letter === "E" ? "u" : (letter as DayLetter)];
  const rules = "YwW".includes(letter) ? weekRules(tag) : SUNDAY_WEEKS;
  return (days) => valueOn(days, rules);
}

function zoneWriter({ letter, count }: Field, zone: Zone, tag: string): (millis: number) => string {
  if (letter === "z") return zoneNamer(zone, tag, count >= 4);
  if (letter === "Z") return (millis) => offsetText(zone.offsetAt(millis), "");
  return (millis) => {
    const offset = zone.offsetAt(millis);
    return offset === 0 ? "Z" : offsetText(offset, count === 3 ? ":" : "").slice(0, count === 1 ? 3 : 6);
  };
}
