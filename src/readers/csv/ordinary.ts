import { type Delimited, ODD_TEXT, opensPlainly, SET_OFF } from "../../engine/batches/batch.js";
import { viewOf } from "../../engine/batches/memory.js";
import { CR, FORM_FEED, LF, SPACE } from "../text/line-ends.js";
import type { Dialect } from "./dialect.js";
import { Marks } from "./marks.js";

const NO_BYTE = 256;
const USUAL_QUOTE = 0x22;
const MOST_DOUBLED = 4096;

/**
 * The short way for nearly every record: it has the right number of fields, each without quotes or properly
 * within them, and no escape. It declines any other, which the Scanner then takes from its start, and so it decides nothing itself.
 */
export class OrdinaryRecords {
  /** The lines of the record last taken. */
  lines = 1;
  /** Of the block's records so far. */
  private quirks = new Uint8Array(0);
  private readonly delimiter: number;
  private readonly quote: number;
  private readonly comment: number;
  private readonly padding: number;
  private readonly marks: Marks;
  /** By a text's first byte, its quirk. A mark there is the end of an empty text, or else counted with the others. */
  private readonly openings: Uint8Array;
  /** For each doubled quote of this record: the place in `spans` of its field, and where its second half is. */
  private readonly doubled = new Int32Array(MOST_DOUBLED * 2);
  private bytes: Buffer = Buffer.alloc(0);
  private view = viewOf(this.bytes);
  private end = 0;
  /** Where the next escape may be, or else the end. */
  private escapeAt = 0;
  private readonly escape: number | undefined;

  private constructor(
    dialect: Dialect,
    private readonly width: number,
  ) {
    this.delimiter = dialect.delimiter[0];
    this.quote = dialect.quote?.[0] ?? NO_BYTE;
    this.escape = dialect.escape?.[0];
    this.comment = dialect.comment?.[0] ?? NO_BYTE;
    this.padding = dialect.trim ? SPACE : NO_BYTE;
    this.marks = new Marks(this.delimiter, dialect.quote?.[0] ?? USUAL_QUOTE);
    const marks = [this.delimiter, this.quote, CR, LF];
    this.openings = new Uint8Array(256).map((_, byte) => (opensPlainly(byte) || marks.includes(byte) ? 0 : ODD_TEXT));
  }

  /** Nothing for a dialect with long or unusual marks. */
  static of(dialect: Dialect, width: number): OrdinaryRecords | undefined {
    const { delimiter, quote = [USUAL_QUOTE], lineEnds } = dialect;
    const suits = delimiter.length + quote.length === 2 && delimiter[0] !== SPACE && Marks.suit(delimiter[0], quote[0]);
    return suits && !lineEnds.mark ? new OrdinaryRecords(dialect, width) : undefined;
  }

  /** Holds for a batch if all its sound records were taken here. */
  get delimited(): Delimited {
    return { delimiter: this.delimiter, quote: this.quote === NO_BYTE ? USUAL_QUOTE : this.quote, quirks: this.quirks };
  }

  /** Turns to the next block. At `end` must be a LF. */
  open(bytes: Buffer, start: number, end: number): void {
    this.bytes = bytes;
    this.view = viewOf(bytes);
    this.end = end;
    this.quirks = new Uint8Array(this.width);
    this.escapeAt = this.escape === undefined ? end : -1;
    this.marks.find(this.view, start, end);
  }

