// Parses the syntax of java.util.regex.

import { lineEnd, lineEnds, lineStart, wordEdge } from "./java-anchors.js";
import { ANY, complement, range, VERTICAL_SPACE } from "./java-classes.js";
import { Cursor, type Flags } from "./java-cursor.js";
import { translate } from "./java-translation.js";
import { canBeEmpty, type Syntax, TEXT_END, TEXT_START, type Tree } from "./tree.js";

const FLAG_NAMES = new Map<string, readonly (keyof Flags)[]>([
  ["i", ["ignoreCase"]],
  ["u", ["unicodeCase"]],
  ["U", ["unicodeClasses", "unicodeCase"]],
  ["m", ["multiline"]],
  ["d", ["unixLines"]],
  ["s", ["dotAll"]],
  ["x", ["comments"]],
]);

const NOTHING: Tree = { kind: "sequence", parts: [] };
const character = (source: string): Tree => ({ kind: "character", source });
const LINE_BREAK: Tree = {
  kind: "choice",
  parts: [{ kind: "sequence", parts: [character("[\\r]"), character("[\\n]")] }, character(VERTICAL_SPACE)],
};

/** Such as `.*` or `[^,]+`. */
function isWildcard(tree: Tree | undefined): boolean {
  if (tree?.kind !== "repeat" || tree.max !== Infinity || tree.body.kind !== "character") return false;
  return tree.body.source === ANY || tree.body.source.startsWith("[^");
}

/** `ignoreCase` is the flags i and u. Throws a SettingError. */
export function parseJava(written: string, ignoreCase: boolean): Syntax {
  const off = { unicodeClasses: false, multiline: false, unixLines: false, dotAll: false, comments: false };
  return new Parser(written, new Cursor(written, { ...off, ignoreCase, unicodeCase: ignoreCase })).pattern();
}

class Parser {
  private groupCount = 0;
  private readonly closedGroups = new Set<number>();
  private readonly names = new Map<string, number>();
  private heedsCase = false;
  private referenceIgnoresCase = false;

  constructor(
    private readonly written: string,
    private readonly cursor: Cursor,
  ) {}

