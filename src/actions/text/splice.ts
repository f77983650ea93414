import { LIMITS } from "../../values/limits.js";
import { TextBuilder } from "../../values/text-builder.js";
import { Failure, TOO_MANY_CHARACTERS } from "../../values/value.js";

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** For a search that has to hold all its spans at once. */
export const TOO_MANY_SPANS = new Failure(`has more than the limit of ${LIMITS.producedItems} occurrences`);

/** The text with each span replaced. The spans are in order and do not overlap. */
export function splice<Found extends Span>(
  text: string,
  spans: Iterable<Found>,
  replacement: (span: Found) => string,
): string | Failure {
  const result = new TextBuilder();
  let copied = 0;
  for (const span of spans) {
    result.add(text.slice(copied, span.start));
    result.add(replacement(span));
    copied = span.end;
    if (result.length > LIMITS.producedCharacters) return TOO_MANY_CHARACTERS;
  }
  result.add(text.slice(copied));
  return result.length > LIMITS.producedCharacters ? TOO_MANY_CHARACTERS : result.toString();
}
