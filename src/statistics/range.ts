import { Adder } from "d3-array";
import { isoOf } from "../values/dates/index.js";
import { compareNumbers, toDouble } from "../values/numbers.js";
import { type DateValue, isDate, isExactNumber, type Numeric } from "../values/value.js";
import type { AttributeStatistics } from "./document.js";

type Ranged = Numeric | DateValue;

export interface RangeState {
  readonly count: number;
  readonly min?: Ranged;
  readonly max?: Ranged;
  /** Doubles whose exact sum is the sum of the values. */
  readonly sum: readonly number[];
}

/** Keeps the sum of values near the largest double finite. A power of two loses no digit. */
const SCALE = 2 ** -64;

const magnitude = (value: Ranged): number =>
  typeof value === "number" ? value : isDate(value) ? value.millis : toDouble(value);

/** A total order, so that which of two equal instants is kept does not depend on which came first. */
function compare(left: Ranged, right: Ranged): number {
  if (!isDate(left) && !isDate(right)) return compareNumbers(left, right);
  const isDay = (value: Ranged): number => (isDate(value) && value.zone === null ? 0 : 1);
  return magnitude(left) - magnitude(right) || isDay(left) - isDay(right);
}

/** What rounding took from `left + right` to make `sum`. */
function lostIn(sum: number, left: number, right: number): number {
  const taken = sum - left;
  return left - (sum - taken) + (right - taken);
}

/** The least, the greatest and the mean of numbers or dates. The sum is exact, so its order never shows. */
export class Range {
  private count = 0;
  private min: Ranged | undefined;
  private max: Ranged | undefined;
  /** The magnitudes of `min` and `max`. Most values lie between them and need no closer look. */
  private low = Infinity;
  private high = -Infinity;
  private readonly settled = new Adder();
  /** The latest part of the sum. Two doubles hold it exactly for most data, at a fraction of an Adder's cost. */
  private readonly recent = new Float64Array(2);

  private get sum(): Adder {
    this.settled.add(this.recent[0]).add(this.recent[1]);
    this.recent.fill(0);
    return this.settled;
  }

  get state(): RangeState {
    const terms: number[] = [];
    for (let term = +this.sum; term !== 0 && Number.isFinite(term); term = +this.sum) {
      terms.push(term);
      this.sum.add(-term);
    }
    for (const term of terms) this.sum.add(term);
    return { count: this.count, min: this.min, max: this.max, sum: terms };
  }

  add(value: Ranged): void {
    const number = magnitude(value);
    this.count++;
    this.addTerm(number * SCALE);
    if (number <= this.low || number >= this.high) this.widen(value);
  }

  merge({ count, min, max, sum }: RangeState): void {
    this.count += count;
    for (const term of sum) this.sum.add(term);
    if (min !== undefined) this.widen(min);
    if (max !== undefined) this.widen(max);
  }

  summary(): Pick<AttributeStatistics, "min" | "max" | "mean"> {
    const { min, max } = this;
    if (min === undefined || max === undefined) return {};
    const mean = +this.sum / this.count / SCALE;
    if (!Number.isFinite(mean)) return { min: shown(min), max: shown(max) };
    // A double holds fifteen decimal digits; those after them are the rounding of binary fractions.
    const typical = isDate(min) ? { millis: Math.round(mean), zone: "UTC" } : Number(mean.toPrecision(15));
    return { min: shown(min), max: shown(max), mean: shown(typical) };
  }

  private addTerm(term: number): void {
    const { recent } = this;
    const coarse = recent[0] + term;
    const rest = lostIn(coarse, recent[0], term);
    const fine = recent[1] + rest;
    const lost = lostIn(fine, recent[1], rest);
    recent[0] = coarse;
    recent[1] = fine;
    if (lost !== 0) this.settled.add(lost);
  }

  private widen(value: Ranged): void {
    if (value === this.min || value === this.max) return;
    if (this.min === undefined || compare(value, this.min) < 0) [this.min, this.low] = [value, magnitude(value)];
    if (this.max === undefined || compare(value, this.max) > 0) [this.max, this.high] = [value, magnitude(value)];
  }
}

function shown(value: Ranged): number | string {
  if (isDate(value)) return isoOf(value.zone === null ? value : { millis: value.millis, zone: "UTC" });
  return isExactNumber(value) ? value.digits : value;
}
