// Java's ideas of a line and a word, which are not quite JavaScript's.

import { UNICODE_WORD } from "./java-classes.js";
import { type Anchor, TEXT_START } from "./tree.js";

export interface LineFlags {
  readonly multiline: boolean;
  /** Only a line feed ends a line. */
  readonly unixLines: boolean;
}

const INSIDE_CRLF = "(?<=\\r)\\n";

export function lineEnds({ unixLines }: LineFlags): string {
  return unixLines ? "[\\n]" : "[\\n\\r\\u0085\\u2028\\u2029]";
}

/** `^`. No line starts at the very end of the text. */
export function lineStart(flags: LineFlags): Anchor {
  if (!flags.multiline) return TEXT_START;
  const source = `(?:^|(?<=${lineEnds(flags)}))(?!$${flags.unixLines ? "" : `|${INSIDE_CRLF}`})`;
  return { kind: "anchor", source, linear: "(?m:^)", differsOn: /[\r\u0085\u2028\u2029]|\n$|^$/ };
}

/** `$`. Without `multiline` it holds at the end of the text, and before a line end that closes it. */
export function lineEnd(flags: LineFlags): Anchor {
  const next = flags.unixLines ? "\\n" : `(?!${INSIDE_CRLF})(?:\\r\\n|${lineEnds(flags)})`;
  const anchor = { kind: "anchor", closing: true } as const;
  return flags.multiline
    ? { ...anchor, source: `(?=$|${next})`, linear: "(?m:$)", differsOn: /[\r\u0085\u2028\u2029]/ }
    : { ...anchor, source: `(?=$|${next}$)`, linear: "\\z", differsOn: /[\n\r\u0085\u2028\u2029]$/ };
}

const WORD = "[\\p{L}\\p{Nd}\\p{Mn}_]";
const LATIN_WORD = "[\\w\\xaa\\xb5\\xba\\xc0-\\xd6\\xd8-\\xf6\\xf8-\\u024f]";
let otherWordCharacter: RegExp | undefined;

/** The same for texts in Latin letters. The letters of all scripts take milliseconds to compile, at each word edge. */
export function forLatinTexts(source: string): string {
  return source.replaceAll(WORD, LATIN_WORD);
}

/** `\b` or `\B`. In Java 17 they know the letters of every script, although `\w` does not. */
export function wordEdge(negated: boolean, unicodeClasses: boolean): Anchor {
  const word = unicodeClasses ? UNICODE_WORD : WORD;
  const [afterWord, afterOther] = negated ? ["=", "!"] : ["!", "="];
  return {
    kind: "anchor",
    source: `(?:(?<=${word})(?${afterWord}${word})|(?<!${word})(?${afterOther}${word}))`,
    linear: negated ? "\\B" : "\\b",
    differsOn: (otherWordCharacter ??= new RegExp(`(?!\\w)${UNICODE_WORD}`, "u")),
  };
}
