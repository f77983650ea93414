import type { Batch } from "../engine/batches/batch.js";
import { cellValue } from "../engine/batches/cells.js";
import { LIMITS } from "../values/limits.js";

export function rawText({ columns, spans, bytes }: Batch, row: number, column: number): string {
  const at = (row * columns.length + column) * 2;
  return String(cellValue(bytes, spans[at], spans[at + 1]) ?? "");
}

/** To tell what kind of row this is. Trimmed, and no longer than a heading, since patterns have only so much room. */
export function cellsOf(batch: Batch, row: number): string[] {
  return batch.columns.map((_, column) => rawText(batch, row, column).trim().slice(0, LIMITS.headingCharacters));
}
