// Each thread compiles the code that it runs and fills its own tables, which on a file of middling size is a fifth of
// all the work. So two threads begin by dividing the steps instead of the batches: the reading thread counts the
// source's attributes, and the worker does the rest with the codes that it is given.

import type { EventLoopUtilization } from "node:perf_hooks";

/** Past this many batches, sharing the work evenly matters more. */
const MOST_BATCHES = 300;
/** Where the reading thread waits for more of its time than this, it does better to take whole batches too. */
const MOST_IDLE_SHARE = 0.5;
/** The worker is slow until its code is compiled, so the first stretch of this length does not count. */
const STRETCH_MILLIS = 1000;

export class Relay {
  needsHelp = false;
  private readonly warmAt = performance.now() + STRETCH_MILLIS;
  private since: EventLoopUtilization | undefined;

  static suits(batches: number): boolean {
    return batches <= MOST_BATCHES;
  }

  /** Call it after each of the worker's results. */
  noteResult(): void {
    if (performance.now() < this.warmAt) return;
    this.since ??= performance.eventLoopUtilization();
    const { idle, active } = performance.eventLoopUtilization(this.since);
    this.needsHelp ||= idle + active > STRETCH_MILLIS && idle > (idle + active) * MOST_IDLE_SHARE;
  }
}
