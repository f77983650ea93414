import type { Batch } from "../../engine/batches/batch.js";
import { BatchBuilder } from "../../engine/batches/builder.js";
import type { ReadContext } from "../definition.js";
import type { Layout } from "./layout.js";
import { columnLetters } from "./references.js";
import { FaultyCell, type Row } from "./workbook.js";

/** The records under a table's header. `part` is the sheet's name, where several are read. */
export async function* tableBatches(layout: Layout, context: ReadContext, part?: string): AsyncGenerator<Batch> {
  const builder = new BatchBuilder(layout.columns, context.batchBytes, part);
  let lastRow = Math.max(layout.area.top - 1, layout.titleRows);
  let hasRecords = false;
  for await (const rows of layout.area.rows()) {
    for (const row of rows) {
      if (row.number <= lastRow) continue;
      const isUnderHeader = row.number >= layout.firstRecordRow;
      // A header that is merged downwards does not make a record of itself.
      const isBlank = row.cells.length === 0 || (row.inherited === true && isUnderHeader && !hasRecords);
      const blanks = row.number - lastRow - (isBlank ? 0 : 1);
      if (blanks > 0) context.blank(blanks);
      lastRow = row.number;
      if (isBlank || !isUnderHeader) continue;
      hasRecords = true;
      addRecord(builder, row, layout, part);
      if (builder.full) yield builder.take();
    }
  }
  yield builder.take();
}

function addRecord(builder: BatchBuilder, row: Row, layout: Layout, part: string | undefined): void {
  const { left, end, pivotKeys } = layout;
  const { strings } = layout.area;
  const { cells, number } = row;
  const gatherFrom = end - pivotKeys.length;
  const keysColumn = gatherFrom - left;
  let fault: { column: number; reason: string } | undefined;
  layout.area.checkedSize(row);
  builder.startRow(number);
  for (let column = 0; column < cells.length; column++) {
    const cell = cells[column];
    if (cell === undefined) continue;
    if (column < left || column >= end) {
      fault ??= { column, reason: 'is outside the table; set "firstColumn" and "lastColumn" to say where it lies' };
      continue;
    }
    let place = column - left;
    if (column >= gatherFrom) {
      place = keysColumn + 1;
      builder.startList(keysColumn);
      builder.startList(place);
      builder.text(keysColumn, pivotKeys[column - gatherFrom]);
    }
    if (typeof cell === "number") {
      strings.write(cell, builder, place);
    } else if (typeof cell === "string") {
      builder.text(place, cell);
    } else if (cell instanceof FaultyCell) {
      builder.text(place, cell.text);
      fault ??= { column, reason: cell.fault };
    } else {
      builder.text(place, cell.text, cell.mark);
    }
  }
  if (fault === undefined) return;
  const name = `cell ${columnLetters(fault.column)}${number}${part === undefined ? "" : ` of sheet "${part}"`}`;
  const raw = Array.from(cells, (cell) => layout.area.text(cell)).slice(Math.min(left, fault.column));
  builder.unreadable("malformed", `${name} ${fault.reason}`, raw.join("\t"));
}
