import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import type { Batch, Delimited, Unreadable } from "./batch.js";
import { allocate, release } from "./memory.js";

/** A batch of fewer rows spends more on each column than on its cells, so wide records get more bytes. */
export const FEWEST_ROWS = 512;
/** How many times `batchBytes` a batch may take to reach FEWEST_ROWS. */
export const MOST_GROWTH = 8;

export function checkColumnCount(count: number): void {
  if (count > LIMITS.columns) throw new InputError(`The input has more than the limit of ${LIMITS.columns} columns.`);
}

/** All of a batch but its bytes. A reader whose cells already lie in one buffer writes their spans here itself. */
export class Rows {
  count = 0;
  spans: Int32Array;
  private lines: Float64Array;
  private readonly unreadable: Unreadable[] = [];
  private readonly filtered: number[] = [];

  /** `expected` is a guess at the number of rows. */
  constructor(
    readonly width: number,
    expected: number,
  ) {
    this.lines = new Float64Array(Math.ceil(expected) + 1);
    this.spans = new Int32Array(allocate(this.lines.length * width * 8));
  }

  /** Makes room for the next row and gives its place in `spans`, which may be another array afterwards. */
  open(): number {
    if (this.count === this.lines.length) this.grow();
    return this.count * this.width * 2;
  }

  /** Keeps the row that was opened. */
  close(line: number): void {
    this.lines[this.count++] = line;
  }

  /** Adds a row of empty cells and gives its place in `spans`. */
  addEmpty(line: number): number {
    const place = this.open();
    const { spans, width } = this;
    // For a few cells, the call costs more than the loop.
    if (width > 32) spans.fill(0, place, place + width * 2);
    else for (let at = place; at < place + width * 2; at++) spans[at] = 0;
    this.close(line);
    return place;
  }

  /** Says of the last row that it could not be read. Only the first reason is kept. */
  markUnreadable(event: string, detail: string, raw?: string): void {
    const row = this.count - 1;
    if (this.unreadable.at(-1)?.row !== row) this.unreadable.push({ row, event, detail, raw });
  }

  /** Says of the last row that the reader's selection leaves it out. */
  markFiltered(): void {
    if (this.filtered.at(-1) !== this.count - 1) this.filtered.push(this.count - 1);
  }

  /** The same rows with another number of columns; new cells are empty. These rows must not be used afterwards. */
  withWidth(width: number): Rows {
    if (width === this.width) return this;
    const rows = new Rows(width, this.lines.length - 1);
    const kept = Math.min(width, this.width) * 2;
    for (let row = 0; row < this.count; row++) {
      const [from, to] = [row * this.width * 2, rows.addEmpty(this.lines[row])];
      rows.spans.set(this.spans.subarray(from, from + kept), to);
    }
    for (const unreadable of this.unreadable) rows.unreadable.push(unreadable);
    for (const row of this.filtered) rows.filtered.push(row);
    release(this.spans);
    return rows;
  }

  toBatch(columns: readonly string[], bytes: Buffer, delimited?: Delimited): Batch {
    const { count, spans, unreadable, filtered } = this;
    return { columns, count, bytes, spans, lines: this.lines.subarray(0, count), unreadable, filtered, delimited };
  }

  private grow(): void {
    const lines = new Float64Array(this.count * 2);
    lines.set(this.lines);
    this.lines = lines;
    if (lines.length * this.width * 2 <= this.spans.length) return;
    const spans = new Int32Array(allocate(lines.length * this.width * 8));
    spans.set(this.spans.subarray(0, this.count * this.width * 2));
    release(this.spans);
    this.spans = spans;
  }
}
