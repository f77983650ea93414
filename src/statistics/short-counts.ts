// Most values that repeat are short. Four words that overlap cover any text of up to sixteen bytes, so such a text is
// found and counted in one slot, without a loop over its bytes. This only saves work: what it lacks, the dictionary has.

import { lengthOf } from "../engine/batches/hash.js";
import { grown } from "../engine/batches/memory.js";
import { type Rows, type Spans, tailMask } from "../engine/batches/spans.js";

const LONGEST_BYTES = 16;
const MOST_CODES = 2 ** 16;
/** Texts that were made to collide go to the dictionary, which guards against them. */
const LONGEST_PROBE = 16;

// A slot has the four words, then these. Its facts are a code, a length in characters, and one in bytes.
const FACTS = 4;
const COUNT = 5;
const SLOT_WORDS = 6;
const LENGTH_BITS = 5;
const LENGTH_MASK = 2 ** LENGTH_BITS - 1;

/** The weight with which rows are not counted, but their texts are given slots. */
const LEARNING = 0;

let unknownRows = new Int32Array(1024);

function hashOf(first: number, second: number, third: number, last: number): number {
  const mixed =
    Math.imul(first, 0x9e3779b1) +
    Math.imul(second, 0x85ebca6b) +
    Math.imul(third, 0xc2b2ae35) +
    Math.imul(last, 0x27d4eb2f);
  return Math.imul(mixed ^ (mixed >>> 16), 0x9e3779b1);
}

export class ShortCounts {
  /** The cells that the last `count` found, and their characters. */
  found = 0;
  characters = 0;
  /** No count can be above this. */
  unsettled = 0;
  private slots = new Int32Array(16 * SLOT_WORDS);
  /** Turns a hash into the number of a slot. */
  private shift = 32 - 4;

  /**
   * Counts the known texts `weight` times, and puts their codes in `codes`, with 0 for an empty one. Gives the other
   * rows, which hold until the next call.
   */
  count(texts: Spans, rows: Rows, codes: Int32Array, weight: 1 | -1): Rows {
    unknownRows = grown(unknownRows, rows.length);
    const unknown = unknownRows.subarray(0, this.visit(texts, rows, codes, weight));
    this.unsettled += this.found;
    return unknown;
  }

  /** `codes` has those of these rows, and all are below `size`. */
  learn(texts: Spans, rows: Rows, codes: Int32Array, size: number): void {
    if (size > MOST_CODES) return;
    while (size * 2 * SLOT_WORDS > this.slots.length) this.grow();
    this.visit(texts, rows, codes, LEARNING);
  }

  /** Moves the counts over to an array by code. */
  settle(counts: Float64Array): void {
    if (this.unsettled === 0) return;
    const { slots } = this;
    for (let slot = 0; slot < slots.length; slot += SLOT_WORDS) {
      counts[slots[slot + FACTS] >> (2 * LENGTH_BITS)] += slots[slot + COUNT];
      slots[slot + COUNT] = 0;
    }
    this.unsettled = 0;
  }

  /** Gives the number of unknown rows. */
  private visit({ view, spans, first, stride }: Spans, rows: Rows, codes: Int32Array, weight: number): number {
    const { slots, shift } = this;
    const unknown = unknownRows;
    const count = rows.length;
    const mask = -1 >>> shift;
    let unknowns = 0;
    let empties = 0;
    let characters = 0;
    each: for (let index = 0; index < count; index++) {
      const row = rows[index];
      const at = (first + Math.imul(row, stride)) | 0;
      const start = spans[at];
      const length = (spans[(at + 1) | 0] - start) | 0;
      if (length === 0) {
        codes[row] = 0;
        empties++;
        continue;
      }
      if (length <= LONGEST_BYTES) {
        let head = view.getInt32(start, true);
        let second = 0;
        let third = 0;
        let tail = 0;
        if (length < 4) head &= tailMask(length);
        else {
          const inset = ((length - 1) >> 3) << 2;
          const last = (start + length - 4) | 0;
          second = view.getInt32((start + inset) | 0, true);
          third = view.getInt32((last - inset) | 0, true);
          tail = view.getInt32(last, true);
        }
        const home = hashOf(head, second, third, tail) >>> shift;
        for (let probe = 0; probe < LONGEST_PROBE; probe++) {
          const slot = Math.imul((home + probe) & mask, SLOT_WORDS);
          const facts = slots[(slot + FACTS) | 0];
          const ends = (slots[slot] ^ head) | (slots[(slot + 3) | 0] ^ tail);
          const middle = (slots[(slot + 1) | 0] ^ second) | (slots[(slot + 2) | 0] ^ third);
          if ((ends | middle | ((facts & LENGTH_MASK) ^ length)) === 0) {
            slots[(slot + COUNT) | 0] += weight;
            codes[row] = facts >> (2 * LENGTH_BITS);
            characters = (characters + ((facts >> LENGTH_BITS) & LENGTH_MASK)) | 0;
            continue each;
          }
          if (facts !== 0) continue;
          if (weight !== LEARNING) break;
          slots[slot] = head;
          slots[slot + 1] = second;
          slots[slot + 2] = third;
          slots[slot + 3] = tail;
          slots[slot + FACTS] =
            (((codes[row] << LENGTH_BITS) | lengthOf(view, start, start + length)) << LENGTH_BITS) | length;
          break;
        }
      }
      if (weight !== LEARNING) unknown[unknowns++] = row;
    }
    this.found = count - empties - unknowns;
    this.characters = characters;
    return unknowns;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(old.length * 2));
    const mask = -1 >>> --this.shift;
    for (let from = 0; from < old.length; from += SLOT_WORDS) {
      if (old[from + FACTS] === 0) continue;
      let number = hashOf(old[from], old[from + 1], old[from + 2], old[from + 3]) >>> this.shift;
      while (slots[number * SLOT_WORDS + FACTS] !== 0) number = (number + 1) & mask;
      for (let word = 0; word < SLOT_WORDS; word++) slots[number * SLOT_WORDS + word] = old[from + word];
    }
  }
}
