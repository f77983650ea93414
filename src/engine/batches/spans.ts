import { allocate, copyWords, release, viewOf } from "./memory.js";
import { type Delimited, ODD_TEXT, SLACK } from "./batch.js";
import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";

/** The rows of a batch that are still in play, in order. */
export type Rows = Int32Array;

/** One text for each row: from `spans[first + row * stride]` to the entry after it. SLACK bytes follow the last. */
export interface Spans {
  readonly bytes: Buffer;
  readonly view: DataView;
  readonly spans: Int32Array;
  readonly first: number;
  readonly stride: number;
  /** Only for a column of a batch, whose place there is half of `first`. */
  readonly delimited?: Delimited;
}

/** Whether it is known that none of the texts is odd. */
export function isOrdinary({ delimited, first }: Spans): boolean {
  return delimited !== undefined && (delimited.quirks[first / 2] & ODD_TEXT) === 0;
}

/** The bits of a little-endian word that its first `count` bytes fill, for a count below four. */
export function tailMask(count: number): number {
  return ~(-1 << (count << 3));
}

/** The bit that is set in each byte of a character outside ASCII. */
export const HIGH_BITS = 0x80808080 | 0;

/** How many of a word's bytes have their high bit set. */
export function highBitsIn(word: number): number {
  return Math.imul((word & HIGH_BITS) >>> 7, 0x01010101) >>> 24;
}

export function allRows(count: number): Rows {
  const rows = new Int32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

/** The rows, a few at a time, so that what several loops need of them stays in a core's cache. */
export function slicesOf(rows: Rows, size: number): Rows[] {
  const slices: Rows[] = [];
  for (let start = 0; start < rows.length; start += size) slices.push(rows.subarray(start, start + size));
  return slices;
}

/** Copies sixteen bytes at a time, so it may read and write that many too many. Gives the end of the copy. */
export function copyBytes(from: DataView, start: number, end: number, to: DataView, at: number): number {
  const shift = (at - start) | 0;
  let position = start | 0;
  do {
    const low = from.getFloat64(position, true);
    const high = from.getFloat64((position + 8) | 0, true);
    // Only a NaN may lose bits on its way through a double.
    if (Number.isNaN(low) || Number.isNaN(high)) copyWords(from, position, position + 16, to, position + shift);
    else {
      to.setFloat64((position + shift) | 0, low, true);
      to.setFloat64((position + shift + 8) | 0, high, true);
    }
  } while ((position = (position + 16) | 0) < end);
  return (end + shift) | 0;
}

/** Up to this length a loop writes ASCII sooner than a call into Node does. */
const SHORT_TEXT = 48;

// V8 throws away code that took a field for constant, so a sink changes its fields from the start.
const NO_BYTES = Buffer.alloc(0);
const NO_VIEW = viewOf(NO_BYTES);

/** Bytes that grow at the end. Growing replaces `bytes` and `view`. */
export class ByteSink {
  bytes: Buffer = NO_BYTES;
  view = NO_VIEW;
  length = 0;
  /** The length up to which no growth is needed. */
  room = 0;

  constructor(size = 0) {
    this.use(Buffer.from(allocate(size + SLACK)));
  }

  reserve(count: number): void {
    if (this.length + count > this.room) this.grow(this.length + count);
  }

  append(from: DataView, start: number, end: number): void {
    this.reserve(end - start);
    this.length = copyBytes(from, start, end, this.view, this.length);
  }

  write(text: string): void {
    const count = text.length;
    if (count <= SHORT_TEXT) {
      this.reserve(count * 3);
      const { bytes, length } = this;
      let index = 0;
      for (let unit; index < count && (unit = text.charCodeAt(index)) < 0x80; index++) bytes[length + index] = unit;
      if (index === count) {
        this.length += count;
        return;
      }
    } else if (this.length + count * 3 > this.room) {
      this.reserve(Buffer.byteLength(text));
    }
    this.length += this.bytes.write(text, this.length);
  }

  /** The texts in this sink that `spans` marks, two entries for each row. */
  marked(spans: Int32Array): Spans {
    return { bytes: this.bytes, view: this.view, spans, first: 0, stride: 2, delimited: undefined };
  }

  private grow(needed: number): void {
    if (needed + SLACK > LIMITS.batchOutputBytes) {
      throw new InputError(`A few records grow past the limit of ${LIMITS.batchOutputBytes >> 20} MB of output.`);
    }
    const grown = Buffer.from(allocate(needed + SLACK));
    this.bytes.copy(grown, 0, 0, this.length);
    release(this.bytes);
    this.use(grown);
  }

  private use(bytes: Buffer): void {
    this.bytes = bytes;
    this.view = viewOf(bytes);
    this.room = bytes.length - SLACK;
  }
}
