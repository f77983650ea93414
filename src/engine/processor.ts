import type { Definitions } from "../macro/macro.js";
import type { Plan } from "../macro/planning/plan.js";
import type { ProfileState } from "../statistics/profile.js";
import { settingsFor } from "../writers/settings.js";
import { type Outlet, textOutlet, VALUE_OUTLET } from "./steps/outlets.js";
import { type AskAt, Pass } from "./steps/pass.js";
import type { Setup, Task, TaskResult } from "./task.js";
import { Workshop } from "./workshop.js";

/** Works on batches. Each thread has one, the reading thread too. */
export class Processor {
  readonly workshop: Workshop;
  hasWorked = false;
  private readonly outlets: readonly (Outlet | undefined)[];

  constructor(
    plan: Plan,
    { macro: { settings }, files, layout, forms }: Setup,
    { writers }: Definitions,
    private readonly askAt: AskAt,
  ) {
    this.workshop = new Workshop(plan, files, layout.columns.length, settings.statistics);
    this.outlets = plan.outputs.map(({ kind, columns }, output) => {
      const form = forms[output];
      if (form === undefined) return undefined;
      const writer = form === "values" ? undefined : writers.findLast(({ format }) => format === form.format);
      return writer && "layout" in writer
        ? textOutlet(writer.layout(columns, settingsFor(kind, settings.output)))
        : VALUE_OUTLET;
    });
  }

  get profileStates(): ProfileState[] {
    return this.workshop.profiles.map(({ state }) => state);
  }

  /** The task with its source's attributes counted, for another thread. The workshop must finish it after that one. */
  countAhead(task: Task): Task {
    return { ...task, counted: new Pass(this.workshop, this.outlets, task).countAhead() };
  }

  /** Several may be under way at once, while they wait for their turns. */
  async process(task: Task): Promise<TaskResult> {
    this.hasWorked = true;
    return new Pass(this.workshop, this.outlets, task).run(this.askAt);
  }
}
