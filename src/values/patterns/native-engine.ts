import { type Engine, Match, successiveMatches } from "./match.js";
import type { Syntax } from "./tree.js";

/** RegExp: the fastest by far, but it backtracks. */
export function nativeEngine({ source, flags, slots, names }: Syntax, whole: boolean): Engine {
  const wholeSource = flags.includes("m") ? `(?<![^])(?:${source})(?![^])` : `^(?:${source})$`;
  const expression = whole ? new RegExp(wholeSource, flags) : new RegExp(source, `${flags}g`);
  const byCodePoint = flags.includes("u");

  function first(text: string, from: number): Match | undefined {
    expression.lastIndex = from;
    const found = expression.exec(text);
    if (!found) return undefined;
    // V8 also tries between the halves of a surrogate pair, where a pattern that takes nothing can match.
    if (byCodePoint && found[0] === "" && text.codePointAt(found.index - 1)! > 0xffff)
      return first(text, found.index + 1);
    return new Match(
      found.index,
      slots.map((slot) => found[slot]),
      names,
    );
  }

  return {
    test: whole ? (text) => expression.test(text) : (text) => first(text, 0) !== undefined,
    first,
    all: (text) => successiveMatches(text, byCodePoint, (from) => first(text, from)),
  };
}
