import { viewOf } from "../../engine/batches/memory.js";
import type { TextBlock } from "../text/blocks.js";
import { CR, LF, SPACE, TAB } from "../text/line-ends.js";

export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const COLON = 0x3a;
export const BACKSLASH = 0x5c;
export const OPEN_ARRAY = 0x5b;
export const CLOSE_ARRAY = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
export const MINUS = 0x2d;
const PLUS = 0x2b;
const POINT = 0x2e;
const ZERO = 0x30;
const LOWER_E = 0x65;
const LOWER_U = 0x75;

/** In place of a position: the text is not what it should be. `fault` says how. */
export const FAILED = -1;

const ESCAPES = Buffer.from('"\\/bfnrt');

/**
 * Finds the ends of JSON's tokens in a block. A zero byte, which no token holds, stands at the block's end for the time
 * being, so that no loop has to watch for it: a token that is cut off fails there.
 */
export class Tokens {
  bytes: Buffer = Buffer.alloc(0);
  view = viewOf(this.bytes);
  end = 0;
  /** The line that `skipSpace` has come to, and where it starts, which may be before the block does. */
  line = 0;
  lineStart = 0;
  /** Whether the last string had escapes. */
  escaped = false;
  fault = "";
  faultAt = 0;
  #hiddenByte = 0;

  enter({ bytes, start, end, line }: TextBlock): void {
    this.bytes = bytes;
    this.view = viewOf(bytes);
    this.end = end;
    this.line = line;
    this.lineStart += start;
    this.#hiddenByte = bytes[end];
    bytes[end] = 0;
  }

  /** The next block is to start with what is at `at`. */
  leave(block: TextBlock, at: number): void {
    this.bytes[this.end] = this.#hiddenByte;
    this.lineStart -= at;
    block.keep(at, this.line);
  }

  fail(at: number, fault: string): number {
    this.faultAt = at;
    this.fault = fault;
    return FAILED;
  }

  skipSpace(at: number): number {
    return this.bytes[at] > SPACE ? at : this.#spaceEnd(at);
  }

  #spaceEnd(at: number): number {
    const { bytes } = this;
    for (let byte; (byte = bytes[at]) <= SPACE; at++) {
      if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) {
        this.line++;
        this.lineStart = at + 1;
      } else if (byte !== SPACE && byte !== TAB && byte !== CR) break;
    }
    return at;
  }

  /** `at` is the opening quote, and the result is past the closing one. */
  stringEnd(at: number): number {
    const { bytes, view } = this;
    this.escaped = false;
    for (at++; ;) {
      // Four bytes at a time, up to the first that is a quote, a backslash or a control character.
      let stops;
      for (; ; at += 4) {
        const word = view.getInt32(at, true);
        stops = (((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101)) & ~word & 0x80808080;
        if (stops !== 0) break;
      }
      at += (31 - Math.clz32(stops & -stops)) >> 3;
      if (bytes[at] === QUOTE) return at + 1;
      if (bytes[at] !== BACKSLASH) return this.fail(at, "a string is not closed, or holds a control character");
      this.escaped = true;
      at = this.#escapeEnd(at + 1);
      if (at === FAILED) return FAILED;
    }
  }

  /** The text of the string between these positions, which include its quotes. */
  stringText(start: number, end: number): string {
    return JSON.parse(this.bytes.toString("utf8", start, end)) as string;
  }

  numberEnd(at: number): number {
    const { bytes } = this;
    if (bytes[at] === MINUS) at++;
    at = bytes[at] === ZERO ? at + 1 : this.#digitsEnd(at);
    if (at !== FAILED && bytes[at] === POINT) at = this.#digitsEnd(at + 1);
    if (at === FAILED || (bytes[at] | 0x20) !== LOWER_E) return at;
    return this.#digitsEnd(bytes[at + 1] === PLUS || bytes[at + 1] === MINUS ? at + 2 : at + 1);
  }

  wordEnd(at: number, word: string): number {
    for (let letter = 0; letter < word.length; letter++, at++) {
      if (this.bytes[at] !== word.charCodeAt(letter)) return this.fail(at, "a value is missing or misspelt");
    }
    return at;
  }

  #digitsEnd(start: number): number {
    let at = start;
    while (isDigit(this.bytes[at])) at++;
    return at > start ? at : this.fail(at, "a value is missing or misspelt");
  }

  #escapeEnd(at: number): number {
    const { bytes } = this;
    if (bytes[at] !== LOWER_U) return ESCAPES.includes(bytes[at]) ? at + 1 : this.fail(at, "an escape is unknown");
    for (let digit = at + 1; digit < at + 5; digit++) {
      const letter = bytes[digit] | 0x20;
      if (!isDigit(bytes[digit]) && (letter < 0x61 || letter > 0x66)) return this.fail(digit, "an escape is too short");
    }
    return at + 5;
  }
}

function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= ZERO + 9;
}
