import { parseJava } from "./java-syntax.js";
import { parseLiteral } from "./literal-syntax.js";
import { type Pattern, patternOf } from "./pattern.js";

export { escapePattern } from "./java-cursor.js";
export type { Match } from "./match.js";
export type { Pattern } from "./pattern.js";
export { replacer } from "./replacement.js";

/** A pattern in Java's syntax. `ignoreCase` covers every script. Throws a SettingError. */
export function compilePattern(source: string, { ignoreCase = false }: { ignoreCase?: boolean } = {}): Pattern {
  return patternOf(parseJava(source, ignoreCase));
}

/** A JavaScript literal. Acting on the flag g is left to the caller. Throws a SettingError. */
export function compileLiteral(source: string, flags: string): Pattern {
  return patternOf(parseLiteral(source, flags));
}