  pattern(): Syntax {
    const { cursor, written, names } = this;
    const tree = this.choice();
    if (cursor.peek(/\)/y)) cursor.refuse("a ) closes nothing; write \\) for the character");
    // A backreference can only ignore case through the flag i, which covers the whole RegExp.
    if (this.referenceIgnoresCase && this.heedsCase) {
      cursor.refuse("a backreference can ignore case only if the whole pattern does");
    }
    const flags = this.referenceIgnoresCase ? "iu" : "u";
    const syntaxOf = (part: Tree): Syntax => {
      return { written, tree: part, names, flags, ...translate(part, (reason) => cursor.refuse(reason)) };
    };
    const whole = syntaxOf(tree);
    if (tree.kind !== "sequence" || !isWildcard(tree.parts[0])) return whole;
    const parts = tree.parts.slice(1, isWildcard(tree.parts.at(-1)) ? -1 : undefined);
    return { ...whole, core: syntaxOf({ kind: "sequence", parts }) };
  }

  private choice(): Tree {
    const parts = [this.sequence()];
    while (this.cursor.take(/\|/y)) parts.push(this.sequence());
    return parts.length === 1 ? parts[0] : { kind: "choice", parts };
  }

  private sequence(): Tree {
    const parts: Tree[] = [];
    while (!this.cursor.peek(/[|)]|$/y)) {
      const flags = this.cursor.take(/\(\?([a-zA-Z-]+)\)/y);
      if (flags) this.setFlags(flags[1]);
      else parts.push(this.repeated(this.atom()));
    }
    return parts.length === 1 ? parts[0] : { kind: "sequence", parts };
  }

  private setFlags(letters: string): void {
    const { cursor } = this;
    let on = true;
    for (const letter of letters) {
      if (letter === "-" && on) on = false;
      else {
        const names = FLAG_NAMES.get(letter) ?? cursor.refuse(`"${letter}" is not one of the flags idmsuxU`);
        for (const name of names) cursor.flags = { ...cursor.flags, [name]: on };
      }
    }
  }

  private repeated(body: Tree): Tree {
    const quantifier = this.cursor.take(/[?*+]|\{(\d{1,9})(?:,(\d{0,9}))?\}/y);
    if (!quantifier) return body;
    const [sign, least, most = least] = quantifier as (string | undefined)[];
    const min = least === undefined ? Number(sign === "+") : Number(least);
    const max = sign === "?" ? 1 : most ? Number(most) : Infinity;
    if (max < min) this.cursor.refuse(`${sign} runs backwards`);
    const manner = this.cursor.take(/[?+]/y)?.[0];
    const greedy = manner !== "?";
    // JavaScript's ? passes over a body that matches nothing, and Java's does not.
    const repeat: Tree =
      min === 0 && max === 1 && canBeEmpty(body)
        ? { kind: "choice", parts: greedy ? [body, NOTHING] : [NOTHING, body] }
        : { kind: "repeat", body, min, max, greedy };
    return manner === "+" ? { kind: "atomic", body: repeat } : repeat;
  }

  private atom(): Tree {
    const { cursor } = this;
    if (cursor.take(/\(/y)) return cursor.nested(() => this.bracketed());
    const stray = cursor.take(/[?*+{]/y)?.[0];
    if (stray) cursor.refuse(`a ${stray} does not repeat anything; write \\${stray} for the character`);
    const special = this.symbol() ?? this.reference();
    if (special) return special;
    this.heedsCase ||= !cursor.flags.ignoreCase;
    const set = cursor.takeClass();
    if (set !== undefined) return character(set);
    const code = cursor.takeCharacter();
    return { kind: "character", source: range(code, code, cursor.flags), literal: String.fromCodePoint(code) };
  }

  private symbol(): Tree | undefined {
    const { flags } = this.cursor;
    const symbol = this.cursor.take(/[.^$]|\\[AzZbBR]/y)?.[0];
    switch (symbol) {
      case ".":
        return character(flags.dotAll ? ANY : complement(lineEnds(flags)));
      case "^":
        return lineStart(flags);
      case "$":
        return lineEnd(flags);
      case "\\A":
        return TEXT_START;
      case "\\z":
        return TEXT_END;
      case "\\Z":
        return lineEnd({ ...flags, multiline: false });
      case "\\b":
      case "\\B":
        return wordEdge(symbol === "\\B", flags.unicodeClasses);
      case "\\R":
        return LINE_BREAK;
      default:
        return undefined;
    }
  }

  private reference(): Tree | undefined {
    const { cursor } = this;
    const found = cursor.take(/\\(?:([1-9])|k<(\w+)>)/y);
    if (!found) return undefined;
    let index = this.names.get(found[2]) ?? Number(found[1]);
    // Further digits belong to the number only as long as there is such a group.
    for (let digit; found[1] && (digit = cursor.peek(/\d/y)) && Number(index + digit[0]) <= this.groupCount;) {
      index = Number(index + cursor.take(/\d/y)![0]);
    }
    if (!this.closedGroups.has(index)) cursor.refuse(`${found[0]} does not refer to a group that ends before it`);
    this.referenceIgnoresCase ||= cursor.flags.ignoreCase;
    this.heedsCase ||= !cursor.flags.ignoreCase;
    return { kind: "reference", index };
  }

  /** What follows an opening parenthesis. */
  private bracketed(): Tree {
    const { cursor } = this;
    const look = cursor.take(/\?(<?)([=!])/y);
    if (look) return { kind: "look", behind: look[1] === "<", negated: look[2] === "!", body: this.body() };
    if (cursor.take(/\?>/y)) return { kind: "atomic", body: this.body() };
    const flags = cursor.take(/\?([a-zA-Z-]*):/y);
    if (flags) {
      this.setFlags(flags[1]);
      return this.body();
    }
    const name = cursor.take(/\?<([a-zA-Z_]\w*)>/y)?.[1];
    if (name === undefined && cursor.peek(/\?/y)) cursor.refuse("(? opens no known group; a named one is (?<name>…)");
    const index = ++this.groupCount;
    if (name !== undefined) {
      if (this.names.has(name)) cursor.refuse(`two groups are named ${name}`);
      this.names.set(name, index);
    }
    const body = this.body();
    this.closedGroups.add(index);
    return { kind: "group", index, body };
  }

  private body(): Tree {
    const body = this.choice();
    return this.cursor.take(/\)/y) ? body : this.cursor.refuse("a ( is not closed; write \\( for the character");
  }
}
