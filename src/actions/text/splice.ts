import { LIMITS } from "../../values/limits.js";
import { type Failure, TOO_MANY_CHARACTERS } from "../../values/value.js";

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The text with each span replaced. The spans are in order and do not overlap. */
export function splice<Found extends Span>(
  text: string,
  spans: Iterable<Found>,
  replacement: (span: Found) => string,
): string | Failure {
  let result = "";
  let copied = 0;
  for (const span of spans) {
    result += text.slice(copied, span.start) + replacement(span);
    copied = span.end;
    if (result.length > LIMITS.producedCharacters) return TOO_MANY_CHARACTERS;
  }
  result += text.slice(copied);
  return result.length > LIMITS.producedCharacters ? TOO_MANY_CHARACTERS : result;
}
