import { grown } from "../batches/memory.js";
import type { Rows } from "../batches/spans.js";
import { type Coded, MISSING } from "./column.js";

let gaps = new Int32Array(0);

/** The rows whose code the table has no value for, as far as it pays to tell. They hold until the next call. */
export function rowsToFill({ space, table, codes }: Coded, rows: Rows): Rows {
  if (table.filled === table.values.length) return rows.subarray(0, 0);
  if (!space.isLasting) return rows;
  gaps = grown(gaps, rows.length);
  const bits = (table.seenFilled = grown(table.seenFilled, (table.values.length >> 5) + 1));
  const unseen = gaps.subarray(0, gatherUnseen(bits, codes, rows, gaps));
  return gaps.subarray(0, keepMissing(bits, table.states, codes, unseen));
}

function gatherUnseen(bits: Int32Array, codes: Int32Array, rows: Rows, unseen: Int32Array): number {
  const rowCount = rows.length;
  let count = 0;
  for (let index = 0; index < rowCount; index++) {
    const row = rows[index];
    const code = codes[row];
    if (((bits[code >> 5] >> code) & 1) === 0) unseen[count++] = row;
  }
  return count;
}

/** Moves those rows to the front, and notes the codes of the others. */
function keepMissing(bits: Int32Array, states: Uint8Array, codes: Int32Array, rows: Rows): number {
  let count = 0;
  for (let index = 0; index < rows.length; index++) {
    const code = codes[rows[index]];
    if (states[code] === MISSING) rows[count++] = rows[index];
    else bits[code >> 5] |= 1 << code;
  }
  return count;
}
