import type { Batch } from "../engine/batches/batch.js";
import { cellValue } from "../engine/batches/cells.js";

export function rawText({ columns, spans, bytes }: Batch, row: number, column: number): string {
  const at = (row * columns.length + column) * 2;
  return String(cellValue(bytes, spans[at], spans[at + 1]) ?? "");
}

/** Trimmed. */
export function cellsOf(batch: Batch, row: number): string[] {
  return batch.columns.map((_, column) => rawText(batch, row, column).trim());
}