  /** Writes the spans of the record at `at` from `firstPlace` on, and gives the start of the next, or -1. */
  take(at: number, spans: Int32Array, firstPlace: number): number {
    const { bytes, end, delimiter, quote, padding, doubled, openings, quirks: columnQuirks } = this;
    const { bits } = this.marks;
    const lastPlace = (firstPlace + this.width * 2) | 0;
    let place = firstPlace | 0;
    let doubledCount = 0;
    let filled = 0;
    let byte = bytes[at];
    if (byte === FORM_FEED || byte === this.comment || (byte <= SPACE && this.width === 1)) return -1;
    if (this.escapeAt < at) this.findEscape(at);
    this.lines = 1;
    // The marks to come are the bits `left` of this word, and those after it. `| 0` saves a check for overflow.
    let word = at >> 5;
    let left = bits[word] & (-1 << (at & 31));
    for (; ; byte = bytes[(at = (at + 1) | 0)]) {
      let quirks = 0;
      for (; byte === padding; byte = bytes[++at]) quirks = SET_OFF;
      let from = at;
      let to = -1;
      // Those in the text, once its opening quote and the mark after the field have been passed.
      let marks = -1;
      if (byte === quote) {
        from++;
        marks--;
        for (let isInside = false; ;) {
          while (left === 0) left = bits[(word = (word + 1) | 0)];
          at = (word << 5) | (31 ^ Math.clz32(left & -left));
          left &= left - 1;
          byte = bytes[at];
          if (byte === quote) {
            if (isInside && bytes[at + 1] !== quote) break;
            if (isInside) {
              if (doubledCount === doubled.length) return -1;
              doubled[doubledCount++] = place;
              doubled[doubledCount++] = at + 1;
            }
            isInside = !isInside;
          } else if (byte <= CR) {
            if (at >= end) return -1;
            if (byte === CR || (byte === LF && bytes[at - 1] !== CR)) this.lines++;
          }
          marks++;
        }
        to = at;
        byte = bytes[from];
        quirks = bytes[to - 1] === SPACE ? SET_OFF | ODD_TEXT : SET_OFF;
      }
      quirks |= openings[byte];
      do {
        marks = (marks + 1) | 0;
        while (left === 0) left = bits[(word = (word + 1) | 0)];
        at = (word << 5) | (31 ^ Math.clz32(left & -left));
        left &= left - 1;
        byte = bytes[at];
      } while (byte !== delimiter && byte !== LF && byte !== CR);
      let last = (at - 1) | 0;
      for (; bytes[Math.max(last, 0)] === SPACE && last >= from; last--) {
        quirks |= padding === SPACE ? SET_OFF : ODD_TEXT;
        if (padding !== SPACE) break;
      }
      if (to < 0) to = (last + 1) | 0;
      else if (to !== last) return -1;
      if (place < lastPlace) {
        spans[place] = from;
        spans[(place + 1) | 0] = to;
        columnQuirks[(place - firstPlace) >> 1] |= quirks | (((0 - marks) >> 31) & ODD_TEXT);
        place = (place + 2) | 0;
        filled |= to - from;
      } else if (to > from) return -1;
      if (byte !== delimiter) break;
    }
    if (at >= this.escapeAt || place < lastPlace || filled === 0) return -1;
    if (doubledCount > 0) this.undouble(doubledCount, spans);
    return byte === CR && at + 1 < end && bytes[at + 1] === LF ? at + 2 : at + 1;
  }

  private findEscape(from: number): void {
    const found = this.bytes.indexOf(this.escape ?? LF, from);
    this.escapeAt = found < 0 ? this.end : Math.min(found, this.end);
  }

  /** Moves the text after each doubled quote up against its first half. */
  private undouble(count: number, spans: Int32Array): void {
    const { doubled, view, bytes } = this;
    for (let index = 0, to = -1; index < count; index += 2) {
      const place = doubled[index];
      const isLast = index + 2 === count || doubled[index + 2] !== place;
      const end = isLast ? spans[place + 1] : doubled[index + 3];
      let from = doubled[index + 1] + 1;
      if (to < 0) to = from - 1;
      for (; from + 4 <= end; from += 4, to += 4) view.setInt32(to, view.getInt32(from, true), true);
      while (from < end) bytes[to++] = bytes[from++];
      if (!isLast) continue;
      spans[place + 1] = to;
      to = -1;
    }
  }
}
