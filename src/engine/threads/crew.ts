import type { Definitions } from "../../macro/macro.js";
import type { Plan } from "../../macro/planning/plan.js";
import type { Profile } from "../../statistics/profile.js";
import { release } from "../batches/memory.js";
import { BATCH_BYTES } from "../opening.js";
import { portionOf } from "../portions.js";
import { Processor } from "../processor.js";
import type { Setup, Task, TaskResult, UnnumberedTask } from "../task.js";
import { defaultThreads } from "./capacity.js";
import type { Ledger } from "./ledger.js";
import { Relay } from "./relay.js";
import { startSpare } from "./spare.js";
import { WorkerThread } from "./worker-thread.js";

/** How many batches a worker may hold, so that it has work while some wait for their turns. */
const DEPTH = 2;
/** A worker compiles the code and fills its dictionaries anew, which pays only if the input has this many batches for it. */
const BATCHES_PER_WORKER = 40;
/** The same where the user has asked for threads, as is wise for a macro that is slow on each record. */
const BATCHES_PER_WANTED_WORKER = 8;
/** The batches that the reading thread takes alone before it waits for a worker that is starting. */
const MOST_ALONE = 24;
/** A thread starts with so few rows that V8 sees every step before it compiles any, and need not compile them again. */
const FIRST_ROWS = 128;

export interface Assignment {
  /** The row before which it ends. */
  readonly end: number;
  readonly result: Promise<TaskResult>;
  /** Takes the bytes of a delivery, once they are written. */
  readonly release: (bytes: Uint8Array) => void;
}

/** Starts a worker ahead of a run that will have one for an input of this size. */
export function prepareCrew(bytes: number, wantedThreads: number | undefined): void {
  if (workersWorth(bytes / BATCH_BYTES, wantedThreads) > 0 && (wantedThreads ?? defaultThreads()) > 1) startSpare();
}

function workersWorth(batches: number, wantedThreads: number | undefined): number {
  return Math.floor(batches / (wantedThreads ? BATCHES_PER_WANTED_WORKER : BATCHES_PER_WORKER));
}

/** The threads of one run. The reading thread takes a batch itself whenever the workers have enough. */
export class Crew {
  private readonly own: Processor;
  private readonly workers: WorkerThread[] = [];
  private mostThreads: number | undefined;
  private assigned = 0;
  private relay: Relay | undefined;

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

  get threadsUsed(): number {
    return 1 + this.workers.filter(({ hasWorked }) => hasWorked).length;
  }

  /** Starts as many workers as an input of this many batches is worth. */
  expect(batches: number): void {
    this.ledger.expectedBatches = Math.max(this.ledger.expectedBatches, batches * 1.1);
    const worthwhile = workersWorth(batches, this.wantedThreads);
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
    if (number === 0 && this.suitsRelay()) this.relay = new Relay();
    this.expect(number + 1);
    if (this.workers.length > 1 || !Relay.suits(number)) this.relay = undefined;
    if (number === MOST_ALONE) await Promise.all(this.workers.map(({ ready }) => ready));
    const worker = this.chooseWorker();
    const isFirst = !(worker ?? this.own).hasWorked;
    const end = isFirst && whole.count - from > 4 * FIRST_ROWS ? from + FIRST_ROWS : whole.count;
    const task = portionOf(whole, from, end, number);
    if (!worker) return { end, result: this.own.process(task), release };
    const result = this.relay ? this.handOn(task, worker, this.relay) : worker.process(task);
    return { end, result, release: (bytes) => worker.release(bytes) };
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

  private suitsRelay(): boolean {
    const hasSteps = this.own.workshop.opening !== undefined && this.setup.forms.some(Boolean);
    return hasSteps && this.workers.length === 1 && Relay.suits(this.ledger.expectedBatches);
  }

  /** Nothing if the reading thread is to take the batch. */
  private chooseWorker(): WorkerThread | undefined {
    if (this.relay?.needsHelp === false) return this.workers[0];
    let chosen: WorkerThread | undefined;
    for (const worker of this.workers) if (worker.isReady && worker.load < (chosen?.load ?? DEPTH)) chosen = worker;
    return chosen;
  }

  private async handOn(task: Task, worker: WorkerThread, relay: Relay): Promise<TaskResult> {
    const result = await worker.process(this.own.countAhead(task));
    this.own.workshop.finish(task);
    relay.noteResult();
    return result;
  }
}
