import type { Stretch, Task, UnnumberedTask } from "./task.js";

/** The rows from `from` up to `to` as a task of their own. It shares the bytes and the spans. */
export function portionOf(task: UnnumberedTask, from: number, to: number, number: number): Task {
  const { bytes, width, positions, part, delimited } = task;
  const isWithin = (row: number): boolean => row >= from && row < to;
  const overlaps = ({ start }: Stretch, at: number): boolean =>
    start < to && (task.stretches.at(at + 1)?.start ?? task.count) > from;
  return {
    number,
    count: to - from,
    bytes,
    spans: task.spans.subarray(from * width * 2),
    lines: task.lines.subarray(from, to),
    unreadable: task.unreadable
      .filter(({ row }) => isWithin(row))
      .map((fault) => ({ ...fault, row: fault.row - from })),
    filtered: task.filtered.filter(isWithin).map((row) => row - from),
    delimited,
    width,
    positions,
    stretches: task.stretches.filter(overlaps).map(({ start, file, first }) => ({
      start: Math.max(start - from, 0),
      file,
      first: first + Math.max(from - start, 0),
    })),
    part,
    firstInRun: task.firstInRun + from,
    skipped: Math.min(Math.max(task.skipped - from, 0), to - from),
  };
}
