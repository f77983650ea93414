import { HIGH_BITS, type Rows, type Spans, TAIL_MASKS } from "./spans.js";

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

/** How many of a word's bytes continue a character. */
function continuations(word: number): number {
  return Math.imul((word & ~(word << 1) & HIGH_BITS) >>> 7, 0x01010101) >>> 24;
}

/** The length in characters of the text that `hashBytes` saw last, which costs little to find on the way. */
const last = new Int32Array(1);

export function hashBytes(view: DataView, start: number, end: number): number {
  let characters = end - start;
  let hash = Math.imul(characters, 0x27d4eb2f);
  let position = start;
  for (; position + 4 <= end; position += 4) {
    const word = view.getInt32(position, true);
    hash = absorb(hash, word);
    characters -= continuations(word);
  }
  const tail = view.getInt32(position, true) & TAIL_MASKS[end - position];
  last[0] = characters - continuations(tail);
  return scramble(absorb(hash, tail));
}

/** One entry for each of the rows, in their order. */
export interface Hashed {
  readonly hashes: Int32Array;
  readonly characters: Int32Array;
}

let scratch: Hashed = { hashes: new Int32Array(0), characters: new Int32Array(0) };

/** The result holds until the next call. */
export function hashRows({ view, spans, first, stride }: Spans, rows: Rows): Hashed {
  const count = rows.length;
  if (scratch.hashes.length < count) {
    scratch = { hashes: new Int32Array(count * 2), characters: new Int32Array(count * 2) };
  }
  const { hashes, characters } = scratch;
  for (let index = 0; index < count; index++) {
    const at = first + rows[index] * stride;
    hashes[index] = hashBytes(view, spans[at], spans[at + 1]);
    characters[index] = last[0];
  }
  return scratch;
}
