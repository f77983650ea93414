import { type Engine, Match, successiveMatches } from "./match.js";
import type { Syntax } from "./tree.js";

const NOT_LATIN = /[\u0250-\uffff]/;

/** RegExp: the fastest by far, but it backtracks. */
export function nativeEngine({ source, latinSource = source, flags, slots, names }: Syntax, whole: boolean): Engine {
  const byCodePoint = flags.includes("u");

  function compile(body: string): RegExp {
    if (!whole) return new RegExp(body, `${flags}g`);
    return new RegExp(flags.includes("m") ? `(?<![^])(?:${body})(?![^])` : `^(?:${body})$`, flags);
  }

  const usual = compile(latinSource);
  let general: RegExp | undefined;
  const expressionFor: (text: string) => RegExp =
    latinSource === source ? () => usual : (text) => (NOT_LATIN.test(text) ? (general ??= compile(source)) : usual);

  function first(expression: RegExp, text: string, from: number): Match | undefined {
    expression.lastIndex = from;
    const found = expression.exec(text);
    if (!found) return undefined;
    // V8 also tries between the halves of a surrogate pair, where a pattern that takes nothing can match.
    const splitsPair = byCodePoint && found[0] === "" && text.codePointAt(found.index - 1)! > 0xffff;
    if (splitsPair) return first(expression, text, found.index + 1);
    const groups = slots.map((slot) => found[slot]);
    return new Match(found.index, groups, names);
  }

  return {
    test: (text) => (whole ? expressionFor(text).test(text) : first(expressionFor(text), text, 0) !== undefined),
    first: (text, from) => first(expressionFor(text), text, from),
    all(text) {
      const expression = expressionFor(text);
      return successiveMatches(text, byCodePoint, (from) => first(expression, text, from));
    },
  };
}
