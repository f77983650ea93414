// Most values that repeat are short. Four words that overlap cover any text of up to sixteen bytes, so such a text is
// found and counted in one slot, without a loop over its bytes. What the slots lack, the dictionary has.

import { lengthOf } from "../engine/batches/hash.js";
import { grown } from "../engine/batches/memory.js";
import { FEWEST_TO_PRELOAD, keepLoaded } from "../engine/batches/preloading.js";
import type { Rows, Spans } from "../engine/batches/spans.js";

const LONGEST_BYTES = 16;
const MOST_CODES = 2 ** 16;
/** Texts that were made to collide go to the dictionary, which guards against them. */
const LONGEST_PROBE = 16;

// A slot has the four words, its facts and its count. The facts are a code, a length in characters, and one in bytes.
const FACTS = 4;
const COUNT = 5;
const SLOT_WORDS = 6;
const LENGTH_BITS = 5;
const LENGTH_MASK = 2 ** LENGTH_BITS - 1;

// A key has the four words, its length in bytes and its row.
const ROW = 5;

/** The short cells of some rows, as keys and their hashes, and the rows that cannot be counted here. */
class ShortCells {
  keys = new Int32Array(0);
  hashes = new Int32Array(0);
  count = 0;
  others = new Int32Array(0);
  otherCount = 0;

  take(texts: Spans, rows: Rows, codes: Int32Array): void {
    this.keys = grown(this.keys, rows.length * SLOT_WORDS);
    this.hashes = grown(this.hashes, rows.length);
    this.others = grown(this.others, rows.length);
    this.takeEach(texts, rows, codes);
  }

  private takeEach({ view, spans, first, stride }: Spans, rows: Rows, codes: Int32Array): void {
    const { keys, hashes, others } = this;
    const rowCount = rows.length;
    let count = 0;
    let otherCount = 0;
    for (let index = 0; index < rowCount; index++) {
      const row = rows[index];
      const at = (first + Math.imul(row, stride)) | 0;
      const start = spans[at];
      const length = (spans[(at + 1) | 0] - start) | 0;
      if (length === 0) codes[row] = 0;
      else if (length > LONGEST_BYTES) others[otherCount++] = row;
      else {
        // Up to four bytes, all the words are the same one. Up to eight, there are two.
        const last = length < 4 ? start : (start + length - 4) | 0;
        const mask = length < 4 ? ~(-1 << (length << 3)) : -1;
        const inset = ((length - 1) >> 3) << 2;
        const head = view.getInt32(start, true) & mask;
        const second = view.getInt32((start + inset) | 0, true) & mask;
        const third = view.getInt32((last - inset) | 0, true) & mask;
        const tail = view.getInt32(last, true) & mask;
        const key = Math.imul(count, SLOT_WORDS);
        keys[key] = head;
        keys[(key + 1) | 0] = second;
        keys[(key + 2) | 0] = third;
        keys[(key + 3) | 0] = tail;
        keys[(key + FACTS) | 0] = length;
        keys[(key + ROW) | 0] = row;
        hashes[count++] = hashOf(head, second, third, tail);
      }
    }
    this.count = count;
    this.otherCount = otherCount;
  }
}

const cells = new ShortCells();

