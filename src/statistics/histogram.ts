// An attribute's histogram: exact while its distinct values fit, and a sketch with a sample after that. Whether they
// fit is a property of the set of values, and each part merges in any order, so threads never show in the figures.

import { DATE_MARK, ITEM_MARK, NUMBER_MARK, SLACK } from "../engine/batches/batch.js";
import type { Dictionary } from "../engine/batches/dictionary.js";
import { hashBytes, hashRows } from "../engine/batches/hash.js";
import { viewOf } from "../engine/batches/memory.js";
import { unsigned } from "../engine/batches/signs.js";
import type { Rows, Spans } from "../engine/batches/spans.js";
import { Counts, type CountsState, eachCount, type Frequency } from "./counts.js";
import { Sample, type SampleState } from "./sample.js";
import { addShape } from "./shapes.js";
import { Sketch, type SketchState } from "./sketch.js";

/** Past this many shapes, their counts are estimated from the sample. */
const MOST_SHAPES = 20_000;
/** A value that was sampled fewer times is too rare to be told from the sketch's noise. */
const LEAST_HITS = 3;

export interface HistogramSettings {
  readonly exactUpTo: number;
  readonly exactBytes: number;
  readonly masks: boolean;
}

/** Of the values that are not empty, in characters. */
export interface Lengths {
  count: number;
  min: number;
  max: number;
  sum: number;
}

export interface HistogramState {
  readonly lengths: Lengths;
  /** Whether any value was a typed cell, whose mark sets it apart from the same text. */
  readonly marked: boolean;
  readonly sample: SampleState;
  /** Either this, or `sketch`. */
  readonly exact?: CountsState;
  readonly sketch?: SketchState;
  /** With `sketch`, while they are few enough. */
  readonly shapes?: CountsState;
}

/** Each row's code in a dictionary. Equal codes mean equal bytes. */
export interface Counted {
  readonly dictionary: Dictionary;
  readonly codes: Int32Array;
}

export class Histogram {
  readonly lengths: Lengths = { count: 0, min: Number.MAX_SAFE_INTEGER, max: 0, sum: 0 };
  private marked = false;
  private values: Counts | Sketch;
  private shapes: Counts | undefined;
  private readonly sample: Sample;

  constructor(private readonly settings: HistogramSettings) {
    this.values = new Counts();
    this.sample = new Sample(this.values.dictionary);
  }

  get state(): HistogramState {
    const { lengths, marked, values } = this;
    const counted = values instanceof Counts ? { exact: values.state } : { sketch: values, shapes: this.shapes?.state };
    return { lengths, marked, sample: this.sample.state, ...counted };
  }

  /**
   * Counts the cells and says how many are filled, with their codes while the histogram is exact. If any is a list, it
   * counts none and gives nothing. `ranks` has each row's `rankOf`.
   */
  addCells(texts: Spans, rows: Rows, ranks: Uint8Array): { filled: number; counted?: Counted } | undefined {
    const { hashes, characters } = hashRows(texts, rows);
    const filled = this.measure(texts, rows, characters);
    if (filled === undefined) return undefined;
    const { values } = this;
    if (values instanceof Counts) {
      const codes = values.addRows(texts, rows, hashes);
      this.sample.addRows(texts, rows, ranks, hashes, codes);
      this.keepBounded();
      return { filled, counted: { dictionary: values.dictionary, codes } };
    }
    for (let index = 0; index < rows.length; index++) if (characters[index] > 0) values.add(hashes[index], 1);
    this.sample.addRows(texts, rows, ranks, hashes);
    if (this.shapes) addShapes(this.shapes, texts, rows);
    this.keepBounded();
    return { filled };
  }

  merge(other: HistogramState): void {
    const { lengths } = this;
    lengths.count += other.lengths.count;
    lengths.sum += other.lengths.sum;
    lengths.min = Math.min(lengths.min, other.lengths.min);
    lengths.max = Math.max(lengths.max, other.lengths.max);
    this.marked ||= other.marked;
    if (other.sketch) {
      this.sketch().merge(other.sketch);
      if (other.shapes) this.shapes?.merge(other.shapes);
      else this.shapes = undefined;
    } else if (other.exact) {
      if (this.values instanceof Counts) this.values.merge(other.exact);
      else this.replay(other.exact, this.values);
    }
    this.sample.merge(other.sample);
    this.keepBounded();
  }

