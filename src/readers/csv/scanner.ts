// Cuts bytes into records and fields. It is the one part of a run that threads cannot share, because stray quotes
// are legal and so only reading from the top tells where a record ends.
//
// - One pass writes each field's start and end straight into the batch. Nothing is allocated for a record.
// - Text is passed four bytes at a time, by arithmetic that flags the bytes that may matter: the delimiter outside
//   quotes, the quote inside them, and all up to CR. A dialect with more marks asks a table for each byte instead.
// - A line feed is put after the last byte for the time of the scan, so that those loops need no bounds check.
// - `scan` changes no byte. Fields with doubled quotes or escapes are noted, and rewritten only when the record has
//   proved sound, since any other needs its raw text.
// - A record that touches the end of the bytes is "unfinished", and is scanned again from its start with more.
// - A line end inside quotes is on trial until the record ends. As soon as the record cannot be sound, it is cut back
//   to that line end. So a stray quote costs one line, and the search for its partner ends at the next lone quote.
import { viewOf } from "../../engine/batches/memory.js";
import { LIMITS } from "../../values/limits.js";
import { CR, FORM_FEED, holdsAt, isBlank, isLineBreak, LF, SPACE } from "../text/line-ends.js";
import type { Dialect } from "./dialect.js";
import { escapedLength, unquote } from "./unquoting.js";

export type Verdict = "sound" | "blank" | "comment" | "unfinished" | "ragged" | "unclosed";

export interface Shape {
  /** Fields after this many must be empty. */
  readonly width: number;
  /** The fewest fields that a record may have, and that one with a line end in quotes may have. */
  readonly least: number;
  readonly leastSpanning: number;
}

const NO_BYTE = 256;

export class Scanner {
  /** Of the record last scanned: its fields, where its text ends, where the next starts, and how many lines later. */
  fields = 0;
  textEnd = 0;
  next = 0;
  lines = 0;

  private readonly view: DataView;
  private readonly displaced: number;
  /** For dialects that the arithmetic does not cover: 1 for each byte that may open a mark. */
  private readonly stops: Uint8Array | undefined;
  /** The fields to rewrite, each as twice its position, plus one if it is quoted. */
  private readonly pending: number[] = [];
  private pendingCount = 0;
  /** The first line end inside quotes, or -1, and the lines up to there. */
  private trialEnd = -1;
  private trialLines = 0;
  /** The last line end inside quotes. */
  private spannedAt = -1;
  /** Whether the field needs rewriting, and where the last text that was escaped ends. */
  private isEscaped = false;
  private literalEnd = 0;

  /** The byte at `end` is borrowed until `finish`. `last` says that no more bytes will follow. */
  constructor(
    private readonly dialect: Dialect,
    private readonly shape: Shape,
    private readonly bytes: Buffer,
    private readonly end: number,
    private readonly last: boolean,
  ) {
    this.view = viewOf(bytes);
    this.displaced = bytes[end];
    bytes[end] = LF;
    const { delimiter, quote, escape, lineEnds } = dialect;
    if (escape === undefined && lineEnds.mark === undefined) return;
    this.stops = new Uint8Array(256).fill(1, 0, CR + 1);
    for (const mark of [delimiter, quote, escape, lineEnds.mark]) if (mark) this.stops[mark[0]] = 1;
  }

  finish(): void {
    this.bytes[this.end] = this.displaced;
  }

  /** Scans the record at `start`, which is before the end, into `spans` from `place` on. */
  scan(start: number, spans: Int32Array, place: number): Verdict {
    const { bytes, end } = this;
    const { delimiter, quote, comment, trim, lineEnds } = this.dialect;
    const { width } = this.shape;
    const delimiterByte = delimiter[0];
    const delimiterWord = Math.imul(delimiterByte, 0x01010101);
    const quoteByte = quote === undefined ? NO_BYTE : quote[0];
    const isPlain = this.stops === undefined && delimiter.length === 1;
    let at = start;
    let fields = 0;
    /** The fields up to the last that is not empty. */
    let filled = 0;
    let isQuoted: boolean;
    this.lines = this.pendingCount = 0;
    this.trialEnd = this.spannedAt = -1;
    while (bytes[at] === FORM_FEED && delimiterByte !== FORM_FEED) at++;
    if (comment !== undefined && holdsAt(bytes, at, end, comment)) return this.comment(at);
    if (lineEnds.mark !== undefined && isLineBreak(bytes[at])) return this.endAt(at) ? "blank" : "unfinished";

    for (; ; at += delimiter.length) {
      while (bytes[at] === SPACE && trim && !this.endsField(at)) at++;
      let from = at;
      let to = at;
      let isClosed = false;
      this.isEscaped = false;
      isQuoted = bytes[at] === quoteByte && quote !== undefined && (quote.length === 1 || this.holds(at, quote));
      if (isQuoted && quote !== undefined) {
        to = this.closingQuote(at + quote.length, quote);
        if (to >= end && !this.last && end - start <= LIMITS.recordBytes) return "unfinished";
        if (to >= end) return this.unclosed();
        at = to + quote.length;
        while (bytes[at] === SPACE && trim && !this.endsField(at)) at++;
        isClosed = (isPlain && bytes[at] === delimiterByte) || this.endsField(at);
        if (isClosed) from += quote.length;
        else this.isEscaped = true;
      }
      if (!isClosed) {
        at = this.nextStop(at, delimiterWord);
        if (!isPlain || (bytes[at] !== delimiterByte && bytes[at] !== LF)) at = this.fieldEnd(at, delimiterWord);
        // A field that started on an earlier line and has text after its quote did not close properly.
        if (isQuoted && this.spannedAt > from) {
          return at < end || this.last || end - start > LIMITS.recordBytes ? this.unclosed() : "unfinished";
        }
        to = at;
        while (to > from && bytes[to - 1] === SPACE && trim && !this.isLiteral(to - 1)) to--;
      }
      if (fields < width) {
        spans[place + fields * 2] = from;
        spans[place + fields * 2 + 1] = to;
        if (this.isEscaped) this.pending[this.pendingCount++] = fields * 2 + Number(isQuoted);
      } else if (to > from && this.trialEnd >= 0 && at < end) {
        return this.unclosed();
      }
      fields++;
      if (to > from) filled = fields;
      if (isPlain ? bytes[at] !== delimiterByte : this.endsRecord(at)) break;
    }

    const isOnTrial = this.trialEnd >= 0;
    if (isOnTrial && at - start > LIMITS.recordBytes) return this.unclosed();
    if (!this.endAt(at)) return "unfinished";
    this.fields = fields;
    if (isOnTrial) return filled > width || fields < this.shape.leastSpanning ? this.unclosed() : "sound";
    if (filled === 0) return fields === 1 && width === 1 && isQuoted ? "sound" : "blank";
    if (fields === 1 && isBlank(bytes, start, at)) return "blank";
    return filled > width || fields < this.shape.least ? "ragged" : "sound";
  }

