// What passes between the thread that reads and writes, and whichever thread works on a batch. It is all plain data.

import { bisector } from "d3-array";
import type { SourceLayout, TableData } from "../macro/planning/plan.js";
import type { Macro } from "../macro/macro.js";
import type { RecordCounts, RecordPlace, RejectSample } from "../statistics/document.js";
import type { Value } from "../values/value.js";
import type { Batch } from "./batches/batch.js";

/** How an output takes its rows: as the bytes of a text format, or as values. */
export type OutputForm = { readonly format: string } | "values";

export interface SourceFileFacts {
  readonly name: string;
  /** In milliseconds. For a stream, the run's instant. */
  readonly modified: number;
}

/** All that a thread needs to make the same plan, and to work on its batches. */
export interface Setup {
  readonly macro: Macro;
  readonly now: number;
  readonly layout: SourceLayout;
  readonly tables: ReadonlyMap<string, TableData>;
  readonly files: readonly SourceFileFacts[];
  /** For each of the plan's outputs. The rows of one without a form are only counted. */
  readonly forms: readonly (OutputForm | undefined)[];
}

/** The rows of a task from `start` on, up to the next stretch. */
export interface Stretch {
  readonly start: number;
  readonly file: number;
  /** The number in its file of the first record, from 1. */
  readonly first: number;
}

/** The codes that a histogram has given to a batch's rows, and the extent of its dictionary; or that some got none. */
export type Finding = { readonly size: number; readonly byteLength: number; readonly codes: Int32Array } | "varied";

/** A batch, and its place in the run. */
export interface Task extends Omit<Batch, "columns" | "part"> {
  /** From 0, in source order. */
  readonly number: number;
  readonly width: number;
  /** For each of the source's columns, its place in the batch, or -1. */
  readonly positions: Int32Array;
  /** One for each file that it has rows of. */
  readonly stretches: readonly Stretch[];
  /** Changes with each file and each sheet. It is that of the first row. */
  readonly part: number;
  /** The number of its first record, from 1. */
  readonly firstInRun: number;
  /** `select.skip` takes the rows before this one. */
  readonly skipped: number;
  /** If the reading thread has counted the source's attributes, what it found in each. */
  readonly counted?: readonly (Finding | undefined)[];
}

export type UnnumberedTask = Omit<Task, "number">;

const byStart = bisector(({ start }: Stretch) => start);

function stretchOf({ stretches }: Task, record: number): Stretch {
  return stretches[stretches.length === 1 ? 0 : byStart.right(stretches, record) - 1];
}

/** The file that a task's record is from. */
export function fileOf(task: Task, record: number): number {
  return stretchOf(task, record).file;
}

/** The number of a task's record in its file, from 1. */
export function numberInFile(task: Task, record: number): number {
  const { start, first } = stretchOf(task, record);
  return first + record - start;
}

export type Delivery =
  | { readonly bytes: Uint8Array; readonly count: number }
  /** `numbers` has the record from which each row comes. */
  | { readonly columns: readonly (readonly Value[])[]; readonly numbers: Float64Array };

export interface TaskResult {
  readonly records: RecordCounts;
  /** The records that `select` let through. */
  readonly selected: number;
  /** By the plan's counters. */
  readonly counts: Float64Array;
  /** The first records that each counter counted. Like `samples`, only until the thread has given enough. */
  readonly places: readonly (readonly [counter: number, place: RecordPlace])[];
  readonly samples: readonly RejectSample[];
  readonly events: ReadonlyMap<string, number>;
  readonly defused: number;
  /** For each of the plan's outputs. */
  readonly deliveries: readonly (Delivery | undefined)[];
}

/** How many examples are kept of each event and each counter. */
export const EXAMPLES = 5;
