import { ENGLISH } from "../locale.js";
import { HOUR } from "./calendar.js";
import { luxon } from "./luxon.js";

/** The pattern letters that stand for words: months within a date and alone, weekdays, AM or PM, and eras. */
export type NamedLetter = "M" | "L" | "E" | "a" | "G";

const MONTHS = "January February March April May June July August September October November December".split(" ");
const WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");

/** In order, from January, Monday, AM or BC. */
export function namesOf(letter: NamedLetter, inFull: boolean, tag: string): readonly string[] {
  if (tag === ENGLISH) {
    if (letter === "a") return ["AM", "PM"];
    if (letter === "G") return ["BC", "AD"];
    return (letter === "E" ? WEEKDAYS : MONTHS).map((name) => (inFull ? name : name.slice(0, 3)));
  }
  const { Info } = luxon();
  const length = inFull ? "long" : "short";
  const options = { locale: tag, numberingSystem: "latn" } as const;
  if (letter === "a") return Info.meridiems(options);
  if (letter === "G") return Info.eras("short", options);
  if (letter === "E") return Info.weekdaysFormat(length, options);
  const inDate = Info.monthsFormat(length, options);
  // Some languages put a month's number beside a day, and name it only when it stands alone.
  return letter === "L" || /^\d+$/.test(inDate[0]) ? Info.months(length, options) : inDate;
}

/** Every spelling that is read, with its position in `namesOf`. */
export function spellingsOf(letter: NamedLetter, tag: string): Map<string, number> {
  const isMonth = letter === "M" || letter === "L";
  const forms: NamedLetter[] = isMonth ? ["M", "L"] : [letter];
  const lists = forms.flatMap((form) => [namesOf(form, true, tag), namesOf(form, false, tag)]);
  if (letter === "E" && tag !== ENGLISH) lists.push(luxon().Info.weekdays("short", { locale: tag }));
  if (letter === "a" && tag !== ENGLISH) lists.push(morningAndAfternoon(tag));
  const spellings = new Map(lists.flatMap((names) => names.map((name, position) => [name, position] as const)));
  // September is shortened both ways, even within one language.
  if (isMonth && [...spellings.keys()].some((name) => /^sept?\.?$/i.test(name))) {
    spellings.set("Sep", 8).set("Sept", 8);
  }
  return spellings;
}

/** Korean and others write these words for AM and PM, though newer locale data no longer says so. */
function morningAndAfternoon(tag: string): string[] {
  const format = new Intl.DateTimeFormat(tag, { dayPeriod: "short", timeZone: "UTC" });
  return [9, 15].map((hour) => format.format(hour * HOUR));
}
