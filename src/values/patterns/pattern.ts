import { safeLengths } from "./backtracking.js";
import { type LinearEngine, linearEngine } from "./linear-engine.js";
import type { Engine, Match } from "./match.js";
import { nativeEngine } from "./native-engine.js";
import { screenOf, SHORTEST_SCREENED } from "./screening.js";
import { requiredText, type Syntax } from "./tree.js";
import { watchedEngine } from "./watched-engine.js";

/** No text makes a method hang. One that would, in a pattern that needs backtracking, throws an InputError. */
export interface Pattern {
  /** Whether the whole text matches. */
  matches(text: string): boolean;
  /** The match of the whole text. */
  match(text: string): Match | undefined;
  /** Whether some part of the text matches. */
  finds(text: string): boolean;
  find(text: string, from?: number): Match | undefined;
  findAll(text: string): Iterable<Match>;
  /** In the order in which they open. */
  readonly groupNames: readonly string[];
  readonly groupCount: number;
  /** Text that every match holds, letter case aside. It may be empty. */
  readonly required: string;
}

const NO_MATCH: Engine = { test: () => false, first: () => undefined, all: () => [] };

/** Picks for each text the fastest engine that is sure to end. Each is made when it is first needed. */
function engineChooser(syntax: Syntax, whole: boolean): (text: string, needsParts: boolean) => Engine {
  const isSafe = safeLengths(syntax.tree, syntax.flags, !whole);
  let native: Engine | undefined;
  let linear: { engine?: LinearEngine } | undefined;
  let mayMatch: ((text: string) => boolean) | undefined;
  return (text, needsParts) => {
    if (text.length >= SHORTEST_SCREENED && !(mayMatch ??= screenOf(syntax))(text)) return NO_MATCH;
    native ??= nativeEngine(syntax, whole);
    const safe = isSafe(text.length);
    if (safe && !(needsParts && syntax.partsDiffer)) return native;
    const { engine } = (linear ??= { engine: linearEngine(syntax, whole) });
    if (engine?.suits(text)) return engine;
    if (safe) return native;
    return engine?.rulesOut(text) ? NO_MATCH : watchedEngine(native, syntax.written);
  };
}

export function patternOf(syntax: Syntax): Pattern {
  const forWhole = engineChooser(syntax, true);
  const forSearch = engineChooser(syntax, false);
  return {
    matches: (text) => forWhole(text, false).test(text),
    match: (text) => forWhole(text, true).first(text, 0),
    finds: (text) => forSearch(text, false).test(text),
    find: (text, from = 0) => (from > text.length ? undefined : forSearch(text, true).first(text, from)),
    findAll: (text) => forSearch(text, true).all(text),
    groupNames: [...syntax.names.keys()],
    groupCount: syntax.slots.length - 1,
    required: requiredText(syntax.tree),
  };
}
