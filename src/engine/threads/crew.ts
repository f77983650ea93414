import type { Definitions } from "../../macro/macro.js";
import type { Plan } from "../../macro/planning/plan.js";
import type { Profile } from "../../statistics/profile.js";
import { release } from "../batches/memory.js";
import { portionOf } from "../portions.js";
import { Processor } from "../processor.js";
import type { Setup, TaskResult, UnnumberedTask } from "../task.js";
import { defaultThreads } from "./capacity.js";
import type { Ledger } from "./ledger.js";
import { WorkerThread } from "./worker-thread.js";

/** How many batches a worker may hold, so that it has work while some wait for their turns. */
const DEPTH = 4;
/** A worker compiles the code and fills its dictionaries anew, which pays only if the input has this many batches for it. */
const BATCHES_PER_WORKER = 80;
/** The same where the user has asked for threads, as is wise for a macro that is slow on each record. */
const BATCHES_PER_WANTED_WORKER = 16;
/** The batches that the reading thread takes alone before it waits for a worker that is starting. */
const MOST_ALONE = 48;
/** A thread starts with so few rows that V8 sees every step before it compiles any, and need not compile them again. */
const FIRST_ROWS = 128;

export interface Assignment {
  /** The row before which it ends. */
  readonly end: number;
  readonly result: Promise<TaskResult>;
  /** Takes the bytes of a delivery, once they are written. */
  readonly release: (bytes: Uint8Array) => void;
}

/** The threads of one run. The reading thread takes a batch itself whenever the workers have enough. */
export class Crew {
  private readonly own: Processor;
  private readonly workers: WorkerThread[] = [];
  private mostThreads: number | undefined;
  private assigned = 0;

  constructor(
    plan: Plan,
    private readonly setup: Setup,
    definitions: Definitions,
    private readonly wantedThreads: number | undefined,
    private readonly fail: (error: unknown) => void,
    private readonly ledger: Ledger,
  ) {
    this.own = new Processor(
      plan,
      setup,
      definitions,
      (batch, instruction, question) =>
        new Promise((resolve) => this.ledger.ask(batch, instruction, question, resolve)),
    );
  }

  /** How many batches may be between reading and writing. */
  get capacity(): number {
    return (this.workers.length + 1) * (DEPTH + 1);
  }

  get hasWorkers(): boolean {
    return this.workers.length > 0;
  }

  get threadsUsed(): number {
    return 1 + this.workers.filter(({ hasWorked }) => hasWorked).length;
  }

  /** Starts as many workers as an input of this many batches is worth. */
  expect(batches: number): void {
    this.ledger.expectedBatches = Math.max(this.ledger.expectedBatches, batches * 1.1);
    const worthwhile = Math.floor(batches / (this.wantedThreads ? BATCHES_PER_WANTED_WORKER : BATCHES_PER_WORKER));
    while (
      this.workers.length < worthwhile &&
      this.workers.length + 1 < (this.mostThreads ??= this.wantedThreads ?? defaultThreads())
    ) {
      const worker = new WorkerThread(this.ledger, this.fail);
      worker.prepare(this.setup);
      this.workers.push(worker);
    }
  }

  /** Gives a thread the task's rows from `from` on, or only some of them. */
  async assign(whole: UnnumberedTask, from: number): Promise<Assignment> {
    const number = this.assigned++;
    this.expect(number + 1);
    if (number === MOST_ALONE) await Promise.all(this.workers.map(({ ready }) => ready));
    let chosen: WorkerThread | undefined;
    for (const worker of this.workers) if (worker.isReady && worker.load < (chosen?.load ?? DEPTH)) chosen = worker;
    const worker = chosen;
    const isFirst = worker ? !worker.hasWorked : number === 0;
    const end = isFirst && whole.count - from > 4 * FIRST_ROWS ? from + FIRST_ROWS : whole.count;
    const task = portionOf(whole, from, end, number);
    return worker
      ? { end, result: worker.process(task), release: (bytes) => worker.release(bytes) }
      : { end, result: this.own.process(task), release };
  }

  /** After the last batch: the profiles of all threads as one. */
  async profiles(): Promise<readonly Profile[]> {
    const { profiles } = this.own.workshop;
    const merges = this.workers
      .filter(({ hasWorked }) => hasWorked)
      .map(async (worker) =>
        (await worker.profileStates()).forEach((state, position) => profiles[position].merge(state)),
      );
    await Promise.all(merges);
    return profiles;
  }

  close(): void {
    for (const worker of this.workers) worker.close();
  }
}
