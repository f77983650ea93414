// Gives each distinct run of bytes a code, without making a string or an object, and outside the JavaScript heap.
//
// Entries lie end to end in one array of words: the code, the length, and the bytes padded with zeros. The table is
// open addressing over pairs of a hash and an entry's place, so a look-up touches one slot and one entry. Equality is
// always of bytes. The usual hash is fixed, so keys can be made to collide in it: a dictionary that meets a long probe
// changes to a hash with a random key.

import { InputError } from "../../values/errors.js";
import { hashBytes, scramble } from "./hash.js";
import { viewOf } from "./memory.js";
import { type Rows, type Spans, TAIL_MASKS } from "./spans.js";

const HEADER_WORDS = 2;
const LONGEST_PROBE = 256;
const MOST_WORDS = 2 ** 29;
const PRIME = 2 ** 31 - 1;

export function grown<Numbers extends Uint8Array | Int32Array | Float64Array>(
  numbers: Numbers,
  length: number,
): Numbers {
  if (length <= numbers.length) return numbers;
  const larger = new (numbers.constructor as new (length: number) => Numbers)(Math.max(length, numbers.length * 2));
  larger.set(numbers);
  return larger;
}

/** A dictionary's entries, as plain data. */
export interface Entries {
  readonly words: Int32Array;
  readonly places: Int32Array;
}

/** Calls `visit` with each entry's bytes, in the order of their codes. */
export function eachEntry(
  { words, places }: Entries,
  visit: (view: DataView, start: number, end: number, code: number) => void,
): void {
  const view = new DataView(words.buffer);
  for (let code = 0; code < places.length; code++) {
    const start = (places[code] + HEADER_WORDS) * 4;
    visit(view, start, start + words[places[code] + 1], code);
  }
}

export class Dictionary {
  size = 0;
  private slots = new Int32Array(2 * 64);
  private places = new Int32Array(32);
  private words = new Int32Array(256);
  /** Place 0 is never used, so that it can mean a free slot. */
  private used = 1;
  private bytes = Buffer.from(this.words.buffer);
  /** 0 while the fixed hash serves. */
  private key = 0;

  /** Depends only on the set of entries, not on their order. */
  get byteLength(): number {
    return this.used * 4;
  }

  get entries(): Entries {
    return { words: this.words, places: this.places.subarray(0, this.size) };
  }

  /** The code of these bytes, which is the former `size` if they are new. `hash` is from `hashBytes`. */
  intern(view: DataView, start: number, end: number, hash: number): number {
    const tag = this.key === 0 ? hash : this.keyedHash(view, start, end);
    const slot = this.slotOf(view, start, end, tag);
    if (slot < 0) return this.intern(view, start, end, hash);
    const place = this.slots[slot + 1];
    return place === 0 ? this.add(view, start, end, tag, slot) : this.words[place];
  }

  /** The code of these bytes, or -1. */
  find(view: DataView, start: number, end: number, hash: number): number {
    const slot = this.slotOf(view, start, end, this.key === 0 ? hash : this.keyedHash(view, start, end));
    if (slot < 0) return this.find(view, start, end, hash);
    const place = this.slots[slot + 1];
    return place === 0 ? -1 : this.words[place];
  }