  /** Undoes the quoting of the sound record just scanned. `bytes` are the scanner's, or a copy that `spans` fit. */
  settle(bytes: Uint8Array, spans: Int32Array, place: number): void {
    for (let index = 0; index < this.pendingCount; index++) {
      const at = place + (this.pending[index] & ~1);
      spans[at + 1] = unquote(this.dialect, bytes, spans[at], spans[at + 1], (this.pending[index] & 1) === 1);
    }
  }

  /** The next byte that is the one in `word`, or no greater than CR, or else opens a mark. */
  private nextStop(at: number, word: number): number {
    const { stops, view } = this;
    if (stops !== undefined) {
      while (stops[this.bytes[at]] === 0) at++;
      return at;
    }
    for (; ; at += 4) {
      const four = view.getInt32(at, true);
      const other = four ^ word;
      const flags = (((other - 0x01010101) & ~other) | ((four - 0x0e0e0e0e) & ~four)) & 0x80808080;
      if (flags !== 0) return at + ((31 - Math.clz32(flags & -flags)) >> 3);
    }
  }

  /** Where the quote that closes a field is, or the end if there is none. */
  private closingQuote(at: number, quote: Uint8Array): number {
    const { bytes, end } = this;
    const word = Math.imul(quote[0], 0x01010101);
    while ((at = this.nextStop(at, word)) < end) {
      if (bytes[at] === quote[0] && (quote.length === 1 || this.holds(at, quote))) {
        if (bytes[at + quote.length] !== quote[0] || !this.holds(at + quote.length, quote)) return at;
        this.isEscaped = true;
        at += quote.length * 2;
      } else {
        if (this.endsRecord(at)) {
          if (this.trialEnd < 0) [this.trialEnd, this.trialLines] = [at, this.lines];
          this.spannedAt = at;
        }
        at = this.pastText(at);
      }
    }
    return end;
  }

  private fieldEnd(at: number, delimiterWord: number): number {
    while (!this.endsField(at)) at = this.nextStop(this.pastText(at), delimiterWord);
    return at;
  }

  /** Steps over a stop that is part of a field's text: an escape and what follows it, a line end, or one byte. */
  private pastText(at: number): number {
    const { bytes, end, dialect } = this;
    const literal = dialect.escape === undefined ? 0 : escapedLength(dialect, bytes, at, end);
    const from = literal > 0 ? at + (dialect.escape?.length ?? 0) : at;
    const nextLine = dialect.lineEnds.past(bytes, from, end);
    if (nextLine > from) this.lines++;
    if (literal === 0) return Math.max(nextLine, at + 1);
    this.isEscaped = true;
    return (this.literalEnd = from + literal);
  }

  private isLiteral(at: number): boolean {
    return this.isEscaped && at + 1 === this.literalEnd;
  }

  private endsField(at: number): boolean {
    return this.endsRecord(at) || this.holds(at, this.dialect.delimiter);
  }

  private endsRecord(at: number): boolean {
    const { bytes, end } = this;
    const { lineEnds } = this.dialect;
    if (lineEnds.mark === undefined) return isLineBreak(bytes[at]);
    // The last record may have a line break instead of the mark.
    return at >= end || this.holds(at, lineEnds.mark) || (this.last && lineEnds.past(bytes, at, end) === end);
  }

  private holds(at: number, mark: Uint8Array): boolean {
    return holdsAt(this.bytes, at, this.end, mark);
  }

  /** Ends the record at a line end, unless bytes to come may change where that is. */
  private endAt(at: number): boolean {
    const { lineEnds } = this.dialect;
    this.textEnd = at;
    this.next = lineEnds.past(this.bytes, at, this.end);
    this.lines++;
    return this.last || (lineEnds.mark === undefined ? at : this.next) < this.end;
  }

  private comment(at: number): Verdict {
    while (at < this.end && this.dialect.lineEnds.past(this.bytes, at, this.end) === at) at++;
    return this.endAt(at) ? "comment" : "unfinished";
  }

  /** Cuts the record back to the first line end inside its quotes. */
  private unclosed(): Verdict {
    if (this.trialEnd >= 0) this.lines = this.trialLines;
    return this.endAt(this.trialEnd >= 0 ? this.trialEnd : this.end) ? "unclosed" : "unfinished";
  }
}
