import { LIMITS } from "../../values/limits.js";
import { checkRecordSize } from "../binary-file.js";
import { MergedCells } from "./merged-cells.js";
import type { ExcelSettings } from "./options.js";
import { columnOf, type Range } from "./references.js";
import type { SharedStrings } from "./shared-strings.js";
import type { Row, Sheet, SheetCell } from "./workbook.js";

/** The part of a sheet that the settings leave to be read. */
export class Area implements Range {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
  private readonly skippedAtEnd: number;

  constructor(
    readonly sheet: Sheet,
    readonly strings: SharedStrings,
    { firstRow = 1, lastRow = Infinity, firstColumn = "A", lastColumn, skipLines = 0, skipEndLines = 0 }: ExcelSettings,
  ) {
    this.top = Math.max(firstRow, skipLines + 1);
    this.bottom = lastRow;
    this.left = columnOf(firstColumn);
    this.right = lastColumn === undefined ? LIMITS.columns - 1 : columnOf(lastColumn);
    this.skippedAtEnd = skipEndLines;
  }

  text(cell: SheetCell | undefined): string {
    return typeof cell === "number" ? this.strings.text(cell) : typeof cell === "object" ? cell.text : (cell ?? "");
  }

  /** About the bytes of a row's texts. Refuses a row that is too large for a record. */
  checkedSize({ cells }: Row): number {
    let size = 0;
    for (let column = 0; column < cells.length; column++) {
      const cell = cells[column];
      size += typeof cell === "number" ? this.strings.size(cell) : typeof cell === "string" ? cell.length : 0;
    }
    checkRecordSize(size);
    return size;
  }

  /** Without the cells outside the area, and with merged cells filled in. Each group must be read before the next. */
  async *rows(): AsyncGenerator<Iterable<Row>> {
    const end = new SheetEnd(this.skippedAtEnd);
    const reached = { bottom: false };
    for await (const rows of this.mergedRows()) {
      yield this.within(this.skippedAtEnd > 0 ? end.before(rows) : rows, reached);
      if (reached.bottom) return;
    }
  }

  private async *mergedRows(): AsyncGenerator<Iterable<Row>> {
    const { sheet } = this;
    const merged = new MergedCells(sheet.merges, this.left);
    for await (const rows of sheet.rows()) yield sheet.merges.length > 0 ? merged.fill(rows) : rows;
    yield merged.coveredRows(Infinity);
  }

  private *within(rows: Iterable<Row>, reached: { bottom: boolean }): Generator<Row> {
    for (const row of rows) {
      reached.bottom = row.number > this.bottom;
      if (reached.bottom) return;
      if (row.number < this.top) continue;
      const { cells } = row;
      if (this.left > 0) cells.fill(undefined, 0, this.left);
      let length = Math.min(cells.length, this.right + 1);
      while (length > 0 && cells[length - 1] === undefined) length--;
      if (length < cells.length) cells.length = length;
      yield row;
    }
  }
}

/** Holds rows back until it is sure that they are not among the last ones, counted from the last with a value. */
class SheetEnd {
  private held: Row[] = [];
  private released = 0;

  constructor(private readonly count: number) {}

  *before(rows: Iterable<Row>): Generator<Row> {
    for (const row of rows) {
      if (row.cells.length === 0) continue;
      this.held.push(row);
      while (this.held[this.released].number <= row.number - this.count) yield this.held[this.released++];
      if (this.released * 2 > this.held.length) {
        this.held = this.held.slice(this.released);
        this.released = 0;
      }
    }
  }
}
