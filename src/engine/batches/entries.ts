import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { grown } from "./memory.js";
import { tailMask } from "./spans.js";

/** Before an entry's bytes come its code and its length. */
export const HEADER_WORDS = 2;
const MOST_GROWTH = 16;
const MOST_WORDS = LIMITS.dictionaryBytes / 4;
/** So that copying a whole entry may read past its end. */
const SPARE_WORDS = 4;

/** A list of entries, as plain data. */
export interface Entries {
  readonly words: Int32Array;
  /** By code, where in `words` its entry is. */
  readonly places: Int32Array;
}

/** Where an entry's bytes start in the buffer of `words`. */
export function startOf({ places }: Entries, code: number): number {
  return (places[code] + HEADER_WORDS) * 4;
}

export function endOf(entries: Entries, code: number): number {
  return startOf(entries, code) + entries.words[entries.places[code] + 1];
}

/** Calls `visit` with each entry's bytes, in the order of their codes. */
export function eachEntry(
  entries: Entries,
  visit: (view: DataView, start: number, end: number, code: number) => void,
): void {
  const view = new DataView(entries.words.buffer);
  for (let code = 0; code < entries.places.length; code++)
    visit(view, startOf(entries, code), endOf(entries, code), code);
}

/** Runs of bytes outside the JavaScript heap. They lie end to end in one array of words, each padded with zeros. */
export class EntryList {
  size = 0;
  /** A guess at the final `size`, with which growing takes fewer steps. */
  expected = 0;
  words = new Int32Array(256);
  /** Place 0 is never used, so that it can mean no entry. */
  used = 1;
  private places = new Int32Array(32);
  private bytes = Buffer.from(this.words.buffer);

  get entries(): Entries {
    return { words: this.words, places: this.places.subarray(0, this.size) };
  }

  /** By how much it is likely to grow, as far as it is wise to prepare for that. */
  get growth(): number {
    return Math.min(Math.max(this.expected / this.size, 1), MOST_GROWTH);
  }

  /** Gives the new entry's code, which is the former `size`. Its place is the former `used`. */
  add(view: DataView, start: number, end: number): number {
    const code = this.size++;
    const place = this.used;
    this.used += HEADER_WORDS + ((end - start) >> 2) + 1;
    if (this.used + SPARE_WORDS > this.words.length || code === this.places.length) this.grow();
    const { words } = this;
    words[place] = code;
    words[place + 1] = end - start;
    let word = place + HEADER_WORDS;
    let position = start;
    for (; position + 4 <= end; position += 4) words[word++] = view.getInt32(position, true);
    words[word] = view.getInt32(position, true) & tailMask(end - position);
    this.places[code] = place;
    return code;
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

  /** Keeps only the entries with these codes, which must rise. Their positions in `codes` are their new codes. */
  retain(codes: Int32Array): void {
    const { words, places } = this;
    this.used = 1;
    this.size = codes.length;
    for (let code = 0; code < codes.length; code++) {
      const { used } = this;
      const from = places[codes[code]];
      const count = HEADER_WORDS + (words[from + 1] >> 2) + 1;
      for (let word = 1; word < count; word++) words[used + word] = words[from + word];
      words[used] = code;
      places[code] = used;
      this.used = used + count;
    }
  }

  private grow(): void {
    if (this.used > MOST_WORDS)
      throw new InputError(
        `The distinct values of one attribute pass the limit of ${LIMITS.dictionaryBytes / 2 ** 20} MB.`,
      );
    const { words, places, used, size, growth } = this;
    if (used + SPARE_WORDS > words.length)
      this.words = grown(words, Math.min(Math.ceil(used * growth), MOST_WORDS) + SPARE_WORDS);
    if (size > places.length) this.places = grown(places, Math.ceil(size * growth));
    this.bytes = Buffer.from(this.words.buffer);
  }
}
