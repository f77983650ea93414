// Reads the characters, escapes and classes of a Java pattern.

import { SettingError } from "../errors.js";
import { LIMITS } from "../limits.js";
import type { LineFlags } from "./java-anchors.js";
import { type ClassFlags, complement, intersection, namedClass, range, shorthandClass, union } from "./java-classes.js";

export interface Flags extends ClassFlags, LineFlags {
  readonly dotAll: boolean;
  /** Spaces, and what follows a #, are not part of the pattern. */
  readonly comments: boolean;
}

const CONTROLS: Readonly<Record<string, number>> = { t: 9, n: 10, f: 12, r: 13, a: 7, e: 27 };

/** The pattern that matches just this text. */
export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** Spells out what stands between `\Q` and `\E`. */
function withoutQuotations(source: string): string {
  return source.replace(/\\Q(.*?)(?:\\E|$)|\\./gs, (escape, quoted?: string) => {
    return quoted?.replace(/[\0-\x7f]/g, (character) => `\\x{${character.charCodeAt(0).toString(16)}}`) ?? escape;
  });
}

export class Cursor {
  private readonly text: string;
  private position = 0;
  private depth = 0;

  constructor(
    private readonly written: string,
    public flags: Flags,
  ) {
    this.text = withoutQuotations(written);
  }

  refuse(reason: string): never {
    throw new SettingError(`The pattern "${this.written}" cannot be used: ${reason}.`, this.written);
  }

  /** What `token`, which is sticky, matches at this point. */
  peek(token: RegExp): RegExpExecArray | null {
    if (this.flags.comments) this.takeAdjacent(/(?:[ \t-\r]|#.*)*/y);
    token.lastIndex = this.position;
    return token.exec(this.text);
  }

  take(token: RegExp): RegExpExecArray | null {
    const found = this.peek(token);
    this.position += found?.[0].length ?? 0;
    return found;
  }

  /** Like `take`, within a token, where spaces always count. */
  takeAdjacent(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.position;
    const found = token.exec(this.text);
    this.position += found?.[0].length ?? 0;
    return found;
  }

  /** Reads something in brackets. Flags set inside it end with it. */
  nested<Result>(read: () => Result): Result {
    if (++this.depth > LIMITS.expressionNesting) this.refuse(`it nests more than ${LIMITS.expressionNesting} deep`);
    const outer = this.flags;
    const result = read();
    this.flags = outer;
    this.depth--;
    return result;
  }

  /** A class in brackets, or an escape that stands for one, if that is what comes next. */
  takeClass(): string | undefined {
    if (this.take(/\[/y)) return this.nested(() => this.bracketedClass());
    const shorthand = this.take(/\\([dswhv])/iy);
    if (shorthand) return shorthandClass(shorthand[1], this.flags);
    const named = this.take(/\\(p)(?:\{([^}]*)\}|([A-Z]))/iy);
    if (!named) return undefined;
    const set = namedClass(named[2] ?? named[3], this.flags) ?? this.refuse(`${named[0]} is not a known class`);
    return named[1] === "P" ? complement(set) : set;
  }

  /** The code point of a character, plain or escaped. */
  takeCharacter(): number {
    const plain = this.take(/[^\\]/uy);
    if (plain) return plain[0].codePointAt(0)!;
    const pair = this.take(/\\u([dD][89abAB]\p{AHex}{2})\\u([dD][c-fC-F]\p{AHex}{2})/uy);
    if (pair) return String.fromCharCode(parseInt(pair[1], 16), parseInt(pair[2], 16)).codePointAt(0)!;
    const hex = this.take(/\\(?:x([\da-fA-F]{2})|x\{([\da-fA-F]+)\}|u([\da-fA-F]{4}))/y);
    if (hex) {
      const code = parseInt(hex[1] ?? hex[2] ?? hex[3], 16);
      return code <= 0x10ffff ? code : this.refuse(`${hex[0]} is not a character`);
    }
    const octal = this.take(/\\0([0-3][0-7]{2}|[0-7]{1,2})/y);
    if (octal) return parseInt(octal[1], 8);
    const control = this.take(/\\c([@-_?])/y);
    if (control) return control[1].charCodeAt(0) ^ 64;
    const [escape, letter] = this.take(/\\(.)/suy) ?? this.refuse("it ends too soon");
    if (!/[a-zA-Z\d]/.test(letter)) return letter.codePointAt(0)!;
    return CONTROLS[letter] ?? this.refuse(`${escape} is not supported at that place`);
  }

  private bracketedClass(): string {
    const posix = this.peek(/:(alpha|digit|alnum|upper|lower|space|blank|punct|print|graph|cntrl|xdigit|word):\]/y);
    if (posix) this.refuse(`write [${posix[0]} as \\p{${posix[1].replace(/^./, (first) => first.toUpperCase())}}`);
    const negated = this.takeAdjacent(/\^/y);
    let set = this.classMembers(true);
    while (this.take(/&&/y)) set = intersection(set, this.classMembers(false));
    this.take(/\]/y);
    return negated ? complement(set) : set;
  }

  /** Up to the next && or the closing bracket, which as the very first member is a character like any other. */
  private classMembers(opensClass: boolean): string {
    const members: string[] = [];
    while (!this.peek(opensClass && members.length === 0 ? /&&/y : /&&|\]/y)) {
      if (this.peek(/$/y)) this.refuse("a [ is not closed");
      members.push(this.takeClass() ?? this.takeRange());
    }
    return members.length > 0 ? union(members) : this.refuse("&& needs characters on both sides");
  }

  private takeRange(): string {
    const first = this.takeCharacter();
    const last = this.take(/-(?![[\]])/y) ? this.takeCharacter() : first;
    return last >= first ? range(first, last, this.flags) : this.refuse("a range in a class runs backwards");
  }
}
