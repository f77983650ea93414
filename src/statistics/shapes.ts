import { DATE_MARK, NUMBER_MARK, SLACK } from "../engine/batches/batch.js";
import { viewOf } from "../engine/batches/memory.js";
import { HIGH_BITS } from "../engine/batches/spans.js";
import type { Counts } from "./counts.js";

/** A longer shape is cut here, and ends in an ellipsis. */
const LONGEST = 32;
const LETTER = 0x41;
const DIGIT = 0x4e;
const ELLIPSIS = 0xa680e2;
const ONES = 0x01010101;

const shape = viewOf(new Uint8Array(LONGEST * 4 + SLACK));

/** For four ASCII bytes: 0xff in each that lies between `low` and `high`. */
function within(word: number, low: number, high: number): number {
  const bits = (word + (0x80 - low) * ONES) & ~(word + (0x7f - high) * ONES) & HIGH_BITS;
  return Math.imul(bits >>> 7, 0xff);
}

function shapeOfAscii(word: number): number {
  const letters = within(word | (0x20 * ONES), 0x61, 0x7a);
  const digits = within(word, 0x30, 0x39);
  return (word & ~(letters | digits)) | (letters & (LETTER * ONES)) | (digits & (DIGIT * ONES));
}

const ITSELF = 1;
const DROPPED = 2;
let classes: Uint8Array | undefined;

/** LETTER, DIGIT, DROPPED for an accent, or ITSELF. */
function classOf(codePoint: number): number {
  classes ??= new Uint8Array(0x110000);
  if (classes[codePoint] !== 0) return classes[codePoint];
  const character = String.fromCodePoint(codePoint);
  if (/\p{L}/u.test(character)) return (classes[codePoint] = LETTER);
  if (/\p{Nd}/u.test(character)) return (classes[codePoint] = DIGIT);
  return (classes[codePoint] = /\p{M}/u.test(character) ? DROPPED : ITSELF);
}

/** Counts the shape of a value that is not empty: A for each letter, N for each digit, and all else as it is. */
export function addShape(shapes: Counts, view: DataView, start: number, end: number, count: number): void {
  const opening = view.getUint8(start);
  let position = opening === NUMBER_MARK || opening === DATE_MARK ? start + 1 : start;
  let length = 0;
  let characters = 0;
  while (position < end && characters < LONGEST) {
    const word = view.getInt32(position, true);
    const high = word & HIGH_BITS;
    if ((word & 0x80) === 0) {
      const ascii = high === 0 ? 4 : (31 - Math.clz32(high & -high)) >> 3;
      const taken = Math.min(ascii, end - position, LONGEST - characters);
      shape.setInt32(length, shapeOfAscii(word & ~HIGH_BITS), true);
      length += taken;
      characters += taken;
      position += taken;
      continue;
    }
    const size = Math.clz32(~(word << 24));
    let codePoint = word & (0x7f >> size);
    for (let byte = 1; byte < size; byte++) codePoint = (codePoint << 6) | ((word >>> (8 * byte)) & 0x3f);
    position += size;
    const kind = classOf(codePoint);
    if (kind === DROPPED) continue;
    shape.setInt32(length, kind === ITSELF ? word : kind, true);
    length += kind === ITSELF ? size : 1;
    characters++;
  }
  if (position < end) {
    shape.setInt32(length, ELLIPSIS, true);
    length += 3;
  }
  shapes.add(shape, 0, length, count);
}
