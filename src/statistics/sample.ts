// A sample of an attribute's values that depends on the records alone, not on which thread met them. Each record has
// a rank, from a hash of its number, that reaches n for one record in 2ⁿ. The sample holds all values of at least
// the lowest rank at which they fit.

import { Dictionary, eachEntry, type Entries, grown } from "../engine/batches/dictionary.js";
import { hashBytes, scramble } from "../engine/batches/hash.js";
import { viewOf } from "../engine/batches/memory.js";
import { ByteSink, type Rows, type Spans } from "../engine/batches/spans.js";
import { textIn } from "./counts.js";

/** With at least half of this, a value in one record of a thousand is expected sixteen times. */
const CAPACITY = 32_768;
/** Only this much of a value is kept. */
const LONGEST_BYTES = 500;

export function rankOf(record: number, item = 0): number {
  return Math.clz32(scramble(record ^ Math.imul(item, 0x9e3779b1)));
}

export interface SampleState {
  readonly rank: number;
  readonly length: number;
  /** Of each sampled value: its hash, its rank, and the code of its text. */
  readonly hashes: Int32Array;
  readonly ranks: Uint8Array;
  readonly codes: Int32Array;
  readonly texts: Entries;
}

export interface Sampled {
  readonly value: string;
  readonly hash: number;
  hits: number;
}

export class Sample {
  /** Each sampled value stands for 2 to the power of this. */
  rank = 0;
  private length = 0;
  private hashes = new Int32Array(64);
  private ranks = new Uint8Array(64);
  private codes = new Int32Array(64);
  private ownsTexts = false;

  /** Until `detach`, the sample refers to the histogram's own dictionary, and so copies nothing. */
  constructor(private texts: Dictionary) {}

  /** Gives the sample a dictionary of just its own values. */
  detach(): void {
    const old = this.texts;
    this.texts = new Dictionary();
    this.ownsTexts = true;
    let view = viewOf(new Uint8Array());
    const keep = (bytes: Buffer, start: number, end: number): number => {
      if (view.buffer !== bytes.buffer) view = viewOf(bytes);
      return this.keep(view, start, end);
    };
    for (let at = 0; at < this.length; at++) this.codes[at] = old.read(this.codes[at], keep);
  }

  get state(): SampleState {
    const { rank, length, hashes, ranks, codes } = this;
    return { rank, length, hashes, ranks, codes, texts: this.texts.entries };
  }

  /** `codes` is needed until `detach`. */
  addRows(
    { view, spans, first, stride }: Spans,
    rows: Rows,
    ranks: Uint8Array,
    hashes: Int32Array,
    codes?: Int32Array,
  ): void {
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      if (ranks[row] < this.rank) continue;
      const at = first + row * stride;
      if (spans[at] === spans[at + 1]) continue;
      this.push(hashes[index], ranks[row], codes ? codes[row] : this.keep(view, spans[at], spans[at + 1]));
    }
    this.thin(this.rank);
  }

  merge(other: SampleState): void {
    const recoded = new Int32Array(other.texts.places.length).fill(-1);
    const rank = Math.max(this.rank, other.rank);
    for (let at = 0; at < other.length; at++) if (other.ranks[at] >= rank) recoded[other.codes[at]] = 0;
    eachEntry(other.texts, (view, start, end, code) => {
      if (recoded[code] === 0) recoded[code] = this.keep(view, start, end);
    });
    for (let at = 0; at < other.length; at++) {
      if (other.ranks[at] >= rank) this.push(other.hashes[at], other.ranks[at], recoded[other.codes[at]]);
    }
    this.thin(rank);
  }

  /** The values that were sampled at least `least` times. */
  values(least: number): Sampled[] {
    const hits = new Int32Array(this.texts.size);
    for (let at = 0; at < this.length; at++) hits[this.codes[at]]++;
    // Long values that start alike share a code, and only their hashes tell them apart.
    const found = new Map<number, Sampled>();
    for (let at = 0; at < this.length; at++) {
      const code = this.codes[at];
      if (hits[code] < least) continue;
      const key = code * 2 ** 32 + this.hashes[at];
      const known = found.get(key);
      if (known) known.hits++;
      else found.set(key, { value: this.texts.read(code, textIn), hash: this.hashes[at], hits: 1 });
    }
    return [...found.values()].filter((value) => value.hits >= least);
  }

  private keep(view: DataView, start: number, end: number): number {
    if (!this.ownsTexts || end - start <= LONGEST_BYTES)
      return this.texts.intern(view, start, end, hashBytes(view, start, end));
    let cut = start + LONGEST_BYTES - 3;
    while ((view.getUint8(cut) & 0xc0) === 0x80) cut--;
    shortened ??= new ByteSink();
    shortened.length = 0;
    shortened.append(view, start, cut);
    shortened.write("…");
    return this.keep(shortened.view, 0, shortened.length);
  }

  private push(hash: number, rank: number, code: number): void {
    if (this.length === this.hashes.length) {
      this.hashes = grown(this.hashes, this.length + 1);
      this.ranks = grown(this.ranks, this.length + 1);
      this.codes = grown(this.codes, this.length + 1);
    }
    this.hashes[this.length] = hash;
    this.ranks[this.length] = rank;
    this.codes[this.length++] = code;
  }

  private thin(least: number): void {
    if (least === this.rank && this.length <= CAPACITY) return;
    const { hashes, ranks, codes } = this;
    this.rank = least === this.rank ? least + 1 : least;
    let kept = 0;
    for (let at = 0; at < this.length; at++) {
      if (ranks[at] < this.rank) continue;
      hashes[kept] = hashes[at];
      ranks[kept] = ranks[at];
      codes[kept++] = codes[at];
    }
    this.length = kept;
    if (this.ownsTexts) this.detach();
    this.thin(this.rank);
  }
}

let shortened: ByteSink | undefined;
