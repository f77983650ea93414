import type { Range } from "./references.js";
import type { Row, SheetCell } from "./workbook.js";

/** Gives the value of each merged range to all its rows, in its first column that is read. */
export class MergedCells {
  /** The ranges that have yet to start, the next one last. */
  private readonly waiting: Range[];
  private readonly running = new Map<number, { readonly cell: SheetCell; readonly bottom: number }>();
  private lastRow = 0;

  constructor(
    merges: readonly Range[],
    private readonly firstColumn: number,
  ) {
    this.waiting = merges.filter(({ right }) => right >= firstColumn).sort((a, b) => b.top - a.top);
  }

  /** These rows, and those before them that the file leaves out but a range covers. */
  *fill(rows: Iterable<Row>): Generator<Row> {
    for (const row of rows) {
      if (this.running.size > 0) yield* this.coveredRows(row.number);
      yield this.filled(row);
    }
  }

  *coveredRows(before: number): Generator<Row> {
    while (this.running.size > 0 && this.lastRow + 1 < before)
      yield this.filled({ number: this.lastRow + 1, cells: [] });
  }

  private filled(row: Row): Row {
    const { waiting, running } = this;
    const { number, cells } = row;
    const inherited = cells.length === 0 && running.size > 0;
    this.lastRow = number;
    for (let next; (next = waiting.at(-1)) !== undefined && next.top <= number; waiting.pop()) {
      const cell = next.top === number ? cells[next.left] : undefined;
      if (cell !== undefined) running.set(Math.max(next.left, this.firstColumn), { cell, bottom: next.bottom });
    }
    for (const [column, { cell, bottom }] of running) {
      cells[column] = cell;
      if (bottom <= number) running.delete(column);
    }
    return inherited ? { number, cells, inherited } : row;
  }
}
