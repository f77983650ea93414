import type { Plan } from "../macro/planning/plan.js";
import { Profile } from "../statistics/profile.js";
import type { StatisticsSettings } from "../statistics/settings.js";
import { release } from "./batches/memory.js";
import { ByteSink } from "./batches/spans.js";
import { Codebook } from "./columns/codebook.js";
import { EXAMPLES, type SourceFileFacts, type Task } from "./task.js";

/** What one thread keeps from batch to batch. */
export class Workshop {
  readonly codebook: Codebook;
  readonly profiles: readonly Profile[];
  private readonly kept = new Map<object, unknown>();
  private readonly scratch = new Map<Task, ByteSink[]>();
  private readonly examples = new Map<string | number, number>();

  constructor(
    readonly plan: Plan,
    readonly files: readonly SourceFileFacts[],
    columns: number,
    statistics: StatisticsSettings = {},
  ) {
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
    const sink = new ByteSink(task.count * 16);
    this.scratch.set(task, [...(this.scratch.get(task) ?? []), sink]);
    return sink;
  }

  finish(task: Task): void {
    for (const sink of this.scratch.get(task) ?? []) release(sink.bytes);
    this.scratch.delete(task);
  }

  /** Whether to give another example of this event or counter. A thread meets its batches in order. */
  wantsExample(subject: string | number): boolean {
    const given = this.examples.get(subject) ?? 0;
    if (given < EXAMPLES) this.examples.set(subject, given + 1);
    return given < EXAMPLES;
  }
}
