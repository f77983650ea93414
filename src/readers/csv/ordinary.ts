import { CR, FORM_FEED, LF, SPACE } from "../text/line-ends.js";
import type { Dialect } from "./dialect.js";
import { nextStop, wordOf } from "./stops.js";
import { unquote } from "./unquoting.js";

const NO_BYTE = 256;

/**
 * The short way for nearly every record: it has the right number of fields, each without quotes or properly
 * within them. It declines any other, which the Scanner then takes from its start, and so it decides nothing itself.
 */
export class OrdinaryRecords {
  /** The lines of the record last taken. */
  lines = 1;
  private readonly delimiter: number;
  private readonly quote: number;
  private readonly comment: number;
  private readonly padding: number;
  /** For each field of this record with doubled quotes: its place in `spans`, and where the first of them is. */
  private readonly doubled: Int32Array;

  private constructor(
    private readonly dialect: Dialect,
    private readonly width: number,
  ) {
    this.delimiter = dialect.delimiter[0];
    this.quote = dialect.quote?.[0] ?? NO_BYTE;
    this.comment = dialect.comment?.[0] ?? NO_BYTE;
    this.padding = dialect.trim ? SPACE : NO_BYTE;
    this.doubled = new Int32Array(width * 2);
  }

  /** Nothing for a dialect with longer marks or more of them. */
  static of(dialect: Dialect, width: number): OrdinaryRecords | undefined {
    const { delimiter, quote, escape, lineEnds } = dialect;
    const hasByteMarks = delimiter.length === 1 && delimiter[0] !== SPACE && (quote?.length ?? 1) === 1;
    return hasByteMarks && !escape && !lineEnds.mark ? new OrdinaryRecords(dialect, width) : undefined;
  }

  /** Writes the record's spans from `place` on and gives the start of the next, or -1. At `end` must be a LF. */
  take(bytes: Uint8Array, view: DataView, at: number, end: number, spans: Int32Array, place: number): number {
    const { delimiter, quote, padding, doubled } = this;
    const delimiterWord = wordOf(delimiter);
    const quoteWord = wordOf(quote);
    const lastPlace = place + this.width * 2;
    let doubledCount = 0;
    let filled = 0;
    let lines = 1;
    let byte = bytes[at];
    if (byte === FORM_FEED || byte === this.comment || (byte === SPACE && this.width === 1)) return -1;
    for (; ; byte = bytes[++at]) {
      while (byte === padding) byte = bytes[++at];
      let from = at;
      let to: number;
      if (byte === quote) {
        for (to = ++from; ; to++) {
          to = nextStop(view, to, quoteWord);
          byte = bytes[to];
          if (byte === quote) {
            if (bytes[to + 1] !== quote) break;
            if (place === lastPlace) return -1;
            if (doubledCount === 0 || doubled[doubledCount - 2] !== place) {
              doubled[doubledCount++] = place;
              doubled[doubledCount++] = to;
            }
            to++;
          } else if (to >= end) return -1;
          else if (byte === CR || (byte === LF && bytes[to - 1] !== CR)) lines++;
        }
        at = to + 1;
      } else {
        at = to = nextStop(view, at, delimiterWord);
        while (to > from && bytes[to - 1] === padding) to--;
      }
      if (place < lastPlace) {
        spans[place++] = from;
        spans[place++] = to;
        filled |= to - from;
      } else if (to > from) return -1;
      byte = bytes[at];
      if (byte !== delimiter) break;
    }
    if ((byte !== LF && byte !== CR) || at >= end || place < lastPlace || filled === 0) return -1;
    while (doubledCount > 0) {
      const first = doubled[--doubledCount];
      const field = doubled[--doubledCount];
      spans[field + 1] = unquote(this.dialect, bytes, first, spans[field + 1], true);
    }
    this.lines = lines;
    return byte === CR && at + 1 < end && bytes[at + 1] === LF ? at + 2 : at + 1;
  }
}
