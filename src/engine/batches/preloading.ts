// A load that misses the cache stalls a loop for longer than all its work on a cell takes. JavaScript has no prefetch
// instruction, so these loops only load, and are short enough for the processor to wait for many loads at once.

import type { Rows, Spans } from "./spans.js";

/** A table with fewer entries stays in the cache. */
export const FEWEST_TO_PRELOAD = 2048;
const LINE_BYTES = 64;
/** More would push its own start out of the cache. */
const MOST_BYTES = 256 * 1024;
const FEW_COLUMNS = 3;

const seen = new Int32Array(1);

/** Keeps the loads that gave this number from being optimized away. */
export function keepLoaded(bits: number): void {
  seen[0] = bits;
}

/** Loads one column's cells. */
function loadCells({ bytes, spans, first, stride }: Spans, rows: Rows): void {
  let bits = 0;
  for (let index = 0; index < rows.length; index++) {
    const at = first + rows[index] * stride;
    bits |= bytes[spans[at]] | bytes[spans[at + 1]];
  }
  keepLoaded(bits);
}

/** Loads all that lies between this column's first cell and its last, which is the other columns of these rows. */
function loadRows({ bytes, spans, first, stride }: Spans, rows: Rows): void {
  const [top, bottom] = [first + rows[0] * stride, first + rows[rows.length - 1] * stride];
  if ((bottom - top) * 4 > MOST_BYTES || spans[bottom] - spans[top] > MOST_BYTES) return;
  let bits = 0;
  for (let at = top; at < bottom; at += LINE_BYTES / 4) bits |= spans[at];
  for (let at = spans[top], end = spans[bottom]; at < end; at += LINE_BYTES) bits |= bytes[at];
  keepLoaded(bits);
}

/** Brings these cells into the cache. */
export function preload(columns: readonly Spans[], rows: Rows): void {
  if (rows.length === 0) return;
  if (columns.length > FEW_COLUMNS) loadRows(columns[0], rows);
  else for (const column of columns) loadCells(column, rows);
}
