import { type Batch, DATE_MARK, NUMBER_MARK } from "../engine/batches/batch.js";
import { BatchBuilder } from "../engine/batches/builder.js";
import { Failure } from "../values/value.js";
import type { ReadContext } from "./definition.js";
import { columnNames } from "./header.js";
import { doubleCell } from "./typed-cells.js";

export type RowItem = string | number | bigint | boolean | Date | null | undefined;
/** One cell for each column, or a Failure, with the record's text, for a record that cannot be read. */
export type Row = readonly (RowItem | readonly RowItem[])[] | Failure;

function addItem(builder: BatchBuilder, column: number, item: RowItem): void {
  if (typeof item === "string") return builder.text(column, item);
  if (item === null || item === undefined) return builder.text(column, "");
  if (typeof item === "boolean") return builder.text(column, String(item));
  if (typeof item === "bigint") return builder.text(column, String(item), NUMBER_MARK);
  if (item instanceof Date) return builder.text(column, item.toISOString().replace("T", " "), DATE_MARK);
  if (typeof item !== "number") throw new TypeError(`column ${column + 1} is not text, a number, a boolean or a Date`);
  const cell = doubleCell(item);
  return typeof cell === "string" ? builder.text(column, cell) : builder.text(column, cell.text, cell.mark);
}

function addRow(builder: BatchBuilder, row: Row, width: number): void {
  if (row instanceof Failure) {
    return builder.unreadable("malformed", row.reason, typeof row.found === "string" ? row.found : "");
  }
  if (!Array.isArray(row) || row.length !== width) throw new TypeError(`a row must be an array of ${width} cells`);
  for (let column = 0; column < width; column++) {
    const cell = row[column] as RowItem | RowItem[];
    if (!Array.isArray(cell)) addItem(builder, column, cell);
    else if (cell.length > 0) {
      builder.startList(column);
      for (const item of cell) addItem(builder, column, item);
    }
  }
}

/** For a reader that has its records as values. A record's line is its number. */
export async function* batchesOf(
  columns: readonly string[],
  rows: Iterable<Row> | AsyncIterable<Row>,
  { batchBytes }: Pick<ReadContext, "batchBytes">,
): AsyncGenerator<Batch, void> {
  const builder = new BatchBuilder(columnNames(columns), batchBytes);
  let line = 0;
  for await (const row of rows) {
    if (builder.full) yield builder.take();
    builder.startRow(++line);
    addRow(builder, row, columns.length);
  }
  yield builder.take();
}
