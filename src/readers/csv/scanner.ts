// Cuts bytes into records and fields. It is the one part of a run that threads cannot share, because stray quotes
// are legal and so only reading from the top tells where a record ends.
//
// - One pass writes each field's start and end straight into the batch. Nothing is allocated for a record.
// - All the rules are here. ordinary.ts is a short cut past them for plain records, and must never disagree.
// - A line feed is put after the last byte for the time of the scan, so that the loops need no bounds check.
// - `scan` changes no byte. Fields with doubled quotes or escapes are noted, and rewritten only when the record has
//   proved sound, since any other needs its raw text.
// - A record that touches the end of the bytes is "unfinished", and is scanned again from its start with more.
// - A line end inside quotes is on trial until the record ends. As soon as the record cannot be sound, it is cut back
//   to that line end. So a stray quote costs one line, and the search for its partner ends at the next lone quote.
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

export class Scanner {
  /** Of the record last scanned: its fields, where its text ends, where the next starts, and how many lines later. */
  fields = 0;
  textEnd = 0;
  next = 0;
  lines = 0;

  private readonly displaced: number;
  /** 1 for each byte that may open a mark. */
  private readonly stops = new Uint8Array(256).fill(1, 0, CR + 1);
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
    this.displaced = bytes[end];
    bytes[end] = LF;
    const { delimiter, quote, escape, lineEnds } = dialect;
    for (const mark of [delimiter, quote, escape, lineEnds.mark]) if (mark) this.stops[mark[0]] = 1;
  }

  finish(): void {
    this.bytes[this.end] = this.displaced;
  }

  /** Scans the record at `start`, which is before the end, into `spans` from `place` on. */
  scan(start: number, spans: Int32Array, place: number): Verdict {
    const { bytes, end } = this;
    const { delimiter, quote, comment, lineEnds } = this.dialect;
    const { width, least, leastSpanning } = this.shape;
    let at = start;
    let fields = 0;
    /** The fields up to the last that is not empty. */
    let filled = 0;
    let isQuoted: boolean;
    this.lines = this.pendingCount = 0;
    this.trialEnd = this.spannedAt = this.literalEnd = -1;
    while (bytes[at] === FORM_FEED && delimiter[0] !== FORM_FEED) at++;
    if (comment !== undefined && this.holds(at, comment)) return this.comment(at);
    if (lineEnds.mark !== undefined && isLineBreak(bytes[at])) return this.endAt(at) ? "blank" : "unfinished";

    for (; ; at += delimiter.length) {
      let from = (at = this.pastSpaces(at));
      let to = -1;
      this.isEscaped = false;
      isQuoted = quote !== undefined && this.holds(at, quote);
      if (quote !== undefined && isQuoted) {
        const closing = this.closingQuote(at + quote.length, quote);
        if (closing >= end) return this.isSettled(start, end) ? this.unclosed() : "unfinished";
        at = this.pastSpaces(closing + quote.length);
        if (this.endsField(at)) {
          from += quote.length;
          to = closing;
        } else if (this.spannedAt > from) {
          // Text after the quote is fine within one line only. It may yet turn out to be the start of a long mark.
          return this.isSettled(start, this.fieldEnd(at)) ? this.unclosed() : "unfinished";
        } else {
          this.isEscaped = true;
        }
      }
      if (to < 0) to = this.beforeSpaces(from, (at = this.fieldEnd(at)));
      if (fields < width) {
        spans[place + fields * 2] = from;
        spans[place + fields * 2 + 1] = to;
        if (this.isEscaped) this.pending[this.pendingCount++] = fields * 2 + Number(isQuoted);
      }
      fields++;
      if (to > from) filled = fields;
      if (this.trialEnd >= 0 && (at - start > LIMITS.recordBytes || (filled > width && this.isSettled(start, at)))) {
        return this.unclosed();
      }
      if (this.endsRecord(at)) break;
    }

    if (!this.endAt(at)) return "unfinished";
    this.fields = fields;
    if (this.trialEnd >= 0) return fields < leastSpanning ? this.unclosed() : "sound";
    if (filled === 0) return fields === 1 && width === 1 && isQuoted ? "sound" : "blank";
    if (fields === 1 && isBlank(bytes, start, at)) return "blank";
    return filled > width || fields < least ? "ragged" : "sound";
  }

  /** Undoes the quoting of the sound record just scanned. `bytes` are the scanner's, or a copy that `spans` fit. */
  settle(bytes: Uint8Array, spans: Int32Array, place: number): void {
    for (let index = 0; index < this.pendingCount; index++) {
      const at = place + (this.pending[index] & ~1);
      spans[at + 1] = unquote(this.dialect, bytes, spans[at], spans[at + 1], (this.pending[index] & 1) === 1);
    }
  }

  /** The next byte that is no greater than CR, or may open a mark. */
  private nextStop(at: number): number {
    const { stops, bytes } = this;
    while (stops[bytes[at]] === 0) at++;
    return at;
  }

  /** Where the quote that closes a field is, or the end if there is none. */
  private closingQuote(at: number, quote: Uint8Array): number {
    const { end } = this;
    while ((at = this.nextStop(at)) < end) {
      if (this.holds(at, quote)) {
        if (!this.holds(at + quote.length, quote)) return at;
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

  private fieldEnd(at: number): number {
    while (!this.endsField((at = this.nextStop(at)))) at = this.pastText(at);
    return at;
  }

  private pastSpaces(at: number): number {
    while (this.bytes[at] === SPACE && this.dialect.trim && !this.endsField(at)) at++;
    return at;
  }

  private beforeSpaces(from: number, to: number): number {
    const floor = Math.max(from, this.literalEnd);
    while (to > floor && this.bytes[to - 1] === SPACE && this.dialect.trim) to--;
    return to;
  }

  /** Whether bytes to come cannot save the record that was scanned from `start` up to `at`. */
  private isSettled(start: number, at: number): boolean {
    return at < this.end || this.last || at - start > LIMITS.recordBytes;
  }

  /** Steps over a stop that is part of a field's text: an escape and what follows it, a line end, or one byte. */
  private pastText(at: number): number {
    const { bytes, end, dialect } = this;
    const literal = dialect.escape === undefined ? 0 : escapedLength(dialect, bytes, at, end);
    const from = literal > 0 ? at + (dialect.escape?.length ?? 0) : at;
    const nextLine = dialect.lineEnds.past(bytes, from, end);
    // A line break after an escaped mark is a stop of its own, and counts the line then.
    if (nextLine > from && (literal === 0 || nextLine <= from + literal)) this.lines++;
    if (literal === 0) return Math.max(nextLine, at + 1);
    this.isEscaped = true;
    return (this.literalEnd = from + literal);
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
    return this.bytes[at] === mark[0] && holdsAt(this.bytes, at, this.end, mark);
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
