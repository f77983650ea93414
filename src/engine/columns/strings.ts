// Turns cells into values. A call into Node for each cell costs more than most actions do, so where every row needs its
// own string, the cells are gathered, decoded together, and cut apart again.

import { DATE_MARK, ITEM_MARK, NUMBER_MARK } from "../batches/batch.js";
import { cellValue, decodeLong } from "../batches/cells.js";
import { preload } from "../batches/preloading.js";
import { signedValue } from "../batches/signs.js";
import { ByteSink, copyBytes, HIGH_BITS, highBitsIn, type Rows, type Spans, tailMask } from "../batches/spans.js";
import { type Coded, MISSING, SOUND } from "./column.js";
import { rowsToFill } from "./gaps.js";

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
  const wanted = rowsToFill(into, rows);
  for (let index = 0; index < wanted.length; index++) {
    const row = wanted[index];
    if (states[codes[row]] !== MISSING) continue;
    states[codes[row]] = SOUND;
    const at = first + row * stride;
    values[codes[row]] = decode(bytes, spans[at], spans[at + 1]);
    table.filled++;
    space.weight += STRING_BYTES + spans[at + 1] - spans[at];
  }
}

/** Cells on their way to one string. */
class Gathering {
  private readonly sink = new ByteSink(GATHERED_BYTES + LONGEST_GATHERED);
  /** For each cell, its row and its length in UTF-16 units. */
  private readonly cells = new Int32Array(2 * (GATHERED_BYTES + 1));
  private used = 0;

  constructor(private readonly decode: (bytes: Buffer) => string) {}

  /** Says whether there is room for another. */
  add(view: DataView, start: number, end: number, row: number, units: number): boolean {
    const { sink, cells, used } = this;
    cells[used] = row;
    cells[used + 1] = units;
    this.used = used + 2;
    return (sink.length = copyBytes(view, start, end, sink.view, sink.length)) <= GATHERED_BYTES;
  }

  handOut(values: unknown[]): void {
    const { cells, used, sink } = this;
    if (used === 0) return;
    const text = this.decode(sink.bytes.subarray(0, sink.length));
    this.used = sink.length = 0;
    cutApart(text, cells, used, values);
  }
}

function cutApart(text: string, cells: Int32Array, used: number, values: unknown[]): void {
  for (let cell = 0, start = 0; cell < used; cell += 2)
    values[cells[cell]] = text.slice(start, (start += cells[cell + 1]));
}

let ascii: Gathering | undefined;
let others: Gathering | undefined;

const decodeAscii = (bytes: Buffer): string => bytes.toString("latin1");

function isAscii(view: DataView, start: number, end: number): boolean {
  const left = (end - start) & 3;
  const wordsEnd = (end - left) | 0;
  let seen = view.getInt32(wordsEnd, true) & tailMask(left);
  for (let position = start | 0; position < wordsEnd; position = (position + 4) | 0)
    seen |= view.getInt32(position, true);
  return (seen & HIGH_BITS) === 0;
}

/** A word's units in UTF-16, less its bytes: one for each byte that starts a character, and two where that has four. */
function unitsBeyondBytes(word: number): number {
  return highBitsIn(word & (word << 1) & (word << 2) & (word << 3)) - highBitsIn(word & ~(word << 1));
}

function unitsIn(view: DataView, start: number, end: number): number {
  const left = (end - start) & 3;
  const wordsEnd = (end - left) | 0;
  let units = end - start + unitsBeyondBytes(view.getInt32(wordsEnd, true) & tailMask(left));
  for (let position = start | 0; position < wordsEnd; position = (position + 4) | 0) {
    const word = view.getInt32(position, true);
    if ((word & HIGH_BITS) !== 0) units += unitsBeyondBytes(word);
  }
  return units;
}

/** Like `decodeCodes`, for a column whose codes are its rows. */
export function decodeRows(texts: Spans, { table: { values } }: Coded, rows: Rows, signed: boolean): void {
  const plain = (ascii ??= new Gathering(decodeAscii));
  const wide = (others ??= new Gathering(decodeLong));
  preload([texts], rows);
  for (let next = 0; next < rows.length;) {
    next = gather(texts, rows, next, plain, wide, values, signed ? signedValue : cellValue);
    plain.handOut(values);
    wide.handOut(values);
  }
}

/** Takes the rows from `from` on until a gathering is full, and gives the next. */
function gather(
  { bytes, view, spans, first, stride }: Spans,
  rows: Rows,
  from: number,
  plain: Gathering,
  wide: Gathering,
  values: unknown[],
  decode: typeof cellValue,
): number {
  const count = rows.length;
  let index = from;
  for (let hasRoom = true; hasRoom && index < count; index++) {
    const row = rows[index];
    const at = first + row * stride;
    const start = spans[at];
    const end = spans[at + 1];
    const isPlain = isAscii(view, start, end);
    if (start === end) values[row] = null;
    else if (end - start > LONGEST_GATHERED || (!isPlain && isMark(bytes[start])))
      values[row] = decode(bytes, start, end);
    else
      hasRoom = (isPlain ? plain : wide).add(view, start, end, row, isPlain ? end - start : unitsIn(view, start, end));
  }
  return index;
}

function isMark(opening: number): boolean {
  return opening >= NUMBER_MARK && (opening <= DATE_MARK || opening === ITEM_MARK);
}

/** The first two bytes of the white space outside ASCII. */
const SPACE_OPENINGS = [0xc2a0, 0xe19a, 0xe280, 0xe281, 0xe380, 0xefbb];

/** All but the rows whose text is single and surely starts with something other than white space. */
export function rowsThatMayBeBlank({ bytes, view, spans, first, stride }: Spans, rows: Rows): Rows {
  const doubtful: number[] = [];
  for (let index = 0; index < rows.length; index++) {
    const at = first + rows[index] * stride;
    const opening = bytes[spans[at]];
    const isDoubtful =
      opening < 0x80 ? opening <= 0x20 : isMark(opening) || SPACE_OPENINGS.includes(view.getUint16(spans[at]));
    if (isDoubtful || spans[at] === spans[at + 1]) doubtful.push(rows[index]);
  }
  return new Int32Array(doubtful);
}
