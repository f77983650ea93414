import { Dictionary, internText } from "../engine/batches/dictionary.js";
import { eachEntry, type Entries } from "../engine/batches/entries.js";
import { hashBytes, hashRows, type Measured } from "../engine/batches/hash.js";
import { grown } from "../engine/batches/memory.js";
import { signedValue } from "../engine/batches/signs.js";
import type { Rows, Spans } from "../engine/batches/spans.js";
import { ShortCounts } from "./short-counts.js";

export interface Frequency {
  value: string;
  count: number;
}

export interface CountsState {
  readonly entries: Entries;
  readonly counts: Float64Array;
}

/** The code of the empty text, which no figure includes. */
const EMPTY = 0;
/** Keeps the short counts within 32 bits. */
const MOST_UNSETTLED = 2 ** 29;

/** A typed cell keeps its sign. */
export function textIn(bytes: Buffer, start: number, end: number): string {
  return String(signedValue(bytes, start, end) ?? "");
}

/** An exact histogram. */
export class Counts {
  readonly dictionary = new Dictionary();
  private readonly short = new ShortCounts();
  private counts = new Float64Array(32);

  constructor() {
    internText(this.dictionary, "");
  }

  get distinct(): number {
    return this.dictionary.size - 1;
  }

  get state(): CountsState {
    return { entries: this.dictionary.list.entries, counts: this.settled() };
  }

  /**
   * Puts each row's code in `codes`. If any cell is a list, it counts none. The shortest and the longest, and the typed
   * cells, are only reported when they first come.
   */
  addRows(texts: Spans, rows: Rows, codes: Int32Array): Measured {
    const { dictionary, short } = this;
    const unknown = short.count(texts, rows, codes, 1);
    const measured = hashRows(texts, unknown);
    measured.count += short.found;
    measured.sum += short.characters;
    if (measured.hasLists) short.count(texts, rows, codes, -1);
    else if (unknown.length > 0) {
      dictionary.internRows(texts, unknown, measured.hashes, codes);
      this.raiseEach(unknown, codes);
      short.learn(texts, unknown, codes, dictionary.size);
    }
    if (short.unsettled > MOST_UNSETTLED) short.settle(this.counts);
    return measured;
  }

  add(view: DataView, start: number, end: number, count: number): void {
    this.raise(this.dictionary.intern(view, start, end, hashBytes(view, start, end)), count);
  }

  addText(text: string, count: number): void {
    this.raise(internText(this.dictionary, text), count);
  }

  merge(other: CountsState): void {
    eachCount(other, (view, start, end, count) => this.add(view, start, end, count));
  }

  /** The histogram of `spell(value)`, in which values that are spelt alike are one. */
  respelt(spell: (value: string) => string): Counts {
    const result = new Counts();
    const counts = this.settled();
    for (let code = EMPTY + 1; code < this.dictionary.size; code++) {
      result.addText(spell(this.dictionary.list.read(code, textIn)), counts[code]);
    }
    return result;
  }

  /** The first `limit` values by falling count, then by value. */
  *top(limit: number): Generator<Frequency> {
    const { dictionary } = this;
    const counts = this.settled();
    const compare = (left: number, right: number): number =>
      counts[right] - counts[left] || dictionary.list.compare(left, right);
    const best: number[] = [];
    let worst = EMPTY;
    for (let code = EMPTY + 1; code < dictionary.size && limit > 0; code++) {
      if (worst !== EMPTY && compare(code, worst) > 0) continue;
      if (best.push(code) < 2 * limit) continue;
      best.sort(compare).length = limit;
      worst = best[limit - 1];
    }
    for (const code of best.sort(compare).slice(0, limit)) {
      yield { value: dictionary.list.read(code, textIn), count: counts[code] };
    }
  }

  private settled(): Float64Array {
    this.short.settle(this.counts);
    return this.counts;
  }

  private raiseEach(rows: Rows, codes: Int32Array): void {
    const counts = (this.counts = grown(this.counts, this.dictionary.size));
    for (let index = 0; index < rows.length; index++) counts[codes[rows[index]]]++;
  }

  private raise(code: number, count: number): void {
    if (code >= this.counts.length) this.counts = grown(this.counts, code + 1);
    this.counts[code] += count;
  }
}

export function eachCount(
  { entries, counts }: CountsState,
  visit: (view: DataView, start: number, end: number, count: number) => void,
): void {
  eachEntry(entries, (view, start, end, code) => {
    if (code !== EMPTY) visit(view, start, end, counts[code]);
  });
}
