import type { Instruction, Plan } from "../macro/planning/plan.js";
import { Profile } from "../statistics/profile.js";
import type { StatisticsSettings } from "../statistics/settings.js";
import { allocate, release } from "./batches/memory.js";
import { ByteSink } from "./batches/spans.js";
import { Codebook } from "./columns/codebook.js";
import { Space } from "./columns/column.js";
import { EXAMPLES, type SourceFileFacts, type Task } from "./task.js";

/** What one thread keeps from batch to batch. */
export class Workshop {
  readonly codebook: Codebook;
  readonly profiles: readonly Profile[];
  /** The profile of the source's attributes, if nothing has to be worked out before it. */
  readonly opening: Extract<Instruction, { op: "profile" }> | undefined;
  private readonly kept = new Map<object, unknown>();
  /** By the number of a task, what frees its scratch. */
  private readonly scratch = new Map<number, (() => void)[]>();
  private readonly examples = new Map<string | number, number>();

  constructor(
    readonly plan: Plan,
    readonly files: readonly SourceFileFacts[],
    columns: number,
    statistics: StatisticsSettings = {},
  ) {
    const [first, second] = plan.instructions;
    const isPlain =
      first.op === "skip" &&
      second?.op === "profile" &&
      second.attributes.every(({ texts }) => texts.kind === "column");
    this.opening = isPlain ? second : undefined;
    this.codebook = new Codebook(columns);
    this.profiles = plan.profiles.map((attribute) => new Profile(attribute, statistics, plan.profiles.length));
  }

  /** The one tool that belongs to this part of the plan. */
  keep<Tool>(owner: object, make: () => Tool): Tool {
    if (!this.kept.has(owner)) this.kept.set(owner, make());
    return this.kept.get(owner) as Tool;
  }

  /** Bytes that last until the task is finished. */
  scratchSink(task: Task): ByteSink {
    const sink = new ByteSink(task.count * 32);
    this.onFinish(task, () => release(sink.bytes));
    return sink;
  }

  /** Zeros that last until the task is finished. */
  scratchNumbers(task: Task, count: number): Int32Array {
    const numbers = new Int32Array(allocate(count * 4), 0, count).fill(0);
    this.onFinish(task, () => release(numbers));
    return numbers;
  }

  /** A space whose values last until the task is finished. */
  scratchSpace(task: Task, size: number): Space {
    const space = new Space(size, false);
    this.onFinish(task, () => space.empty());
    return space;
  }

  finish(task: Task): void {
    for (const free of this.scratch.get(task.number) ?? []) free();
    this.scratch.delete(task.number);
  }

  /** Whether to give another example of this event or counter. A thread meets its batches in order. */
  wantsExample(subject: string | number): boolean {
    const given = this.examples.get(subject) ?? 0;
    if (given < EXAMPLES) this.examples.set(subject, given + 1);
    return given < EXAMPLES;
  }

  private onFinish(task: Task, free: () => void): void {
    if (!this.scratch.has(task.number)) this.scratch.set(task.number, []);
    this.scratch.get(task.number)!.push(free);
  }
}
