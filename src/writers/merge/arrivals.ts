import { Dictionary, findText, internText } from "../../engine/batches/dictionary.js";
import { grown, viewOf } from "../../engine/batches/memory.js";
import { ByteSink } from "../../engine/batches/spans.js";
import { TemporaryFile } from "../../readers/temporary-file.js";
import { SLACK } from "../../engine/batches/batch.js";
import type { Cells } from "./stored-format.js";

const WORD = 4;
/** Rows that are wanted in their own order are read this many bytes at a time. */
const RUN_BYTES = 64 * 1024;
const GLANCE_BYTES = 1024;

/** Reads spooled rows. Each is its length, the end of each cell, and the cells. */
class SpoolReader {
  private cells: Cells;
  private from = 0;
  private to = 0;

  constructor(
    private readonly spool: TemporaryFile,
    private readonly width: number,
  ) {
    const bytes = Buffer.allocUnsafeSlow(RUN_BYTES + SLACK);
    this.cells = { bytes, view: viewOf(bytes), spans: new Int32Array(width * 2) };
  }

  /** The cells hold until the next call. */
  rowAt(position: number): Cells {
    if (position < this.from || position + WORD > this.to) this.load(position, WORD);
    const length = this.cells.view.getInt32(position - this.from, true);
    if (position + length > this.to) this.load(position, length);
    const { view, spans } = this.cells;
    const row = position - this.from;
    for (let column = 0, start = row + (this.width + 1) * WORD; column < this.width; column++) {
      spans[column * 2] = start;
      spans[column * 2 + 1] = start = row + view.getInt32(row + (column + 1) * WORD, true);
    }
    return this.cells;
  }

  private load(position: number, least: number): void {
    const goesOn = position >= this.from && position <= this.to + GLANCE_BYTES;
    const length = Math.max(least, goesOn ? RUN_BYTES : GLANCE_BYTES);
    if (length + SLACK > this.cells.bytes.length) {
      const bytes = Buffer.allocUnsafeSlow(length + SLACK);
      this.cells = { ...this.cells, bytes, view: viewOf(bytes) };
    }
    this.from = position;
    this.to = position + this.spool.read(this.cells.bytes.subarray(0, length), position);
  }
}

/** The rows of this run, by key. Keys are coded in the order in which they came; only they stay in memory. */
export class Arrivals {
  /** The rows whose key had come before. */
  repeated = 0;
  private readonly keys = new Dictionary();
  private readonly spool = new TemporaryFile();
  private readonly pending = new ByteSink();
  /** For each key, where its first and its last row are in the spool. */
  private positions = new Float64Array(64);
  private readonly readers: readonly SpoolReader[];

  constructor(private readonly width: number) {
    this.readers = [new SpoolReader(this.spool, width), new SpoolReader(this.spool, width)];
  }

  get size(): number {
    return this.keys.size;
  }

  add(key: string, { view, spans }: Cells): void {
    const { pending, width, size } = this;
    const row = pending.length;
    const code = internText(this.keys, key);
    this.positions = grown(this.positions, code * 2 + 2);
    this.positions[code * 2 + 1] = this.spool.size + row;
    if (code < size) this.repeated++;
    else this.positions[code * 2] = this.spool.size + row;

    pending.reserve((width + 1) * WORD);
    pending.length += (width + 1) * WORD;
    for (let column = 0; column < width; column++) {
      pending.append(view, spans[column * 2], spans[column * 2 + 1]);
      pending.view.setInt32(row + (column + 1) * WORD, pending.length - row, true);
    }
    pending.view.setInt32(row, pending.length - row, true);
  }

  /** Makes the rows so far readable. */
  flush(): void {
    this.spool.append(this.pending.bytes.subarray(0, this.pending.length));
    this.pending.length = 0;
  }

  /** The key's code, or -1. */
  find(key: string): number {
    return findText(this.keys, key);
  }

  last(code: number): Cells {
    return this.readers[0].rowAt(this.positions[code * 2 + 1]);
  }

  /** Nothing if the key came only once. */
  first(code: number): Cells | undefined {
    const position = this.positions[code * 2];
    return position === this.positions[code * 2 + 1] ? undefined : this.readers[1].rowAt(position);
  }

  close(): void {
    this.spool.close();
  }
}
