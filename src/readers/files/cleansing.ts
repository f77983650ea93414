import {
  type Batch,
  DATE_MARK,
  ITEM_MARK,
  NUMBER_MARK,
  SLACK,
  type Unreadable,
  usedBytes,
} from "../../engine/batches/batch.js";
import { allocate, release } from "../../engine/batches/memory.js";
import { matchName } from "../../values/names.js";
import type { SourceSettings } from "../source-settings.js";
import { CR, holdsAt, LF, SPACE } from "../text/line-ends.js";

/** Applies `stripLineBreaks`, `emptyValues` and `longValues`, in that order, to each value and each item of a list. */
export function cleanser(settings: SourceSettings, expected: readonly string[]): (batch: Batch) => Batch {
  if (!settings.stripLineBreaks && !settings.longValues && !settings.emptyValues?.length) return (batch) => batch;
  const instance = new Cleanser(settings, expected);
  return (batch) => instance.cleanse(batch);
}

/** Cells can share bytes, so one that needs more than a shorter span is rewritten after the batch's last byte. */
class Cleanser {
  readonly #empties: (Buffer[] | undefined)[] = [];
  readonly #stripsBreaks: boolean;
  readonly #over: number;
  readonly #then: string | undefined;
  #bytes: Buffer = Buffer.alloc(0);
  #used = 0;
  #tooLong = false;

  constructor(
    { stripLineBreaks = false, longValues, emptyValues = [] }: SourceSettings,
    private readonly expected: readonly string[],
  ) {
    this.#stripsBreaks = stripLineBreaks;
    this.#over = longValues?.over ?? Infinity;
    this.#then = longValues?.then;
    for (const value of emptyValues) (this.#empties[Buffer.byteLength(value)] ??= []).push(Buffer.from(value));
  }

  cleanse(batch: Batch): Batch {
    const { spans, columns } = batch;
    const passedOver = new Set([...batch.filtered, ...batch.unreadable.map(({ row }) => row)]);
    const unreadable = [...batch.unreadable];
    this.#bytes = batch.bytes;
    this.#used = usedBytes(batch);
    for (let row = 0; row < batch.count; row++) {
      if (passedOver.has(row)) continue;
      let long = -1;
      for (let column = 0, at = row * columns.length * 2; column < columns.length; column++, at += 2) {
        this.#tooLong = false;
        if (spans[at] < spans[at + 1]) this.#cleanseCell(spans, at);
        if (this.#tooLong && long < 0) long = column;
      }
      if (long >= 0) unreadable.push(this.#rejection(row, columns[long]));
    }
    unreadable.sort((a, b) => a.row - b.row);
    return { ...batch, bytes: this.#bytes, unreadable, delimited: undefined };
  }

  #cleanseCell(spans: Int32Array, at: number): void {
    const start = spans[at];
    const end = spans[at + 1];
    if (this.#bytes[start] !== ITEM_MARK && !(this.#stripsBreaks && hasBreak(this.#bytes, start, end))) {
      const kept = this.#keptEnd(start, end);
      if (kept < end && kept > start && isMark(this.#bytes[start])) spans[at]++;
      spans[at + 1] = kept;
      return;
    }
    this.#reserve(end - start);
    spans[at] = this.#used;
    let filled = false;
    for (let from = start; from < end;) {
      if (this.#bytes[from] === ITEM_MARK) this.#bytes[this.#used++] = this.#bytes[from++];
      let to = from;
      while (to < end && this.#bytes[to] !== ITEM_MARK) to++;
      filled = this.#rewriteValue(from, to) || filled;
      from = to;
    }
    spans[at + 1] = filled ? this.#used : spans[at];
  }

  /** Appends what is left of a value, and tells whether anything is. */
  #rewriteValue(from: number, to: number): boolean {
    const bytes = this.#bytes;
    const start = this.#used;
    let end = start;
    for (let at = from; at < to; at++) {
      const isBreak = this.#stripsBreaks && (bytes[at] === LF || bytes[at] === CR);
      if (isBreak && bytes[at] === CR && at + 1 < to && bytes[at + 1] === LF) at++;
      bytes[end++] = isBreak ? SPACE : bytes[at];
    }
    const kept = (this.#used = this.#keptEnd(start, end));
    // What is left of a truncated number or date is only text.
    if (kept < end && kept > start && isMark(bytes[start])) bytes.copyWithin(start, start + 1, this.#used--);
    return kept > start;
  }

  /** Where a value ends once it has been emptied or truncated. */
  #keptEnd(start: number, end: number): number {
    const bytes = this.#bytes;
    const text = start < end && isMark(bytes[start]) ? start + 1 : start;
    const empties = end - text < this.#empties.length ? this.#empties[end - text] : undefined;
    if (empties !== undefined) for (const empty of empties) if (holdsAt(bytes, text, end, empty)) return start;
    if (end - text <= this.#over) return end;
    let cut = text;
    for (let characters = 0; cut < end; cut++) if ((bytes[cut] & 0xc0) !== 0x80 && ++characters > this.#over) break;
    if (cut === end || this.#then === "truncate") return cut;
    if (this.#then === "empty") return start;
    this.#tooLong = true;
    return end;
  }

  #reserve(length: number): void {
    if (this.#used + length + SLACK <= this.#bytes.length) return;
    const larger = Buffer.from(allocate(this.#used + length + SLACK));
    this.#bytes.copy(larger, 0, 0, this.#used);
    release(this.#bytes);
    this.#bytes = larger;
  }

  #rejection(row: number, column: string): Unreadable {
    const name = this.expected[matchName(column, this.expected)[0]] ?? column;
    return { row, event: `long-value:${name}`, detail: `${name} has more than ${this.#over} characters` };
  }
}

function isMark(byte: number): boolean {
  return byte === NUMBER_MARK || byte === DATE_MARK;
}

function hasBreak(bytes: Buffer, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (bytes[at] <= CR && (bytes[at] === LF || bytes[at] === CR)) return true;
  return false;
}
