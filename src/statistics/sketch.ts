// What can be known of many values from their hashes, in fixed memory: how many differ (HyperLogLog, with Ertl's
// estimator) and how often one occurs (count-min). Both are sums or maxima, so the order of merging never shows.

import { hashRows, type Measured } from "../engine/batches/hash.js";
import type { Rows, Spans } from "../engine/batches/spans.js";

const REGISTER_BITS = 16;
const REGISTERS = 2 ** REGISTER_BITS;
const HIGHEST_RANK = 32 - REGISTER_BITS + 1;
const BUCKETS = 2 ** 15;
const MOST_WAITING = 2 ** 15;

export interface SketchState {
  readonly ranks: Uint8Array;
  readonly buckets: Uint32Array;
}

// A value's two buckets lie in one line of the cache: one among its first eight, and one among its last.
const firstBucket = (hash: number): number => hash & (BUCKETS - 9);
const secondBucket = (hash: number): number => (hash & (BUCKETS - 16)) | 8 | (hash >>> 29);

export class Sketch {
  private readonly ranks = new Uint8Array(REGISTERS);
  private readonly buckets = new Uint32Array(BUCKETS);
  /** Hashes wait here, so that the tables are brought into the cache once for many of them. */
  private readonly waiting = new Int32Array(MOST_WAITING);
  private waitingCount = 0;

  get state(): SketchState {
    this.catchUp();
    return { ranks: this.ranks, buckets: this.buckets };
  }

  add(hash: number, count: number): void {
    const { ranks, buckets } = this;
    const register = hash >>> (32 - REGISTER_BITS);
    const rank = Math.clz32((hash << REGISTER_BITS) | (1 << (REGISTER_BITS - 1))) + 1;
    // The greater of the two, without a branch, which would have to wait for memory.
    const excess = ranks[register] - rank;
    ranks[register] = rank + (excess & ~(excess >> 31));
    buckets[firstBucket(hash)] += count;
    buckets[secondBucket(hash)] += count;
  }

  /** Empty cells are left out, and so are all if any is a list. */
  addRows(texts: Spans, rows: Rows): Measured {
    const measured = hashRows(texts, rows);
    if (!measured.hasLists)
      this.wait(
        measured.count === rows.length ? measured.hashes : filledHashes(texts, rows, measured.hashes),
        measured.count,
      );
    return measured;
  }

  merge({ ranks, buckets }: SketchState): void {
    for (let at = 0; at < ranks.length; at++) this.ranks[at] = Math.max(this.ranks[at], ranks[at]);
    for (let at = 0; at < buckets.length; at++) this.buckets[at] += buckets[at];
  }

  distinct(): number {
    const { ranks } = this.state;
    const withRank = new Float64Array(HIGHEST_RANK + 1);
    for (let at = 0; at < REGISTERS; at++) withRank[ranks[at]]++;
    let sum = REGISTERS * tau(1 - withRank[HIGHEST_RANK] / REGISTERS);
    for (let rank = HIGHEST_RANK - 1; rank >= 1; rank--) sum = (sum + withRank[rank]) / 2;
    sum += REGISTERS * sigma(withRank[0] / REGISTERS);
    return Math.round((REGISTERS * REGISTERS) / (2 * Math.LN2 * sum));
  }

  /** Estimates a value's count from its hash, less what other values add to a typical bucket. */
  counter(): (hash: number) => number {
    const { buckets } = this.state;
    const noise = buckets.slice(0, 1024).sort()[512];
    return (hash) => Math.min(buckets[firstBucket(hash)], buckets[secondBucket(hash)]) - noise;
  }

  private wait(hashes: Int32Array, count: number): void {
    if (this.waitingCount + count > MOST_WAITING) this.catchUp();
    if (count > MOST_WAITING) return this.addEach(hashes, count);
    this.waiting.set(hashes.subarray(0, count), this.waitingCount);
    this.waitingCount += count;
  }

  private catchUp(): void {
    this.addEach(this.waiting, this.waitingCount);
    this.waitingCount = 0;
  }

  private addEach(hashes: Int32Array, count: number): void {
    for (let at = 0; at < count; at++) this.add(hashes[at], 1);
  }
}

/** Moves the hashes of the filled cells to the front. */
function filledHashes({ spans, first, stride }: Spans, rows: Rows, hashes: Int32Array): Int32Array {
  for (let index = 0, count = 0; index < rows.length; index++) {
    const at = first + rows[index] * stride;
    if (spans[at] < spans[at + 1]) hashes[count++] = hashes[index];
  }
  return hashes;
}

function sigma(share: number): number {
  if (share === 1) return Infinity;
  let sum = share;
  for (let power = share * share, weight = 1; power > 0; power *= power, weight *= 2) sum += power * weight;
  return sum;
}

function tau(share: number): number {
  if (share === 0 || share === 1) return 0;
  let sum = 1 - share;
  for (let root = Math.sqrt(share), weight = 0.5; root < 1 && weight > 2 ** -60; root = Math.sqrt(root), weight /= 2) {
    sum -= (1 - root) ** 2 * weight;
  }
  return sum / 3;
}
