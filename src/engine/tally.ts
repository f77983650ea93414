import type { RecordCounts, RecordPlace, RejectSample } from "../statistics/document.js";
import type { Profile } from "../statistics/profile.js";
import { EXAMPLES, type TaskResult } from "./task.js";

/** What a replay has counted. */
export class Tally {
  readonly records: RecordCounts = { read: 0, skipped: 0, filtered: 0, rejected: 0, kept: 0, written: 0 };
  /** The records that `select` let through. */
  selected = 0;
  /** By the plan's counters, as is `places`. */
  readonly counts: Float64Array;
  /** The first records that each counter counted. */
  readonly places: RecordPlace[][];
  /** In the order in which they first happened. */
  readonly events = new Map<string, number>();
  /** The first few rejects of each event, in source order. */
  readonly samples: RejectSample[] = [];
  /** Values that were kept from running in a spreadsheet. */
  defused = 0;
  /** By the plan's profiles. */
  profiles: readonly Profile[] = [];
  threads = 1;
  private readonly sampled = new Map<string, number>();

  constructor(counters: number) {
    this.counts = new Float64Array(counters);
    this.places = Array.from({ length: counters }, () => []);
  }

  /** In the order of the batches. */
  add({ records, selected, counts, places, events, samples, defused }: Omit<TaskResult, "deliveries">): void {
    for (const figure of Object.keys(records) as (keyof RecordCounts)[]) this.records[figure] += records[figure];
    this.selected += selected;
    this.defused += defused;
    for (let counter = 0; counter < counts.length; counter++) this.counts[counter] += counts[counter];
    for (const [counter, place] of places) if (this.places[counter].length < EXAMPLES) this.places[counter].push(place);
    for (const [event, count] of events) this.events.set(event, (this.events.get(event) ?? 0) + count);
    for (const sample of samples) {
      const names = new Set(sample.events.map(({ name }) => name));
      if ([...names].some((name) => (this.sampled.get(name) ?? 0) < EXAMPLES)) this.samples.push(sample);
      for (const name of names) this.sampled.set(name, (this.sampled.get(name) ?? 0) + 1);
    }
  }
}
