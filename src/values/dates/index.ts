import { localeTag, plainTyping } from "../locale.js";
import { suggestion } from "../names.js";
import { type DateValue, Failure } from "../value.js";
import { compactText } from "./calendar.js";
import { writeIso } from "./iso.js";
import { NAMED_FORMATS } from "./named-formats.js";
import { patternReader, type ReadingContext } from "./pattern-reader.js";
import { patternWriter } from "./pattern-writer.js";
import { type Token, tokensOf } from "./pattern.js";
import { type Reading, UTC, wallOf, zoneNamed } from "./zones.js";

/** A format is a Java SimpleDateFormat pattern or a named one. One that cannot work is a SettingError. */
interface DateSettings<Format> {
  readonly format?: Format;
  readonly locale?: string;
  readonly zone?: string;
}

export const COMPACT = "yyyyMMddHHmmss";

/** Tries the formats in order. Gives null for only spaces, and for what a format itself means as empty. */
export function dateParser(
  { format = "iso", locale, zone }: DateSettings<string | readonly string[]>,
  nowMillis: number,
): (text: string) => DateValue | null | Failure {
  const formats = [format].flat();
  const context = { zone: zoneNamed(zone), tag: localeTag(locale), nowMillis };
  const readers = formats.map((one) => readerOf(one, context));
  const plain = plainTyping(context.tag);
  const expected = `is not a date in the format ${formats.map(described).join(" or ")}`;

  const firstReading = (text: string): Reading => {
    let cause = "";
    for (const read of readers) {
      const reading = read(text);
      if (typeof reading !== "string") return reading;
      cause ||= reading;
    }
    return cause;
  };
  const read = readers.length === 1 ? readers[0] : firstReading;

  return (text) => {
    let reading = read(text);
    if (typeof reading !== "string") return reading;
    const retyped = plain(text).normalize("NFC");
    if (retyped.trim() === "") return null;
    if (retyped !== text) reading = read(retyped);
    if (typeof reading !== "string") return reading;
    return new Failure(reading === "" ? expected : `${expected}: ${reading}`, text);
  };
}

function readerOf(format: string, context: ReadingContext): (text: string) => Reading {
  const named = NAMED_FORMATS.get(format);
  if (!named) return patternReader(format, patternTokens(format), context);
  const [{ read }, { zone }] = [named, context];
  return (text) => read(text.trim(), zone);
}

function described(format: string): string {
  const named = NAMED_FORMATS.get(format);
  return named ? `${format} (${named.example})` : format;
}

function patternTokens(format: string): Token[] {
  return tokensOf(format, suggestion(format, NAMED_FORMATS.keys()));
}

export function dateWriter({ format = COMPACT, locale, zone }: DateSettings<string>): (date: DateValue) => string {
  const [shown, tag] = [zoneNamed(zone), localeTag(locale)];
  if (format === COMPACT) return (date) => compactText(wallOf(date, shown));
  const named = NAMED_FORMATS.get(format);
  return named ? (date) => named.write(date, shown) : patternWriter(patternTokens(format), shown, tag);
}

/** 2024-03-15 for a calendar day, and otherwise 2024-03-15T09:35:00Z, with milliseconds if there are any. */
export function isoOf(date: DateValue): string {
  return writeIso(date, UTC);
}

/** The local time in that zone as if it were UTC, which is how spreadsheets hold dates. */
export function wallClockMillis(date: DateValue, zone?: string): number {
  return wallOf(date, zoneNamed(zone));
}