  /** The code of each row, at the row's own position. `hashes` is from `hashRows`. */
  internRows({ view, spans, first, stride }: Spans, rows: Rows, hashes: Int32Array): Int32Array {
    const codes = new Int32Array(rows.length === 0 ? 0 : rows[rows.length - 1] + 1);
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const at = first + row * stride;
      codes[row] = this.intern(view, spans[at], spans[at + 1], hashes[index]);
    }
    return codes;
  }

  read<Result>(code: number, decode: (bytes: Buffer, start: number, end: number) => Result): Result {
    const start = (this.places[code] + HEADER_WORDS) * 4;
    return decode(this.bytes, start, start + this.words[this.places[code] + 1]);
  }

  /** By bytes, which for UTF-8 is by code point. */
  compare(left: number, right: number): number {
    const { bytes, words, places } = this;
    const leftLength = words[places[left] + 1];
    const rightLength = words[places[right] + 1];
    const leftStart = (places[left] + HEADER_WORDS) * 4;
    const rightStart = (places[right] + HEADER_WORDS) * 4;
    for (let index = 0, shared = Math.min(leftLength, rightLength); index < shared; index++) {
      const difference = bytes[leftStart + index] - bytes[rightStart + index];
      if (difference !== 0) return difference;
    }
    return leftLength - rightLength;
  }

  /** The slot that holds these bytes, or the free one for them; -1 if the hash had to change. */
  private slotOf(view: DataView, start: number, end: number, tag: number): number {
    const { slots, words } = this;
    const mask = slots.length - 2;
    for (let probe = 0, slot = (tag << 1) & mask; probe < LONGEST_PROBE; probe++, slot = (slot + 2) & mask) {
      const place = slots[slot + 1];
      if (place === 0) return slot;
      if (slots[slot] !== tag || words[place + 1] !== end - start) continue;
      let word = place + HEADER_WORDS;
      let position = start;
      while (position + 4 <= end && words[word] === view.getInt32(position, true)) {
        position += 4;
        word++;
      }
      if (position + 4 > end && words[word] === (view.getInt32(position, true) & TAIL_MASKS[end - position]))
        return slot;
    }
    this.rekey();
    return -1;
  }

  private add(view: DataView, start: number, end: number, tag: number, slot: number): number {
    const code = this.size++;
    const place = this.used;
    this.used += HEADER_WORDS + ((end - start) >> 2) + 1;
    if (this.used > this.words.length) this.growWords();
    if (code === this.places.length) this.places = grown(this.places, code + 1);

    const { words, slots } = this;
    words[place] = code;
    words[place + 1] = end - start;
    let word = place + HEADER_WORDS;
    let position = start;
    for (; position + 4 <= end; position += 4) words[word++] = view.getInt32(position, true);
    words[word] = view.getInt32(position, true) & TAIL_MASKS[end - position];

    this.places[code] = place;
    slots[slot] = tag;
    slots[slot + 1] = place;
    // At most five slots in eight are taken.
    if (this.size * 16 > slots.length * 5) this.growSlots();
    return code;
  }

  private growWords(): void {
    if (this.used > MOST_WORDS) throw new InputError("The distinct values of one attribute take more than 2 GB.");
    this.words = grown(this.words, this.used);
    this.bytes = Buffer.from(this.words.buffer);
  }

  private growSlots(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let slot = 0; slot < old.length; slot += 2) if (old[slot + 1] !== 0) this.place(old[slot], old[slot + 1]);
  }

  private place(tag: number, place: number): void {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = (tag << 1) & mask;
    while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
    slots[slot] = tag;
    slots[slot + 1] = place;
  }

  private rekey(): void {
    this.key = 256 + Math.floor(Math.random() * 2 ** 21);
    this.slots.fill(0);
    eachEntry(this.entries, (view, start, end, code) =>
      this.place(this.keyedHash(view, start, end), this.places[code]),
    );
  }

  /** A polynomial in the key, which two given texts share for few keys. */
  private keyedHash(view: DataView, start: number, end: number): number {
    let hash = 1;
    for (let position = start; position < end; position++) hash = (hash * this.key + view.getUint8(position)) % PRIME;
    return scramble(hash);
  }
}

let scratch = Buffer.alloc(256);
let scratchView = viewOf(scratch);

/** Gives the end of the text in `scratch`. */
function encode(text: string): number {
  if (scratch.length < text.length * 3 + 4) {
    scratch = Buffer.alloc(text.length * 3 + 4);
    scratchView = viewOf(scratch);
  }
  return scratch.write(text);
}

/** The code of a string, for the few that do not come as bytes. */
export function internText(dictionary: Dictionary, text: string): number {
  const end = encode(text);
  return dictionary.intern(scratchView, 0, end, hashBytes(scratchView, 0, end));
}

/** As `internText`, but -1 for a string that is new. */
export function findText(dictionary: Dictionary, text: string): number {
  const end = encode(text);
  return dictionary.find(scratchView, 0, end, hashBytes(scratchView, 0, end));
}
