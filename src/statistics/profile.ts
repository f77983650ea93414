import { readingSigns, unsigned } from "../engine/batches/signs.js";
import { type Conversion, converter } from "../values/conversion.js";
import { isoOf } from "../values/dates/index.js";
import { LIMITS } from "../values/limits.js";
import { textOf } from "../values/text.js";
import { Failure, isDate, type Scalar, type ScalarType } from "../values/value.js";
import type { Counts, Frequency } from "./counts.js";
import type { AttributeStatistics } from "./document.js";
import { Histogram, type HistogramState } from "./histogram.js";
import { Range, type RangeState } from "./range.js";
import { DEFAULT_EXACT_UP_TO, type StatisticsSettings } from "./settings.js";

/** Stands for a sensitive value. */
export const MASKED = "***";

export interface ProfiledAttribute {
  readonly name: string;
  readonly type: ScalarType;
  readonly description?: string;
  readonly sensitive: boolean;
  /** How the counted texts convert, where they are a typed attribute's as read. */
  readonly conversion?: Conversion;
}

export interface ProfileState {
  readonly filled: number;
  readonly empty: number;
  readonly histogram: HistogramState;
  readonly range: RangeState;
}

/** The one spelling of a value in the statistics. */
export function spellingOf(value: Scalar): string {
  return isDate(value) ? isoOf(value) : textOf(value);
}

/** All that the statistics gather of one attribute. A list adds each of its items. */
export class Profile {
  filled = 0;
  empty = 0;
  readonly histogram: Histogram;
  readonly range = new Range();

  /** `peers` is the number of attributes that share the memory for exact counts. */
  constructor(
    readonly attribute: ProfiledAttribute,
    private readonly settings: StatisticsSettings,
    peers: number,
  ) {
    const isComplete = settings.histograms !== undefined;
    this.histogram = new Histogram({
      exactUpTo: isComplete ? Infinity : (settings.exactUpTo ?? DEFAULT_EXACT_UP_TO),
      exactBytes: isComplete ? Infinity : LIMITS.exactValueBytes / peers,
      masks: settings.masks === true && !attribute.sensitive,
    });
  }

  get state(): ProfileState {
    return { filled: this.filled, empty: this.empty, histogram: this.histogram.state, range: this.range.state };
  }

  merge(other: ProfileState): void {
    this.filled += other.filled;
    this.empty += other.empty;
    this.histogram.merge(other.histogram);
    this.range.merge(other.range);
  }

  summary(top: number, now: number): AttributeStatistics {
    const { type, description, sensitive } = this.attribute;
    const { exact, distinct, counts } = this.counted(now);
    const { filled, empty } = this;
    const common = { type, description, filled, empty, distinct, exact, top: [...this.listed(counts, top)] };
    if (sensitive) return { ...common, sensitive };
    const { count, min, max, sum } = this.histogram.lengths;
    return {
      ...common,
      masks: this.settings.masks ? this.histogram.topShapes(top) : undefined,
      length: count === 0 ? undefined : { min, max, mean: Math.round((100 * sum) / count) / 100 },
      ...this.range.summary(),
    };
  }

  /** Every value, in the order of `top`. */
  frequencies(now: number): Iterable<Frequency> {
    return this.listed(this.counted(now).counts, Infinity);
  }

  private counted(now: number): ReturnType<Histogram["summary"]> {
    const { conversion } = this.attribute;
    if (!conversion) return this.histogram.summary();
    const convert = readingSigns(converter(conversion, now));
    return this.histogram.summary((text) => {
      const value = convert(text);
      return value instanceof Failure || value === null ? unsigned(text) : spellingOf(value);
    });
  }

  private *listed(counts: Counts, limit: number): Generator<Frequency> {
    for (const frequency of counts.top(limit))
      yield this.attribute.sensitive ? { ...frequency, value: MASKED } : frequency;
  }
}
