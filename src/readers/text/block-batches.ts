import type { Batch, Delimited } from "../../engine/batches/batch.js";
import { release } from "../../engine/batches/memory.js";
import { FEWEST_ROWS, MOST_GROWTH, Rows } from "../../engine/batches/rows.js";
import type { TextBlock } from "./blocks.js";

/** A guess, until the first batch has been measured. */
const CELL_BYTES = 12;

/**
 * Turns each block of a file into a batch without a copy, for a reader whose cells are spans of the block. A block
 * that grew far past its size for the sake of one record, or that has more cells than bytes, gives back the excess.
 */
export class BlockBatches {
  private size: number;
  private rowBytes: number;
  private isFirst = true;
  private start = 0;
  private stop = 0;
  private mostRows = 0;

  constructor(
    private readonly columns: readonly string[],
    private readonly batchBytes: number,
  ) {
    this.size = batchBytes;
    this.rowBytes = columns.length * CELL_BYTES;
  }

  /** The rows to fill with the block's records from `start` on. */
  open(block: TextBlock, start: number): Rows {
    this.start = start;
    this.stop = Math.min(block.end, start + this.size * 2);
    this.mostRows = Math.ceil((this.size * 2) / this.columns.length);
    return new Rows(this.columns.length, Math.min(this.mostRows, ((this.stop - start) / this.rowBytes) * 1.1));
  }

  /** Whether the record that starts at `at` belongs in this batch. */
  takes(rows: Rows, at: number): boolean {
    return at < this.stop && rows.count < this.mostRows;
  }

  /** Ends the batch before the record at `at`, which is on `line`. Only the first batch can be without rows. */
  close(block: TextBlock, rows: Rows, at: number, line: number, delimited?: Delimited): Batch | undefined {
    if (at < block.end && !this.takes(rows, at)) block.rewind(at, line);
    else block.keep(at, line);
    if (rows.count > 0) {
      this.rowBytes = (at - this.start) / rows.count;
      while (this.size < this.rowBytes * FEWEST_ROWS && this.size < this.batchBytes * MOST_GROWTH) this.size *= 2;
      block.wantedBytes = this.size;
    } else if (!this.isFirst) {
      release(rows.spans);
      return undefined;
    }
    this.isFirst = false;
    return rows.toBatch(this.columns, block.take(), delimited);
  }
}
