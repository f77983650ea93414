// Gives each distinct run of bytes a code, without making a string or an object, and outside the JavaScript heap.
//
// The table is open addressing over pairs of a hash and an entry's place, so a look-up touches one slot and one entry.
// Equality is always of bytes. The usual hash is fixed, so keys can be made to collide in it: a dictionary that meets a
// long probe changes to a hash with a random key.

import { eachEntry, EntryList, HEADER_WORDS } from "./entries.js";
import { hashBytes, scramble } from "./hash.js";
import { FEWEST_TO_PRELOAD, keepLoaded } from "./preloading.js";
import { ByteSink, type Rows, type Spans, tailMask } from "./spans.js";

const LONGEST_PROBE = 256;
const PRIME = 2 ** 31 - 1;

export class Dictionary {
  readonly list = new EntryList();
  private slots = new Int32Array(2 * 64);
  /** 0 while the fixed hash serves. */
  private key = 0;

  get size(): number {
    return this.list.size;
  }

  /** Depends only on the set of entries, not on their order. */
  get byteLength(): number {
    return this.list.used * 4;
  }

  /** The code of these bytes, which is the former `size` if they are new. `hash` is from `hashBytes`. */
  intern(view: DataView, start: number, end: number, hash: number): number {
    const tag = this.key === 0 ? hash : this.keyedHash(view, start, end);
    const slot = this.slotOf(view, start, end, tag);
    if (slot < 0) return this.intern(view, start, end, hash);
    const place = this.slots[slot + 1];
    return place === 0 ? this.add(view, start, end, tag, slot) : this.list.words[place];
  }

  /** The code of these bytes, or -1. */
  find(view: DataView, start: number, end: number, hash: number): number {
    const slot = this.slotOf(view, start, end, this.key === 0 ? hash : this.keyedHash(view, start, end));
    if (slot < 0) return this.find(view, start, end, hash);
    const place = this.slots[slot + 1];
    return place === 0 ? -1 : this.list.words[place];
  }

  /** Puts the code of each row at the row's own position in `codes`. `hashes` is from `hashRows`. */
  internRows({ view, spans, first, stride }: Spans, rows: Rows, hashes: Int32Array, codes: Int32Array): void {
    if (this.slots.length > 2 * FEWEST_TO_PRELOAD) {
      let bits = 0;
      for (let index = 0; index < rows.length; index++) bits |= this.preload(hashes[index]);
      keepLoaded(bits);
    }
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const at = first + row * stride;
      codes[row] = this.intern(view, spans[at], spans[at + 1], hashes[index]);
    }
  }

  /** Loads what a look-up will need, and gives bits for `keepLoaded`. */
  preload(hash: number): number {
    const { slots } = this;
    return this.list.words[slots[((hash << 1) & (slots.length - 2)) + 1] + HEADER_WORDS];
  }

  /** The slot that holds these bytes, or the free one for them; -1 if the hash had to change. */
  private slotOf(view: DataView, start: number, end: number, tag: number): number {
    const { slots } = this;
    const { words } = this.list;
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
      if (position + 4 > end && words[word] === (view.getInt32(position, true) & tailMask(end - position))) return slot;
    }
    this.rekey();
    return -1;
  }

  private add(view: DataView, start: number, end: number, tag: number, slot: number): number {
    const { slots, list } = this;
    slots[slot] = tag;
    slots[slot + 1] = list.used;
    const code = list.add(view, start, end);
    // At most five slots in eight are taken.
    if (this.size * 16 > slots.length * 5) this.growSlots();
    return code;
  }

  private growSlots(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2 ** Math.max(1, Math.ceil(Math.log2(this.list.growth))));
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
    const { entries } = this.list;
    eachEntry(entries, (view, start, end, code) => this.place(this.keyedHash(view, start, end), entries.places[code]));
  }

  /** A polynomial in the key, which two given texts share for few keys. */
  private keyedHash(view: DataView, start: number, end: number): number {
    let hash = 1;
    for (let position = start; position < end; position++) hash = (hash * this.key + view.getUint8(position)) % PRIME;
    return scramble(hash);
  }
}

let scratch: ByteSink | undefined;

/** Holds until the next call. */
function encoded(text: string): ByteSink {
  scratch ??= new ByteSink();
  scratch.length = 0;
  scratch.write(text);
  return scratch;
}

/** The code of a string, for those that do not come as bytes. */
export function internText(dictionary: Dictionary, text: string): number {
  const { view, length } = encoded(text);
  return dictionary.intern(view, 0, length, hashBytes(view, 0, length));
}

/** As `internText`, but -1 for a string that is new. */
export function findText(dictionary: Dictionary, text: string): number {
  const { view, length } = encoded(text);
  return dictionary.find(view, 0, length, hashBytes(view, 0, length));
}
