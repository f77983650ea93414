// A sample of an attribute's values that depends on the records alone, not on which thread met them. Each record has
// a rank, from a hash of its number, that reaches n for one record in 2ⁿ. The sample holds all values of at least
// the lowest rank at which they fit.

import { endOf, type Entries, EntryList, startOf } from "../engine/batches/entries.js";
import { hashBytes, scramble } from "../engine/batches/hash.js";
import { grown, viewOf } from "../engine/batches/memory.js";
import { allRows, ByteSink, type Rows, type Spans } from "../engine/batches/spans.js";
import { textIn } from "./counts.js";

/** With at least half of this, a value in one record of a thousand is expected sixteen times. */
const CAPACITY = 32_000;
/** A sample that outgrows this gets all its room at once. */
const FEW = 2048;
/** Only this much of a value is kept. */
const LONGEST_BYTES = 500;

export function rankOf(record: number, item = 0): number {
  return Math.clz32(scramble(record ^ Math.imul(item, 0x9e3779b1)));
}

/** The ranks of some rows, in their order. All attributes sample from the same few. */
export class Ranks {
  private readonly chosen: Int32Array[] = [];

  constructor(readonly each: Uint8Array) {}

  /** The positions of the rows that reach this rank. */
  atLeast(least: number): Int32Array {
    return (this.chosen[least] ??= this.choose(least));
  }

  private choose(least: number): Int32Array {
    const { each } = this;
    const positions = new Int32Array(each.length);
    let count = 0;
    for (let position = 0; position < each.length; position++)
      if (each[position] >= least) positions[count++] = position;
    return positions.subarray(0, count);
  }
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

  /** Until `detach`, the sample refers to the texts of the histogram's own dictionary, and so copies nothing. */
  constructor(private texts: EntryList) {}

  /** Gives each sampled value a copy of its text. */
  detach(): void {
    if (this.ownsTexts) return;
    const old = this.texts;
    this.texts = new EntryList();
    this.ownsTexts = true;
    const view = viewOf(new Uint8Array(old.words.buffer));
    const keep = (_: Buffer, start: number, end: number): number => this.keep(view, start, end);
    for (let at = 0; at < this.length; at++) this.codes[at] = old.read(this.codes[at], keep);
  }

  get state(): SampleState {
    const { rank, length, hashes, ranks, codes } = this;
    return { rank, length, hashes, ranks, codes, texts: this.texts.entries };
  }

  /** `codes` is needed until `detach`. */
  addRows(texts: Spans, rows: Rows, ranks: Ranks, codes: Int32Array): void {
    const chosen = ranks.atLeast(this.rank);
    const from = this.length;
    this.makeRoom(chosen.length);
    this.pushRows(texts, rows, chosen, ranks.each);
    if (this.ownsTexts) this.keepRows(texts, from);
    else this.codeRows(codes, from);
    if (this.length > CAPACITY) this.thin(this.rank);
  }

  merge(other: SampleState): void {
    this.detach();
    const rank = Math.max(this.rank, other.rank);
    const view = new DataView(other.texts.words.buffer);
    this.makeRoom(other.length);
    for (let at = 0; at < other.length; at++) {
      if (other.ranks[at] < rank) continue;
      const start = startOf(other.texts, other.codes[at]);
      this.push(other.hashes[at], other.ranks[at], this.keep(view, start, endOf(other.texts, other.codes[at])));
    }
    this.thin(rank);
  }

  /** The values that were sampled at least `least` times. */
  values(least: number): Sampled[] {
    const sorted = this.hashes.slice(0, this.length).sort();
    const frequent = new Set<number>();
    for (let at = least - 1; at < sorted.length; at++)
      if (sorted[at] === sorted[at - least + 1]) frequent.add(sorted[at]);
    // Long values that start alike share a text, and only their hashes tell them apart.
    const found = new Map<string, Sampled>();
    for (let at = 0; at < this.length; at++) {
      const hash = this.hashes[at];
      if (!frequent.has(hash)) continue;
      const value = this.texts.read(this.codes[at], textIn);
      const known = found.get(`${hash} ${value}`);
      if (known) known.hits++;
      else found.set(`${hash} ${value}`, { value, hash, hits: 1 });
    }
    return [...found.values()].filter((value) => value.hits >= least);
  }

  /** Leaves each value's row in place of its code. */
  private pushRows({ view, spans, first, stride }: Spans, rows: Rows, chosen: Int32Array, ranks: Uint8Array): void {
    for (let next = 0; next < chosen.length; next++) {
      const row = rows[chosen[next]];
      const at = first + row * stride;
      if (spans[at] < spans[at + 1]) this.push(hashBytes(view, spans[at], spans[at + 1]), ranks[chosen[next]], row);
    }
  }

  private codeRows(codesByRow: Int32Array, from: number): void {
    const { codes, length } = this;
    for (let index = from; index < length; index++) codes[index] = codesByRow[codes[index]];
  }

  private keepRows({ view, spans, first, stride }: Spans, from: number): void {
    const { codes, length } = this;
    for (let index = from; index < length; index++) {
      const at = first + codes[index] * stride;
      codes[index] = this.keep(view, spans[at], spans[at + 1]);
    }
  }

  private keep(view: DataView, start: number, end: number): number {
    if (end - start <= LONGEST_BYTES) return this.texts.add(view, start, end);
    let cut = start + LONGEST_BYTES - 3;
    while ((view.getUint8(cut) & 0xc0) === 0x80) cut--;
    shortened ??= new ByteSink();
    shortened.length = 0;
    shortened.append(view, start, cut);
    shortened.write("…");
    return this.texts.add(shortened.view, 0, shortened.length);
  }

  private makeRoom(count: number): void {
    const needed = this.length + count;
    if (needed <= this.hashes.length) return;
    const room = needed < FEW ? needed : Math.max(needed, CAPACITY + FEW);
    this.hashes = grown(this.hashes, room);
    this.ranks = grown(this.ranks, room);
    this.codes = grown(this.codes, room);
  }

  private push(hash: number, rank: number, code: number): void {
    this.hashes[this.length] = hash;
    this.ranks[this.length] = rank;
    this.codes[this.length++] = code;
  }

  private thin(least: number): void {
    while (this.rank < least || this.length > CAPACITY) {
      this.rank = Math.max(least, this.rank + 1);
      this.length = this.dropBelow(this.rank);
      if (!this.ownsTexts) continue;
      this.texts.retain(this.codes.subarray(0, this.length));
      this.codes.set(allRows(this.length));
    }
  }

  /** Gives the number that are left. */
  private dropBelow(rank: number): number {
    const { hashes, ranks, codes, length } = this;
    let kept = 0;
    for (let at = 0; at < length; at++) {
      const own = ranks[at];
      hashes[kept] = hashes[at];
      ranks[kept] = own;
      codes[kept] = codes[at];
      // Half of them stay, so a branch would be a guess.
      kept += (rank - 1 - own) >>> 31;
    }
    return kept;
  }
}

let shortened: ByteSink | undefined;
