import { viewOf } from "../../../engine/batches/memory.js";

const CR = 0x0d;
const QUOTE = 0x22;
const AMPERSAND = 0x26;
const APOSTROPHE = 0x27;
const SLASH = 0x2f;
const ZERO = 0x30;
const LESS_THAN = 0x3c;
const GREATER_THAN = 0x3e;
const A = 0x41;
const UNDERSCORE = 0x5f;
const X = 0x78;

/** Up to eight characters of markup, as the two words and masks that match it in two steps. */
export interface Token {
  readonly length: number;
  readonly first: number;
  readonly firstMask: number;
  readonly second: number;
  readonly secondMask: number;
}

export function token(text: string): Token {
  const words = Buffer.concat([Buffer.from(text)], 8);
  const masks = Buffer.alloc(8).fill(0xff, 0, text.length);
  return {
    length: text.length,
    first: words.readInt32LE(0),
    firstMask: masks.readInt32LE(0),
    second: words.readInt32LE(4),
    secondMask: masks.readInt32LE(4),
  };
}

const RUN_START = token("<t>");
const SPACED_RUN_START = ["<t xml:s", 'pace="pr', 'eserve">'].map(token);
const RUN_END = token("</t>");

/**
 * Steps through the plainest spelling of XML in one block. Each step gives the place after what it read, or -1 if
 * that is not there, and passes a -1 on. Tokens are not seen in the last few bytes.
 */
export class PlainMarkup {
  readonly view: DataView;
  /** The value of the last `digits` or `letters`. */
  number = 0;
  /** Where the text of the last `run` lies. */
  runStart = 0;
  runEnd = 0;
  private readonly length: number;

  constructor(readonly bytes: Buffer) {
    this.view = viewOf(bytes);
    this.length = bytes.length;
  }

  after(at: number, { length, first, firstMask, second, secondMask }: Token): number {
    if (at < 0 || at + 8 > this.length || (this.view.getInt32(at, true) & firstMask) !== first) return -1;
    return (this.view.getInt32(at + 4, true) & secondMask) === second ? at + length : -1;
  }

  digits(start: number): number {
    if (start < 0) return -1;
    const { bytes, length } = this;
    let at = start;
    let number = 0;
    for (let digit; at < length && (digit = bytes[at] - ZERO) >= 0 && digit <= 9; at++) number = number * 10 + digit;
    this.number = number;
    return at > start ? at : -1;
  }

  /** A column's letters, where A is 1. */
  letters(start: number): number {
    if (start < 0) return -1;
    const { bytes, length } = this;
    let at = start;
    let number = 0;
    for (let letter; at < length && (letter = bytes[at] - A) >= 0 && letter < 26; at++)
      number = number * 26 + letter + 1;
    this.number = number;
    return at > start ? at : -1;
  }

  /** Text that stands for itself: no entity, no `_xHHHH_` and no CR. */
  text(start: number): number {
    const { bytes, length } = this;
    for (let at = start; at >= 0 && at < length; at++) {
      const byte = bytes[at];
      if (byte === LESS_THAN) return at;
      if (byte === AMPERSAND || byte === CR || (byte === UNDERSCORE && bytes[at + 1] === X)) break;
    }
    return -1;
  }

  /** Any text. */
  content(start: number): number {
    return start < 0 ? -1 : this.bytes.indexOf(LESS_THAN, start);
  }

  /** A whole `<t>` element. */
  run(at: number): number {
    let start = this.after(at, RUN_START);
    if (start < 0) {
      start = at;
      for (const piece of SPACED_RUN_START) start = this.after(start, piece);
    }
    this.runStart = start;
    this.runEnd = this.text(start);
    return this.after(this.runEnd, RUN_END);
  }

  /** The remaining attributes of a tag, and its end. */
  restOfTag(start: number): number {
    const { bytes, length } = this;
    for (let at = start, quoted = false; at >= 0 && at < length; at++) {
      const byte = bytes[at];
      if (byte > GREATER_THAN) continue;
      if (byte === QUOTE) quoted = !quoted;
      else if (byte === GREATER_THAN && !quoted) return at + 1;
      else if (byte === LESS_THAN || byte === APOSTROPHE) break;
    }
    return -1;
  }

  /** Whether the tag that ends before `at` closes itself. */
  isEmptyTag(at: number): boolean {
    return at > 1 && this.bytes[at - 2] === SLASH;
  }
}
