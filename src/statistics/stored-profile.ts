// A profile as JSON, for the statistics of a part. Stored files hold this, so it says nothing of how memory is laid out.
// A value is its bytes, one character each, since the mark of a typed cell is not UTF-8.

import { SLACK } from "../engine/batches/batch.js";
import { eachEntry, EntryList } from "../engine/batches/entries.js";
import type { Lengths } from "../engine/batches/hash.js";
import { viewOf } from "../engine/batches/memory.js";
import { Counts, type CountsState, eachCount } from "./counts.js";
import type { HistogramState } from "./histogram.js";
import type { Profile, ProfiledAttribute, ProfileState } from "./profile.js";
import type { RangeState } from "./range.js";
import { rankOf, type SampleState } from "./sample.js";

interface StoredCounts {
  readonly values: readonly string[];
  readonly counts: readonly number[];
}

interface StoredSample {
  readonly rank: number;
  readonly values: readonly string[];
  /** Of each sampled value: its hash, and its place in `values`. */
  readonly hashes: readonly number[];
  readonly codes: readonly number[];
}

interface StoredValues {
  readonly range: RangeState;
  readonly lengths: Lengths;
  readonly marked: boolean;
  readonly sample: StoredSample;
  readonly exact?: StoredCounts;
  readonly sketch?: { readonly ranks: readonly number[]; readonly buckets: readonly number[] };
  readonly shapes?: StoredCounts;
}

export interface StoredProfile {
  readonly attribute: ProfiledAttribute;
  readonly filled: number;
  readonly empty: number;
  /** A sensitive attribute has none: even a hash gives away a value that can be guessed. */
  readonly values?: StoredValues;
}

function textOfBytes({ buffer, byteOffset }: DataView, start: number, end: number): string {
  return Buffer.from(buffer, byteOffset + start, end - start).toString("latin1");
}

function eachAsBytes(
  values: readonly string[],
  visit: (view: DataView, start: number, end: number, position: number) => void,
): void {
  const view = viewOf(Buffer.from(values.join("") + " ".repeat(SLACK), "latin1"));
  let start = 0;
  values.forEach(({ length }, position) => visit(view, start, (start += length), position));
}

function storedCounts(state: CountsState): StoredCounts {
  const values: string[] = [];
  const counts: number[] = [];
  eachCount(state, (view, start, end, count) => {
    values.push(textOfBytes(view, start, end));
    counts.push(count);
  });
  return { values, counts };
}

function restoredCounts({ values, counts }: StoredCounts): CountsState {
  const restored = new Counts();
  eachAsBytes(values, (view, start, end, position) => restored.add(view, start, end, counts[position]));
  return restored.state;
}

function storedSample({ rank, length, hashes, codes, texts }: SampleState): StoredSample {
  const places = new Map<number, number>();
  const placeOf = (code: number): number => places.get(code) ?? places.set(code, places.size).size - 1;
  const recoded = Array.from(codes.subarray(0, length), placeOf);
  const values = new Array<string>(places.size);
  eachEntry(texts, (view, start, end, code) => {
    if (places.has(code)) values[placeOf(code)] = textOfBytes(view, start, end);
  });
  return { rank, values, hashes: Array.from(hashes.subarray(0, length)), codes: recoded };
}

/** Every part numbers its records from 1, so the ranks are drawn anew: else all parts would thin out alike. */
function restoredSample({ rank, values, hashes, codes }: StoredSample, part: number): SampleState {
  const texts = new EntryList();
  eachAsBytes(values, (view, start, end) => texts.add(view, start, end));
  return {
    rank,
    length: codes.length,
    hashes: Int32Array.from(hashes),
    ranks: Uint8Array.from(codes, (_, position) => rank + rankOf(position + 1, part)),
    codes: Int32Array.from(codes),
    texts: texts.entries,
  };
}

export function storedProfile({ attribute, state }: Profile): StoredProfile {
  const { filled, empty, range, histogram } = state;
  if (attribute.sensitive) return { attribute, filled, empty };
  const { lengths, marked, sample, exact, sketch, shapes } = histogram;
  const values = {
    range,
    lengths,
    marked,
    sample: storedSample(sample),
    exact: exact && storedCounts(exact),
    sketch: sketch && { ranks: Array.from(sketch.ranks), buckets: Array.from(sketch.buckets) },
    shapes: shapes && storedCounts(shapes),
  };
  return { attribute, filled, empty, values };
}

/** `part` is its place among the parts. */
export function restoredValues(stored: StoredValues, part: number): Pick<ProfileState, "histogram" | "range"> {
  const { range, lengths, marked, sample, exact, sketch, shapes } = stored;
  const histogram: HistogramState = {
    lengths,
    marked,
    sample: restoredSample(sample, part),
    exact: exact && restoredCounts(exact),
    sketch: sketch && { ranks: Uint8Array.from(sketch.ranks), buckets: Uint32Array.from(sketch.buckets) },
    shapes: shapes && restoredCounts(shapes),
  };
  return { histogram, range };
}
