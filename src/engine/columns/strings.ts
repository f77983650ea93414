// Turns cells into values. A call into Node for each cell costs more than most actions do, so where every row needs its
// own string, the cells are gathered, decoded together, and cut apart again.

import { transcode } from "node:buffer";
import { DATE_MARK, ITEM_MARK, NUMBER_MARK } from "../batches/batch.js";
import { cellValue } from "../batches/cells.js";
import { preload } from "../batches/preloading.js";
import { signedValue } from "../batches/signs.js";
import { ByteSink, HIGH_BITS, highBitsIn, type Rows, type Spans, tailMask } from "../batches/spans.js";
import { type Coded, MISSING, SOUND } from "./column.js";

/** Longer strings would each take fresh pages from the system. */
const GATHERED_BYTES = 48 * 1024;
const LONGEST_GATHERED = 15 * 1024;
/** What a string costs besides its characters. */
const STRING_BYTES = 24;

/** Fills the table's entries for these rows. `signed` is for `ColumnOperand.native`. */
export function decodeCodes({ bytes, spans, first, stride }: Spans, into: Coded, rows: Rows, signed: boolean): void {
  const { codes, table, space } = into;
  const { values, states } = table;
  const decode = signed ? signedValue : cellValue;
  for (let index = 0; index < rows.length && table.filled < values.length; index++) {
    const row = rows[index];
    if (states[codes[row]] !== MISSING) continue;
    states[codes[row]] = SOUND;
    const at = first + row * stride;
    values[codes[row]] = decode(bytes, spans[at], spans[at + 1]);
    table.filled++;
    space.weight += STRING_BYTES + spans[at + 1] - spans[at];
  }
}

class Gathering {
  readonly sink = new ByteSink(GATHERED_BYTES + LONGEST_GATHERED);
  /** For each cell, its row and its length in UTF-16 units. */
  private readonly cells = new Int32Array(2 * (GATHERED_BYTES + 1));
  private used = 0;

  constructor(private readonly decode: (bytes: Buffer) => string) {}

  /** Takes the `length` bytes after the sink's end. */
  accept(row: number, length: number, units: number, values: unknown[]): void {
    this.cells[this.used++] = row;
    this.cells[this.used++] = units;
    if ((this.sink.length += length) > GATHERED_BYTES) this.handOut(values);
  }

  handOut(values: unknown[]): void {
    const { cells, used, sink } = this;
    if (used === 0) return;
    const text = this.decode(sink.bytes.subarray(0, sink.length));
    for (let cell = 0, start = 0; cell < used; cell += 2)
      values[cells[cell]] = text.slice(start, (start += cells[cell + 1]));
    this.used = sink.length = 0;
  }
}

let ascii: Gathering | undefined;
let others: Gathering | undefined;

const decodeAscii = (bytes: Buffer): string => bytes.toString("latin1");
/** Several times as fast as `toString`, which leaves the decoding to V8. */
const decodeUtf8 = (bytes: Buffer): string => transcode(bytes, "utf8", "utf16le").toString("utf16le");

/** In UTF-16: one for each byte that starts a character, and one more where that has four. */
function unitsIn(view: DataView, start: number, end: number): number {
  let units = end - start;
  for (let position = start; position < end; position += 4) {
    const word = view.getInt32(position, true) & (position + 4 <= end ? -1 : tailMask(end - position));
    units += highBitsIn(word & (word << 1) & (word << 2) & (word << 3)) - highBitsIn(word & ~(word << 1));
  }
  return units;
}

/** Like `decodeCodes`, for a column whose codes are its rows. */
export function decodeRows(texts: Spans, { table: { values } }: Coded, rows: Rows, signed: boolean): void {
  const { bytes, view, spans, first, stride } = texts;
  const plain = (ascii ??= new Gathering(decodeAscii));
  const wide = (others ??= new Gathering(decodeUtf8));
  const { sink } = plain;
  const target = sink.view;
  preload([texts], rows);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const start = spans[first + row * stride];
    const end = spans[first + row * stride + 1];
    const opening = bytes[start];
    const isMarked = opening >= NUMBER_MARK && (opening <= DATE_MARK || opening === ITEM_MARK);
    if (start === end) values[row] = null;
    else if (isMarked || end - start > LONGEST_GATHERED)
      values[row] = (signed ? signedValue : cellValue)(bytes, start, end);
    else {
      const shift = sink.length - start;
      let seen = 0;
      let position = start;
      for (; position + 4 <= end; position += 4) {
        const word = view.getInt32(position, true);
        target.setInt32(position + shift, word, true);
        seen |= word;
      }
      const tail = view.getInt32(position, true) & tailMask(end - position);
      target.setInt32(position + shift, tail, true);
      if (((seen | tail) & HIGH_BITS) === 0) plain.accept(row, end - start, end - start, values);
      else {
        wide.sink.append(view, start, end);
        wide.sink.length -= end - start;
        wide.accept(row, end - start, unitsIn(view, start, end), values);
      }
    }
  }
  plain.handOut(values);
  wide.handOut(values);
}

/** All but the rows whose text starts with a visible ASCII character. */
export function rowsThatMayBeBlank({ bytes, spans, first, stride }: Spans, rows: Rows): Rows {
  const doubtful: number[] = [];
  for (let index = 0; index < rows.length; index++) {
    const at = first + rows[index] * stride;
    const opening = bytes[spans[at]];
    if (spans[at] === spans[at + 1] || opening <= 0x20 || opening >= 0x7f) doubtful.push(rows[index]);
  }
  return new Int32Array(doubtful);
}
