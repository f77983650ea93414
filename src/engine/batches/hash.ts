import { DATE_MARK, ITEM_MARK, NUMBER_MARK } from "./batch.js";
import { grown } from "./memory.js";
import { HIGH_BITS, highBitsIn, type Rows, type Spans, tailMask } from "./spans.js";

// Stored statistics hold these hashes, so the function never changes.

function absorb(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** Spreads every bit of a number over all 32. */
export function scramble(number: number): number {
  const mixed = Math.imul(number ^ (number >>> 16), 0x85ebca6b);
  const again = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return again ^ (again >>> 16);
}

/** The bits of all the bytes that `hashBytes` saw last, which cost little to gather on the way. */
const last = new Int32Array(1);

export function hashBytes(view: DataView, start: number, end: number): number {
  const left = (end - start) & 3;
  const wordsEnd = (end - left) | 0;
  // With a load before the loop, V8 checks the view only once.
  const tail = view.getInt32(wordsEnd, true) & tailMask(left);
  let hash = Math.imul(end - start, 0x27d4eb2f);
  let seen = tail;
  for (let position = start | 0; position < wordsEnd; position = (position + 4) | 0) {
    const word = view.getInt32(position, true);
    hash = absorb(hash, word);
    seen |= word;
  }
  last[0] = seen;
  return scramble(absorb(hash, tail));
}

/** How many of a word's bytes continue a character. */
function continuations(word: number): number {
  return highBitsIn(word & ~(word << 1));
}

function typeMarks(opening: number): number {
  return Number(opening === NUMBER_MARK) | Number(opening === DATE_MARK);
}

/** The characters of a cell that is neither empty nor a list. */
export function lengthOf(view: DataView, start: number, end: number): number {
  let characters = end - start - typeMarks(view.getUint8(start));
  let position = start;
  for (; position + 4 <= end; position += 4) characters -= continuations(view.getInt32(position, true));
  return characters - continuations(view.getInt32(position, true) & tailMask(end - position));
}

/** Of the values that are not empty, in characters. */
export interface Lengths {
  count: number;
  min: number;
  max: number;
  sum: number;
}

export interface Measured extends Lengths {
  /** One for each of the rows, in their order. */
  readonly hashes: Int32Array;
  readonly hasLists: boolean;
  readonly hasTypedCells: boolean;
}

let scratch = new Int32Array(1024);

/** Hashes and measures the cells. The hashes hold until the next call. */
export function hashRows({ view, spans, first, stride }: Spans, rows: Rows): Measured {
  const hashes = (scratch = grown(scratch, rows.length));
  let count = 0;
  let sum = 0;
  let min = 0x3fffffff;
  let max = 0;
  let lists = 0;
  let typed = 0;
  for (let index = 0; index < rows.length; index++) {
    const at = first + rows[index] * stride;
    const start = spans[at];
    const end = spans[at + 1];
    hashes[index] = hashBytes(view, start, end);
    if (start === end) continue;
    let length = end - start;
    if ((last[0] & HIGH_BITS) !== 0) {
      const opening = view.getUint8(start);
      lists |= Number(opening === ITEM_MARK);
      typed |= typeMarks(opening);
      length = lengthOf(view, start, end);
    }
    count++;
    sum += length;
    if (length < min) min = length;
    if (length > max) max = length;
  }
  return { hashes, count, min, max, sum, hasLists: lists !== 0, hasTypedCells: typed !== 0 };
}
