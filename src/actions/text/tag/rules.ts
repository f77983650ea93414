import { type Static, Type } from "@sinclair/typebox";
import { closed } from "../../../values/options.js";
import { compilePattern, type Pattern } from "../../../values/patterns/index.js";
import { keyOf } from "../../../values/text.js";
import { WordIndex } from "./word-index.js";

export const Rule = closed({
  find: Type.String({
    minLength: 1,
    description: "A word or phrase, found only as a whole. Any run of white space fits its spaces.",
  }),
  regex: Type.Optional(
    Type.Boolean({ default: false, description: "`find` is a pattern, found anywhere. \\b marks a word's edge." }),
  ),
  caseSensitive: Type.Optional(Type.Boolean({ default: false, description: "The case has to be the same." })),
  add: Type.Array(Type.String({ minLength: 1 }), { minItems: 1, description: "Keywords or taxonomy paths." }),
});
export type Rule = Static<typeof Rule>;

/** Adds to `found` the positions of the rules that `text` meets. */
type Search = (text: string, found: Set<number>) => void;
type Numbered = readonly (readonly [position: number, rule: Rule])[];

const ODD_SPACES = /\s{2,}|[^\S ]/g;

function wordSearch(rules: Numbered, ignoreCase: boolean): Search {
  const hasPhrases = rules.some(([, { find }]) => /\s/.test(find));
  const spelling = (text: string): string => keyOf(hasPhrases ? text.replace(ODD_SPACES, " ") : text, ignoreCase);
  const index = new WordIndex();
  for (const [position, { find }] of rules) index.add(spelling(find), position);
  return (text, found) => index.search(spelling(text), true, found);
}

/** Changes each letter in a way that does not depend on its neighbours, so that a part of a text stays a part. */
const capitals = (text: string): string => text.toLowerCase().toUpperCase();

/** A pattern is tried only on the texts that hold what all its matches hold. */
function patternSearch(rules: Numbered): Search {
  const index = new WordIndex();
  const patterns = new Map<number, Pattern>();
  const alwaysTried: number[] = [];
  for (const [position, { find, caseSensitive }] of rules) {
    const pattern = compilePattern(find, { ignoreCase: !caseSensitive });
    patterns.set(position, pattern);
    if (pattern.required === "") alwaysTried.push(position);
    else index.add(capitals(pattern.required), position);
  }
  return (text, found) => {
    const candidates = new Set(alwaysTried);
    index.search(capitals(text), false, candidates);
    for (const position of candidates) if (patterns.get(position)!.finds(text)) found.add(position);
  };
}

export function ruleSearch(rules: readonly Rule[]): Search {
  const searches: Search[] = [];
  function use(belongs: (rule: Rule) => boolean | undefined, searchFor: (rules: Numbered) => Search): void {
    const some = [...rules.entries()].filter(([, rule]) => belongs(rule));
    if (some.length > 0) searches.push(searchFor(some));
  }
  use((rule) => rule.regex, patternSearch);
  for (const ignoreCase of [true, false]) {
    use(
      (rule) => !rule.regex && !rule.caseSensitive === ignoreCase,
      (some) => wordSearch(some, ignoreCase),
    );
  }
  return (text, found) => {
    for (const search of searches) search(text, found);
  };
}
