import { SettingError } from "../errors.js";

const LETTERS = "GyYMLwWDdFEuaHkKhmsSzZX";

/** A run of one pattern letter. */
export interface Field {
  readonly letter: string;
  readonly count: number;
}

/** A field, or text that stands for itself. */
export type Token = Field | string;

export function isNumeric(token: Token | undefined): boolean {
  if (typeof token !== "object") return false;
  return "ML".includes(token.letter) ? token.count <= 2 : !"GEazZX".includes(token.letter);
}

export function hasField(tokens: readonly Token[], letters: string): boolean {
  return tokens.some((token) => typeof token === "object" && letters.includes(token.letter));
}

export function patternFault(pattern: string, problem: string): SettingError {
  return new SettingError(`The date format "${pattern}" ${problem}`, pattern);
}

/** Cuts up a pattern in the syntax of Java's SimpleDateFormat. `hint` ends the message about an unknown letter. */
export function tokensOf(pattern: string, hint = ""): Token[] {
  const tokens: Token[] = [];
  let quoted = false;
  for (let at = 0; at < pattern.length; at++) {
    const character = pattern[at];
    if (character === "'" && pattern[at + 1] !== "'") quoted = !quoted;
    else if (quoted || !/[a-z]/i.test(character)) {
      if (character === "'") at++;
      tokens.push(typeof tokens.at(-1) === "string" ? (tokens.pop() as string) + character : character);
    } else if (LETTERS.includes(character)) {
      const start = at;
      while (pattern[at + 1] === character) at++;
      if (character === "X" && at - start >= 3) throw patternFault(pattern, "has more than three X in a row.");
      tokens.push({ letter: character, count: at - start + 1 });
    } else {
      const advice = hint || ` Put text between single quotes, as in '${character}'.`;
      throw patternFault(pattern, `has the letter ${character}, which stands for no part of a date.${advice}`);
    }
  }
  if (quoted) throw patternFault(pattern, "has a quote that is not closed.");
  if (!hasField(tokens, LETTERS))
    throw patternFault(pattern, "has no part of a date. Expected one such as dd/MM/yyyy.");
  return tokens;
}
