// A task costs the same for each column however few its rows are, so small files in a row share one.

import { cellRange, SLACK } from "./batches/batch.js";
import { allocate, release } from "./batches/memory.js";
import type { UnnumberedTask } from "./task.js";

/** The rows of all these tasks as one, which takes over from them. They must have the same columns. */
function joined(tasks: readonly UnnumberedTask[]): UnnumberedTask {
  const [first] = tasks;
  if (tasks.length === 1) return first;
  const ranges = tasks.map((task) => cellRange(task.spans, task.count * task.width));
  const count = tasks.reduce((sum, task) => sum + task.count, 0);
  const bytes = Buffer.from(allocate(ranges.reduce((sum, [start, end]) => sum + end - start, SLACK)));
  const spans = new Int32Array(allocate(count * first.width * 2 * Int32Array.BYTES_PER_ELEMENT));
  const lines = new Float64Array(count);
  let used = 0;
  let row = 0;
  const moved = tasks.map((task, position) => {
    const [start, end] = ranges[position];
    const before = row;
    bytes.set(task.bytes.subarray(start, end), used);
    copySpans(task.spans.subarray(0, task.count * task.width * 2), used - start, spans.subarray(row * task.width * 2));
    lines.set(task.lines.subarray(0, task.count), row);
    [task.bytes, task.spans].forEach(release);
    used += end - start;
    row += task.count;
    return {
      unreadable: task.unreadable.map((fault) => ({ ...fault, row: before + fault.row })),
      filtered: task.filtered.map((left) => before + left),
      stretches: task.stretches.map((stretch) => ({ ...stretch, start: before + stretch.start })),
    };
  });
  return {
    ...first,
    count,
    bytes,
    spans,
    lines,
    delimited: undefined,
    unreadable: moved.flatMap(({ unreadable }) => unreadable),
    filtered: moved.flatMap(({ filtered }) => filtered),
    stretches: moved.flatMap(({ stretches }) => stretches),
  };
}

function copySpans(spans: Int32Array, shift: number, target: Int32Array): void {
  for (let at = 0; at < spans.length; at += 2) {
    const isEmpty = spans[at] === spans[at + 1];
    target[at] = isEmpty ? 0 : spans[at] + shift;
    target[at + 1] = isEmpty ? 0 : spans[at + 1] + shift;
  }
}

function weightOf({ spans, count, width }: UnnumberedTask): number {
  const [start, end] = cellRange(spans, count * width);
  return Math.max(end - start, count * (width + 8));
}

/** Joins small tasks of different files up to about `batchBytes`. */
export async function* joinSmall(
  tasks: AsyncIterable<UnnumberedTask>,
  batchBytes: number,
): AsyncGenerator<UnnumberedTask> {
  const waiting: UnnumberedTask[] = [];
  let weight = 0;
  const take = (): UnnumberedTask => {
    weight = 0;
    return joined(waiting.splice(0));
  };
  for await (const task of tasks) {
    const own = weightOf(task);
    const last = waiting.at(-1);
    const fits = last?.positions === task.positions && last.width === task.width && task.skipped === 0;
    if (last && !(fits && last.part !== task.part && weight + own <= batchBytes)) yield take();
    waiting.push(task);
    weight += own;
    if (own > batchBytes / 2) yield take();
  }
  if (waiting.length > 0) yield take();
}
