// Reads as Java's SimpleDateFormat does when it is not lenient. Spaces before a number or a zone are passed over. A
// number takes all the digits that are there, unless another number follows at once: then it takes its own width.

import { ENGLISH, plainTyping } from "../locale.js";
import { civilOf, DAY, dayNumber } from "./calendar.js";
import { layoutOf, layoutReader } from "./fixed-layout.js";
import { type NamedLetter, spellingsOf } from "./names.js";
import { assembler, defaultParts, PARTS } from "./parts.js";
import { type Field, hasField, isNumeric, patternFault, type Token } from "./pattern.js";
import { isoOffsetScanner, type Scanner, wordScanner, zoneScanner } from "./scanners.js";
import { offsetsByName } from "./zone-names.js";
import type { Reading, Zone } from "./zones.js";

export interface ReadingContext {
  readonly zone: Zone;
  readonly tag: string;
  readonly nowMillis: number;
}

/** One field, and the text before it. */
interface FieldStep {
  readonly before: string;
  readonly skipsSpaces: boolean;
  /** Undefined for a number. */
  readonly scan: Scanner | undefined;
  /** The most characters that a number takes. */
  readonly width: number;
  readonly year: "no" | "short" | "long";
  readonly slot: number;
  readonly least: number;
  readonly most: number;
  /** Whether an earlier field has filled the slot. */
  readonly repeats: boolean;
  readonly ifMissing: string;
  readonly ifWrong: string;
}

const ANY_WIDTH = 1 << 20;

const isBlank = (code: number): boolean => code === 0x20 || code === 0x09;

export function patternReader(
  pattern: string,
  tokens: readonly Token[],
  context: ReadingContext,
): (text: string) => Reading {
  const has = (letters: string): boolean => hasField(tokens, letters);
  refuseSlips(pattern, has);
  const steps = tokens.flatMap((token, at) => (typeof token === "string" ? [] : [stepOf(token, tokens, at, context)]));
  const last = tokens.at(-1);
  const ending = typeof last === "string" ? last : "";
  const assemble = assembler(has, context.zone, context.tag);
  const centuryStart = eightyYearsBefore(context.nowMillis);
  const firstYear = civilOf(Math.floor(centuryStart / DAY)).year;
  const parts = defaultParts();
  const found = { value: 0 };

  const readFields = (text: string): Reading => {
    let at = 0;
    let wrong = "";
    let edgeYearSlot = -1;
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index];
      const { before, scan } = step;
      for (let letter = 0; letter < before.length; letter++, at++) {
        if (at >= text.length || text.charCodeAt(at) !== before.charCodeAt(letter)) return "";
      }
      const limit = Math.min(text.length, at + step.width);
      while (step.skipsSpaces && at < text.length && isBlank(text.charCodeAt(at))) at++;
      const start = at;
      let value = 0;
      if (scan) {
        at = scan(text, at, found);
        if (at < 0) return step.ifMissing;
        value = found.value;
      } else {
        for (; at < limit; at++) {
          const digit = text.charCodeAt(at) - 0x30;
          if (digit < 0 || digit > 9) break;
          if (value < 100_000) value = value * 10 + digit;
        }
        if (at === start) return "";
      }
      if (step.year === "long" && at - start !== 4) wrong ||= "its year does not have four digits";
      if (step.year === "short" && at - start === 2) {
        value = firstYear + ((value - (firstYear % 100) + 100) % 100);
        if (value === firstYear) edgeYearSlot = step.slot;
      }
      if (value < step.least || value > step.most) wrong ||= step.ifWrong;
      if (step.repeats && parts[step.slot] !== value) wrong ||= "it gives one part twice, and the two do not agree";
      parts[step.slot] = value;
    }
    if (ending !== "" && !text.startsWith(ending, at)) return "";
    at += ending.length;
    if (at < text.length) return text.slice(at).trim() ? "more text follows it" : "spaces follow it";
    if (wrong !== "") return wrong;
    const date = assemble(parts);
    if (edgeYearSlot < 0 || (typeof date === "object" && date.millis >= centuryStart)) return date;
    parts[edgeYearSlot] += 100;
    return assemble(parts);
  };

  const read = mindingLostZero(readFields, tokens);
  const layout = layoutOf(tokens);
  if (!layout) return read;
  const fits = layoutReader(layout);
  return (text) => (fits(text, parts) ? assemble(parts) : read(text));
}

