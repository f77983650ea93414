// An attribute's histogram: exact while its distinct values fit, and a sketch with a sample after that. Whether they
// fit is a property of the set of values, and each part merges in any order, so threads never show in the figures.
//
// Counting exactly costs most where all values differ, and is then as a rule in vain. So an attribute that starts like
// that goes to the sketch at once and keeps a backlog, which is only counted if the values turn out to fit after all.

import { SLACK } from "../engine/batches/batch.js";
import type { Dictionary } from "../engine/batches/dictionary.js";
import { hashBytes, type Lengths } from "../engine/batches/hash.js";
import { viewOf } from "../engine/batches/memory.js";
import { unsigned } from "../engine/batches/signs.js";
import type { Rows, Spans } from "../engine/batches/spans.js";
import { Backlog } from "./backlog.js";
import { Counts, type CountsState, eachCount, type Frequency } from "./counts.js";
import { type Ranks, Sample, type SampleState } from "./sample.js";
import { addShape } from "./shapes.js";
import { Sketch, type SketchState } from "./sketch.js";

/** Past this many shapes, their counts are estimated from the sample. */
const MOST_SHAPES = 20_000;
/** A value that was sampled fewer times is too rare to be told from the sketch's noise. */
const LEAST_HITS = 3;
/** The sign that an attribute will not fit: this many distinct values, which are nearly all its values so far. */
const TELLING_DISTINCT = 4096;
const TELLING_SHARE = 0.98;
/** An estimate this far above the limit is past it by twelve standard errors. */
const CERTAIN_EXCESS = 1.05;
const MOST_UNMERGED = 8;

export interface HistogramSettings {
  readonly exactUpTo: number;
  readonly exactBytes: number;
  readonly masks: boolean;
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

export class Histogram {
  readonly lengths: Lengths = { count: 0, min: Number.MAX_SAFE_INTEGER, max: 0, sum: 0 };
  private marked = false;
  private values: Counts | Sketch;
  private shapes: Counts | undefined;
  private readonly sample: Sample;
  /** The samples of other parts, which are of no use as long as the counts stay exact. */
  private readonly unmerged: SampleState[] = [];
  private backlog: Backlog | undefined;
  private mayDefer: boolean;

  constructor(private readonly settings: HistogramSettings) {
    this.values = new Counts();
    this.sample = new Sample(this.values.dictionary.list);
    this.mayDefer = settings.exactUpTo < Infinity;
  }

  get state(): HistogramState {
    this.endBacklog();
    this.mergeSamples();
    const { lengths, marked, values } = this;
    const counted =
      values instanceof Counts ? { exact: values.state } : { sketch: values.state, shapes: this.shapes?.state };
    return { lengths, marked, sample: this.sample.state, ...counted };
  }

  /** The dictionary of the exact counts, while there are any. */
  get dictionary(): Dictionary | undefined {
    return this.values instanceof Counts ? this.values.dictionary : undefined;
  }

  /**
   * Counts the cells and says how many are filled. If any is a list, it counts none and gives nothing. While there is a
   * `dictionary`, each row's code in it is put in `codes`.
   */
  addCells(texts: Spans, rows: Rows, ranks: Ranks, codes: Int32Array): number | undefined {
    const measured = this.values.addRows(texts, rows, codes);
    if (measured.hasLists) return undefined;
    this.addLengths(measured);
    this.marked ||= measured.hasTypedCells;
    this.backlog?.addRows(texts, rows);
    if (this.shapes) addShapes(this.shapes, texts, rows);
    this.sample.addRows(texts, rows, ranks, codes);
    this.keepBounded();
    this.reviewBacklog();
    return measured.count;
  }

  merge(other: HistogramState): void {
    this.endBacklog(other.sketch !== undefined);
    this.addLengths(other.lengths);
    this.marked ||= other.marked;
    if (other.sketch) {
      this.sketch().merge(other.sketch);
      if (other.shapes) this.shapes?.merge(other.shapes);
      else this.shapes = undefined;
    } else if (other.exact) {
      if (this.values instanceof Counts) this.values.merge(other.exact);
      else this.replay(other.exact, this.values);
    }
    if (this.unmerged.push(other.sample) > MOST_UNMERGED) this.mergeSamples();
    this.keepBounded();
  }

  /**
   * The counts of all values if they are exact, or else estimates for the frequent ones. `spell` gives a signed text
   * its one spelling.
   */
  summary(spell?: (text: string) => string): { exact: boolean; distinct: number; counts: Counts } {
    this.endBacklog();
    const { values } = this;
    if (values instanceof Counts) {
      const counts = spell || this.marked ? values.respelt(spell ?? unsigned) : values;
      return { exact: true, distinct: counts.distinct, counts };
    }
    this.mergeSamples();
    const counts = new Counts();
    const isWhole = this.sample.rank === 0;
    const estimate = values.counter();
    for (const { value, hash, hits } of this.sample.values(isWhole ? 1 : LEAST_HITS)) {
      counts.addText((spell ?? unsigned)(value), isWhole ? hits : Math.max(hits, estimate(hash)));
    }
    return { exact: false, distinct: Math.min(values.distinct(), this.lengths.count), counts };
  }

  topShapes(limit: number): Frequency[] {
    this.endBacklog();
    const shapes = this.shapes ?? new Counts();
    if (this.values instanceof Counts) {
      eachCount(this.values.state, (view, start, end, count) => addShape(shapes, view, start, end, count));
    } else if (!this.shapes) {
      this.mergeSamples();
      for (const { value, hits } of this.sample.values(1)) {
        const bytes = Buffer.from(unsigned(value) + " ".repeat(SLACK));
        addShape(shapes, viewOf(bytes), 0, bytes.length - SLACK, hits * 2 ** this.sample.rank);
      }
    }
    return [...shapes.top(limit)];
  }

  private addLengths({ count, sum, min, max }: Lengths): void {
    if (count === 0) return;
    const { lengths } = this;
    lengths.count += count;
    lengths.sum += sum;
    lengths.min = Math.min(lengths.min, min);
    lengths.max = Math.max(lengths.max, max);
  }

  private mergeSamples(): void {
    for (const sample of this.unmerged.splice(0)) this.sample.merge(sample);
  }

  private reviewBacklog(): void {
    const { values, backlog, settings } = this;
    const { count } = this.lengths;
    if (values instanceof Counts) {
      if (!this.mayDefer || values.distinct < Math.max(TELLING_DISTINCT, count * TELLING_SHARE)) return;
      this.backlog = new Backlog(values);
      this.sketch();
    } else if (
      backlog &&
      (count > settings.exactUpTo * CERTAIN_EXCESS ** 2 || backlog.byteLength > settings.exactBytes)
    ) {
      this.endBacklog();
    }
  }

  private endBacklog(isPastLimit = false): void {
    const { values, backlog } = this;
    this.backlog = undefined;
    this.mayDefer = false;
    if (!backlog) return;
    if (isPastLimit || (values as Sketch).distinct() > this.settings.exactUpTo * CERTAIN_EXCESS)
      return backlog.discard();
    this.values = backlog.counted();
    this.shapes = undefined;
    this.keepBounded();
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
