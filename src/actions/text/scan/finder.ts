// The expressions made here have no choices to go back to, so they are safe to run as they are.

import { SettingError } from "../../../values/errors.js";
import { LIMITS } from "../../../values/limits.js";
import { escapePattern } from "../../../values/patterns/index.js";
import { forward } from "../../../values/text.js";
import type { Failure } from "../../../values/value.js";
import { type Span, TOO_MANY_SPANS } from "../splice.js";
import type { ScanSettings } from "./settings.js";
import { SPACE, withoutOuterSpaces } from "./spaces.js";

/** A letter includes the accents that follow it. */
const MASK_SIGNS: Readonly<Record<string, string>> = { N: "\\p{Nd}", A: "\\p{L}\\p{M}*(?!\\p{M})" };

function maskSource(mask: string): string {
  return mask.replace(/\\?./gsu, (sign) => {
    if (sign === "\\") throw new SettingError("A mask cannot end in a lone backslash: write two.", mask);
    return MASK_SIGNS[sign] ?? escapePattern(sign.replace(/^\\/, ""));
  });
}

function targetSource(settings: ScanSettings): string {
  const { find, format, position, level, wordDelimiter = " " } = settings;
  const { startDelimiter = wordDelimiter, endDelimiter = wordDelimiter } = settings;
  const delimiter = (text: string): string => (text === " " ? SPACE : escapePattern(text));
  let source = format === "mask" ? maskSource(find) : escapePattern(find);
  if (level === "word") source = `(?<=^|${delimiter(startDelimiter)})${source}(?=$|${delimiter(endDelimiter)})`;
  if (position === "beginning" || position === "text-start") return `^${source}`;
  return position === "end" || position === "text-end" ? `${source}$` : source;
}

function spanFrom(expression: RegExp, text: string, from: number): Span | undefined {
  expression.lastIndex = from;
  const found = expression.exec(text);
  return found ? { start: found.index, end: expression.lastIndex } : undefined;
}

/** The parts of a text in which to look. */
function regionFinder({ between }: ScanSettings, flags: string): (text: string) => Iterable<Span> {
  if (!between) return (text) => [{ start: 0, end: text.length }];
  const [opener, closer = opener] = between.map((text) => new RegExp(escapePattern(text), flags));
  return function* (text) {
    for (let from = 0, open, close; (open = spanFrom(opener, text, from)); from = close.end) {
      if (!(close = spanFrom(closer, text, open.end))) break;
      yield { start: open.end, end: close.start };
    }
  };
}

/** The last `most` of these spans that do not overlap, chosen from the right. */
function lastApart(spans: readonly Span[], most: number): Span[] {
  const chosen: Span[] = [];
  for (let index = spans.length - 1, limit = Infinity; index >= 0 && chosen.length < most; index--) {
    if (spans[index].end > limit) continue;
    chosen.push(spans[index]);
    limit = spans[index].start;
  }
  return chosen.reverse();
}

/** Finds the occurrences that the scan acts on, and gives them from left to right. */
export function finder(settings: ScanSettings): (text: string) => Span[] | Failure {
  const { caseSensitive = true, direction, position, occurrences = 1 } = settings;
  const flags = caseSensitive ? "gu" : "giu";
  const target = new RegExp(targetSource(settings), flags);
  const regionsOf = regionFinder(settings, flags);
  const trims = position === "text-start" || position === "text-end";
  const most = occurrences === "all" || occurrences === 0 ? Infinity : occurrences;
  const fromRight = direction === "right";

  return (text) => {
    const spans: Span[] = [];
    for (const region of regionsOf(text)) {
      const { start, end } = trims ? withoutOuterSpaces(text, region) : region;
      const part = text.slice(start, end);
      for (let from = 0, found; (fromRight || spans.length < most) && (found = spanFrom(target, part, from));) {
        spans.push({ start: start + found.start, end: start + found.end });
        if (spans.length > LIMITS.producedItems) return TOO_MANY_SPANS;
        // From the right, an occurrence that overlaps this one comes first.
        from = fromRight ? forward(part, found.start, 1) : found.end;
      }
    }
    return fromRight ? lastApart(spans, most) : spans;
  };
}
