// The main loop. This thread reads batches and hands each to a thread; their results are counted and written in the
// order of the batches. Only so many may be under way, so a slow output slows the reading and memory stays level.

import { setImmediate } from "node:timers/promises";
import type { Selection } from "../macro/declarations.js";
import type { Instruction } from "../macro/planning/plan.js";
import type { Value } from "../values/value.js";
import type { Numbering } from "../writers/merge/numbering.js";
import { release } from "./batches/memory.js";
import { checkColumns } from "./fit.js";
import { joinSmall } from "./joining.js";
import type { Planned } from "./opening.js";
import type { Progress, ReplayOptions } from "./run-options.js";
import { Tally } from "./tally.js";
import type { Delivery, Setup, UnnumberedTask } from "./task.js";
import { tasksOf } from "./tasks.js";
import { type Assignment, Crew } from "./threads/crew.js";
import { Ledger, type Listener } from "./threads/ledger.js";

/** Takes the rows of one output, in order. The next call waits for the last one's promise. */
export type Sink =
  /** Rows that are laid out in a text format. The bytes are used again once the promise resolves. */
  | { readonly format: string; writeBytes(bytes: Uint8Array, records: number): Promise<void> }
  /** `numbers` has the record from which each row comes. */
  | { writeColumns(columns: readonly (readonly Value[])[], numbers: Float64Array): void | Promise<void> };

export function rowsOf(columns: readonly (readonly Value[])[], count: number): Value[][] {
  return Array.from({ length: count }, (_, row) => columns.map((column) => column[row]));
}

export interface ReplayControl extends ReplayOptions {
  readonly signal?: AbortSignal;
  /** The numbers of the result that is being merged into. */
  readonly numbering?: Numbering;
  /** Is told each question that a batch asks, in any order. */
  readonly overhear?: Listener;
  /** Asked after each batch. True ends the replay there. */
  readonly hasEnough?: (progress: Progress) => boolean;
}

/** Everything that a replay reads of a job. With `threads: 1`, the plan may be any, not only the macro's. */
export type Replayable = Planned & { readonly select?: Selection };

/** `sinks` has one for each of the plan's outputs whose rows are wanted. The caller closes the job. */
export async function replay(
  job: Replayable,
  sinks: readonly (Sink | undefined)[],
  control: ReplayControl = {},
): Promise<Tally> {
  control.signal?.throwIfAborted();
  const replaying = new Replay(job, sinks, control);
  const abort = (): void => replaying.fail(control.signal!.reason);
  control.signal?.addEventListener("abort", abort);
  try {
    await Promise.race([replaying.run(), replaying.endedEarly]);
    return replaying.tally;
  } finally {
    control.signal?.removeEventListener("abort", abort);
    replaying.close();
  }
}

class Replay {
  readonly tally: Tally;
  /** Settles without waiting for a stalled input, or for turns that will never come. */
  readonly endedEarly: Promise<void>;
  fail: (error: unknown) => void = () => {};
  private stop = (): void => {};
  private readonly crew: Crew;
  private isOver = false;

  constructor(
    private readonly job: Replayable,
    private readonly sinks: readonly (Sink | undefined)[],
    private readonly control: ReplayControl,
  ) {
    const { macro, now, layout, tables, source, plan, definitions } = job;
    const files = source.files.map(({ name, modified }) => ({ name, modified: modified ? Date.parse(modified) : now }));
    const forms = Array.from(
      sinks,
      (sink) => sink && ("format" in sink ? { format: sink.format } : ("values" as const)),
    );
    const setup: Setup = { macro, now, layout, tables, files, forms };
    this.tally = new Tally(plan.counters);
    this.endedEarly = new Promise((resolve, reject) => ([this.stop, this.fail] = [resolve, reject]));
    this.crew = new Crew(
      plan,
      setup,
      definitions,
      control.threads,
      this.fail,
      new Ledger(control.numbering, control.overhear),
    );
  }

  async run(): Promise<void> {
    const { job, crew, tally } = this;
    const { source, select = job.macro.settings.select } = job;
    if (select?.max === undefined) crew.expect((source.progress().totalBytes ?? 0) / job.batchBytes);
    const underWay: Promise<void>[] = [];
    let last = Promise.resolve();
    const tasks = tasksOf(source, select);
    const mayJoin = source.files.length > 1 && !job.plan.instructions.some(carriesValues);
    for await (const task of mayJoin ? joinSmall(tasks, job.batchBytes) : tasks) {
      for (let from = 0; from < task.count;) {
        if (this.isOver) return;
        const assignment = await crew.assign(task, from);
        from = assignment.end;
        assignment.result.catch(this.fail);
        last = last.then(() => this.conclude(task, assignment));
        last.catch(this.fail);
        underWay.push(last);
        if (underWay.length >= crew.capacity) await underWay.shift();
        // Lets in the workers' messages, and a failure, after which no batch may take more memory.
        await setImmediate();
      }
    }
    await last;
    if (this.isOver) return;
    if (!source.headersComplete && tally.records.read > 0) checkColumns(job);
    tally.profiles = await crew.profiles();
    tally.threads = crew.threadsUsed;
  }

  close(): void {
    this.isOver = true;
    this.crew.close();
  }

  private async conclude(task: UnnumberedTask, assignment: Assignment): Promise<void> {
    const { deliveries, ...counted } = await assignment.result;
    if (this.isOver) return;
    const { tally, control } = this;
    const isWhole = assignment.end === task.count;
    if (isWhole) [task.bytes, task.spans].forEach(release);
    tally.add(counted);
    await Promise.all(
      deliveries.map(async (delivery, output) => delivery && write(this.sinks[output]!, delivery, assignment)),
    );
    const progress = { records: tally.records.read, rejected: tally.records.rejected, ...this.job.source.progress() };
    control.onProgress?.(progress);
    if (!isWhole || !control.hasEnough?.(progress)) return;
    this.isOver = true;
    this.stop();
  }
}

/** Persistent values start afresh in each file, and the engine restarts them only between tasks. */
function carriesValues(instruction: Instruction): boolean {
  return instruction.op === "order" && instruction.operand.rule !== "position";
}

async function write(sink: Sink, delivery: Delivery, assignment: Assignment): Promise<void> {
  if ("bytes" in delivery && "format" in sink) {
    await sink.writeBytes(delivery.bytes, delivery.count);
    assignment.release(delivery.bytes);
  } else if ("columns" in delivery && "writeColumns" in sink)
    await sink.writeColumns(delivery.columns, delivery.numbers);
}
