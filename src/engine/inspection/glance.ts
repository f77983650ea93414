// Replays the start of a source to look at it. Nothing is written, and nothing is gathered for the statistics.

import type { Operand } from "../../expressions/operand.js";
import { REJECT_ATTRIBUTES_FROM } from "../../macro/planning/outputs.js";
import type { Plan } from "../../macro/planning/plan.js";
import { MASKED } from "../../statistics/profile.js";
import { Failure, type List, type Outcome, type Value } from "../../values/value.js";
import type { Job } from "../job.js";
import type { OpeningOptions } from "../opening.js";
import { replay, rowsOf, type Sink } from "../replay.js";
import type { Progress, ReplayOptions } from "../run-options.js";

export type GlanceOptions = Pick<OpeningOptions, "signal" | "mostRecords"> & Pick<ReplayOptions, "onProgress">;
export type RowTaker = (row: readonly Value[]) => void;

export interface Reject {
  readonly file: string;
  readonly line: number;
  readonly record: number;
  readonly events: readonly string[];
  readonly detail: string;
  /** As read, with the sensitive ones masked. */
  readonly values: readonly Value[];
  readonly raw: string | null;
}

export function rejectOf(row: readonly Value[]): Reject {
  const [file, line, record, events, detail] = row as [string, number, number, List, string | null];
  const values = row.slice(REJECT_ATTRIBUTES_FROM, -1);
  return {
    file,
    line,
    record,
    events: events as string[],
    detail: detail ?? "",
    values,
    raw: row.at(-1) as string | null,
  };
}

/** Empty where it failed. */
export function masked(value: Outcome, operand: Operand, plan: Plan): Value {
  if (value === null || value instanceof Failure) return null;
  return plan.isSensitive(operand) ? MASKED : value;
}

/**
 * Replays `plan`, a variant of the job's, until `hasEnough`, and gives the number of records read. Other threads could
 * not plan such a variant, so there are none. `takers` go by the plan's outputs.
 */
export async function glance(
  job: Job,
  plan: Plan,
  takers: readonly (RowTaker | undefined)[],
  hasEnough: (progress: Progress) => boolean,
  { signal, onProgress, mostRecords = Infinity }: GlanceOptions,
): Promise<number> {
  const sinks = takers.map(
    (take): Sink | undefined =>
      take && { writeColumns: (columns, numbers) => rowsOf(columns, numbers.length).forEach(take) },
  );
  const instructions = plan.instructions.filter(({ op }) => op !== "profile");
  const { skip, max = Infinity } = job.macro.settings.select ?? {};
  const variant = { ...job, plan: { ...plan, instructions }, select: { skip, max: Math.min(max, mostRecords) } };
  const { records } = await replay(variant, sinks, { threads: 1, signal, onProgress, hasEnough });
  return records.read;
}