function hashOf(head: number, second: number, third: number, tail: number): number {
  const front = Math.imul(head, 0x9e3779b1) + Math.imul(second, 0x85ebca6b);
  const mixed = front + Math.imul(third, 0xc2b2ae35) + Math.imul(tail, 0x27d4eb2e);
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
   * rows, in any order, which hold until the next call of a method.
   */
  count(texts: Spans, rows: Rows, codes: Int32Array, weight: 1 | -1): Rows {
    cells.take(texts, rows, codes);
    if (this.slots.length > FEWEST_TO_PRELOAD * SLOT_WORDS) this.preload();
    this.countCells(codes, weight);
    this.unsettled += this.found;
    return cells.others.subarray(0, cells.otherCount);
  }

  /** `codes` has those of these rows, and all are below `size`. */
  learn(texts: Spans, rows: Rows, codes: Int32Array, size: number): void {
    if (size > MOST_CODES || this.found === cells.count) return;
    if (size * 2 * SLOT_WORDS > this.slots.length) this.grow(size);
    cells.take(texts, rows, codes);
    this.learnCells(texts, codes);
  }

  /** Moves the counts over to an array by code. */
  settle(counts: Float64Array): void {
    if (this.unsettled === 0) return;
    this.unsettled = 0;
    const { slots } = this;
    for (let slot = 0; slot < slots.length; slot += SLOT_WORDS) {
      counts[slots[slot + FACTS] >> (2 * LENGTH_BITS)] += slots[slot + COUNT];
      slots[slot + COUNT] = 0;
    }
  }

  private preload(): void {
    const { slots, shift } = this;
    const { hashes, count } = cells;
    let bits = 0;
    for (let index = 0; index < count; index++) {
      const slot = Math.imul(hashes[index] >>> shift, SLOT_WORDS);
      bits |= slots[slot] | slots[(slot + COUNT) | 0];
    }
    keepLoaded(bits);
  }

  private countCells(codes: Int32Array, weight: number): void {
    const { slots } = this;
    const { keys, hashes, count, others } = cells;
    let { otherCount } = cells;
    let characters = 0;
    for (let index = 0, key = 0; index < count; index++, key = (key + SLOT_WORDS) | 0) {
      const slot = this.slotOf(keys, key, hashes[index]);
      const row = keys[(key + ROW) | 0];
      if (slot < 0) others[otherCount++] = row;
      else {
        const facts = slots[(slot + FACTS) | 0];
        slots[(slot + COUNT) | 0] += weight;
        codes[row] = facts >> (2 * LENGTH_BITS);
        characters = (characters + ((facts >> LENGTH_BITS) & LENGTH_MASK)) | 0;
      }
    }
    this.found = count - (otherCount - cells.otherCount);
    this.characters = characters;
    cells.otherCount = otherCount;
  }

  private learnCells({ view, spans, first, stride }: Spans, codes: Int32Array): void {
    const { slots } = this;
    const { keys, hashes, count } = cells;
    for (let index = 0, key = 0; index < count; index++, key += SLOT_WORDS) {
      const free = ~this.slotOf(keys, key, hashes[index]);
      if (free < 0 || free === slots.length) continue;
      const row = keys[key + ROW];
      const characters = lengthOf(view, spans[first + row * stride], spans[first + row * stride + 1]);
      for (let word = 0; word < FACTS; word++) slots[free + word] = keys[key + word];
      slots[free + FACTS] = (((codes[row] << LENGTH_BITS) | characters) << LENGTH_BITS) | keys[key + FACTS];
    }
  }

  /** The slot that holds this key, or else `~` of a free one for it or of the end of the slots. */
  private slotOf(keys: Int32Array, key: number, hash: number): number {
    const { slots, shift } = this;
    let probe = 0;
    do {
      const slot = Math.imul(((hash >>> shift) + probe) & (-1 >>> shift), SLOT_WORDS);
      const facts = slots[(slot + FACTS) | 0];
      const difference =
        ((facts & LENGTH_MASK) ^ keys[(key + FACTS) | 0]) |
        (slots[slot] ^ keys[key]) |
        (slots[(slot + 1) | 0] ^ keys[(key + 1) | 0]) |
        (slots[(slot + 2) | 0] ^ keys[(key + 2) | 0]) |
        (slots[(slot + 3) | 0] ^ keys[(key + 3) | 0]);
      if (difference === 0) return slot;
      if (facts === 0) return ~slot;
    } while (++probe < LONGEST_PROBE);
    return ~slots.length;
  }

  /** To between four and eight slots for each text, so that it seldom has to. */
  private grow(size: number): void {
    const old = this.slots;
    const shift = (this.shift = Math.clz32(Math.min(size * 4, MOST_CODES * 2) - 1));
    const slots = (this.slots = new Int32Array(2 ** (32 - shift) * SLOT_WORDS));
    for (let from = 0; from < old.length; from += SLOT_WORDS) {
      if (old[from + FACTS] === 0) continue;
      let number = hashOf(old[from], old[from + 1], old[from + 2], old[from + 3]) >>> shift;
      while (slots[number * SLOT_WORDS + FACTS] !== 0) number = (number + 1) & (-1 >>> shift);
      for (let word = 0; word < SLOT_WORDS; word++) slots[number * SLOT_WORDS + word] = old[from + word];
    }
  }
}