  /**
   * The counts of all values if they are exact, or else estimates for the frequent ones. `spell` gives a signed text
   * its one spelling.
   */
  summary(spell?: (text: string) => string): { exact: boolean; distinct: number; counts: Counts } {
    const { values } = this;
    if (values instanceof Counts) {
      const counts = spell || this.marked ? values.respelt(spell ?? unsigned) : values;
      return { exact: true, distinct: counts.distinct, counts };
    }
    const counts = new Counts();
    const isWhole = this.sample.rank === 0;
    const estimate = values.counter();
    for (const { value, hash, hits } of this.sample.values(isWhole ? 1 : LEAST_HITS)) {
      counts.addText((spell ?? unsigned)(value), isWhole ? hits : Math.max(hits, estimate(hash)));
    }
    return { exact: false, distinct: Math.min(values.distinct(), this.lengths.count), counts };
  }

  topShapes(limit: number): Frequency[] {
    const shapes = this.shapes ?? new Counts();
    if (this.values instanceof Counts) {
      eachCount(this.values.state, (view, start, end, count) => addShape(shapes, view, start, end, count));
    } else if (!this.shapes) {
      for (const { value, hits } of this.sample.values(1)) {
        const bytes = Buffer.from(unsigned(value) + " ".repeat(SLACK));
        addShape(shapes, viewOf(bytes), 0, bytes.length - SLACK, hits * 2 ** this.sample.rank);
      }
    }
    return [...shapes.top(limit)];
  }

  private measure({ bytes, spans, first, stride }: Spans, rows: Rows, characters: Int32Array): number | undefined {
    let count = 0;
    let sum = 0;
    let marks = 0;
    let min = 0x7fffffff;
    let max = 0;
    for (let index = 0; index < rows.length; index++) {
      if (characters[index] === 0) continue;
      const opening = bytes[spans[first + rows[index] * stride]];
      if (opening === ITEM_MARK) return undefined;
      const mark = opening === NUMBER_MARK || opening === DATE_MARK ? 1 : 0;
      const length = characters[index] - mark;
      count++;
      sum += length;
      marks |= mark;
      if (length < min) min = length;
      if (length > max) max = length;
    }
    if (count === 0) return 0;
    const { lengths } = this;
    lengths.count += count;
    lengths.sum += sum;
    lengths.min = Math.min(lengths.min, min);
    lengths.max = Math.max(lengths.max, max);
    this.marked ||= marks !== 0;
    return count;
  }

  private keepBounded(): void {
    const { values, settings } = this;
    const isFull = (counts: Counts): boolean =>
      counts.distinct > settings.exactUpTo || counts.dictionary.byteLength > settings.exactBytes;
    if (values instanceof Counts && isFull(values)) this.sketch();
    if (this.shapes && this.shapes.distinct > MOST_SHAPES) this.shapes = undefined;
  }

  /** The sketch, which takes over from the exact counts if it has not yet. */
  private sketch(): Sketch {
    const { values } = this;
    if (values instanceof Sketch) return values;
    this.values = new Sketch();
    this.shapes = this.settings.masks ? new Counts() : undefined;
    this.replay(values.state, this.values);
    this.sample.detach();
    return this.values;
  }

  private replay(counts: CountsState, sketch: Sketch): void {
    const { shapes } = this;
    eachCount(counts, (view, start, end, count) => {
      sketch.add(hashBytes(view, start, end), count);
      if (shapes && shapes.distinct <= MOST_SHAPES) addShape(shapes, view, start, end, count);
    });
  }
}

function addShapes(shapes: Counts, { view, spans, first, stride }: Spans, rows: Rows): void {
  for (let index = 0; index < rows.length; index++) {
    const at = first + rows[index] * stride;
    if (spans[at] < spans[at + 1]) addShape(shapes, view, spans[at], spans[at + 1], 1);
  }
}