/** A spreadsheet saves 011024 as 11024, which Java reads by ddMMyy as 11 February of the year 4. */
function mindingLostZero(read: (text: string) => Reading, tokens: readonly Token[]): (text: string) => Reading {
  if (tokens.length < 2 || !tokens.every(isNumeric)) return read;
  const width = (tokens as readonly Field[]).reduce((sum, { count }) => sum + count, 0);
  return (text) => {
    const mayLackZero = text.length === width - 1 && typeof read(`0${text}`) === "object";
    return mayLackZero ? "it is a digit short, as when a spreadsheet drops a leading zero" : read(text);
  };
}

/** Java takes these patterns, and then reads wrong dates without a word. */
function refuseSlips(pattern: string, has: (letters: string) => boolean): void {
  if (has("Y") && !has("wy")) {
    throw patternFault(pattern, "has Y, the year of a numbered week, but no week. The year is yyyy, and the day dd.");
  }
  if (has("m") && has("y") && !has("MLDw")) {
    throw patternFault(pattern, "has m, the minute, but no month. The month is MM.");
  }
}

function eightyYearsBefore(millis: number): number {
  const days = Math.floor(millis / DAY);
  const { year, month, day } = civilOf(days);
  return millis + (dayNumber(year - 80, month, day) - days) * DAY;
}

function stepOf(field: Field, tokens: readonly Token[], position: number, context: ReadingContext): FieldStep {
  const { slot, name, least, most } = PARTS[field.letter];
  const [previous, next] = [tokens[position - 1], tokens[position + 1]];
  const isYear = "yY".includes(field.letter);
  return {
    before: typeof previous === "string" ? previous : "",
    skipsSpaces: isNumeric(field) || "zZX".includes(field.letter),
    scan: isNumeric(field) ? undefined : scannerOf(field, next, context),
    width: isNumeric(next) ? field.count : ANY_WIDTH,
    year: isYear && field.count <= 2 ? "short" : isYear && field.count === 4 ? "long" : "no",
    slot,
    least,
    most,
    repeats: tokens.slice(0, position).some((other) => typeof other === "object" && PARTS[other.letter].slot === slot),
    ifMissing: missingCause(field, context.tag),
    ifWrong: `its ${name} is not between ${least} and ${most}`,
  };
}

function missingCause({ letter }: Field, tag: string): string {
  if (letter === "X") return "its offset is missing or has another form";
  if ("zZ".includes(letter)) return 'its zone is not like -0700, GMT+1:00 or PST, nor a name of the "zone" setting';
  return `it has no ${PARTS[letter].name} as the locale ${tag} spells it`;
}

function scannerOf({ letter, count }: Field, next: Token | undefined, context: ReadingContext): Scanner {
  const { zone, tag, nowMillis } = context;
  if (letter === "X") return isoOffsetScanner((["hh", "hhmm", "hh:mm"] as const)[count - 1]);
  if ("zZ".includes(letter)) return zoneScanner(offsetsByName(zone, tag, nowMillis));
  const plain = plainTyping(tag);
  // Whether an abbreviation has a full stop differs from one system to the next.
  const mayHaveStop = tag !== ENGLISH && !(typeof next === "string" && next.startsWith("."));
  const words = [...spellingsOf(letter as NamedLetter, tag)].flatMap(([name, position]) => {
    const bare = plain(name).replace(/\.$/, "");
    return (mayHaveStop ? [bare, `${bare}.`] : [bare]).map((word) => [word, position + PARTS[letter].least] as const);
  });
  return wordScanner(words);
}
