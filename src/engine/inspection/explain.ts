// Follows one record through the real plan, by adding instructions that only look.

import { BOOLEAN, constant, derive, type Operand, place, recover } from "../../expressions/operand.js";
import { REJECT_ATTRIBUTES_FROM } from "../../macro/planning/outputs.js";
import {
  type Checkpoint,
  type Instruction,
  type Plan,
  type PlannedAction,
  REJECTS,
  type Sighting,
  TypeFailure,
} from "../../macro/planning/plan.js";
import { Failure, type Value } from "../../values/value.js";
import type { Job } from "../job.js";
import type { Progress } from "../run-options.js";
import { glance, type GlanceOptions, masked, type Reject, rejectOf } from "./glance.js";

const TRUE = constant(BOOLEAN, true);
const LINE = place("line");

export interface Field {
  readonly name: string;
  /** Masked if it is sensitive. */
  readonly value: Value;
  /** Whether the result has it. */
  readonly shown: boolean;
}

export interface ExplainedStep {
  readonly action: PlannedAction;
  /** "passed over": it did not meet the action's `when`. */
  readonly outcome: "done" | "passed over" | "rejected" | "filtered";
  /** The record after the action; after `explode`, each of its rows. */
  readonly rows: readonly (readonly Field[])[];
}

export type Fate =
  | { readonly kind: "kept"; readonly routes: readonly (string | undefined)[] }
  | { readonly kind: "rejected"; readonly reject: Reject }
  | { readonly kind: "skipped" | "unselected" | "filtered" };

export interface Explanation {
  readonly file: string;
  readonly asRead: readonly Field[];
  /** Once its values have their types, if it came that far. */
  readonly typed?: readonly Field[];
  readonly steps: readonly ExplainedStep[];
  readonly fate: Fate;
}

/** Where no record starts on the line: the nearest ones on which one does. */
export interface Neighbours {
  before?: number;
  after?: number;
}

type Row = Sighting["values"];

/** Notes the values of the rows that meet `when` and are in play where its instruction stands. */
class Tap {
  readonly sightings: Sighting[] = [];
  readonly instruction: Instruction;

  constructor(when: Operand, operands: readonly Operand[]) {
    this.instruction = { op: "watch", when, operands, see: (sighting) => this.sightings.push(sighting) };
  }

  /** Several records can start on one line. */
  rowsOf({ read }: Sighting): Row[] {
    return this.sightings.filter((one) => one.read === read).map(({ values }) => values);
  }
}

/** Whether the action's `when` held, whether a check of it failed, and then the attributes. */
function watchedAt({ attributes, step }: Checkpoint, { instructions }: Plan): Operand[] {
  const verdicts = instructions.flatMap((one) =>
    one.op === "check" && one.cause === step?.cause ? [one.verdict] : [],
  );
  const fails = recover(BOOLEAN, verdicts, (...outcomes) =>
    outcomes.some((outcome) => outcome instanceof Failure && !(outcome instanceof TypeFailure)),
  );
  return [step?.when ?? TRUE, fails, ...attributes.map(({ value }) => value)];
}

function fieldsOf({ attributes }: Checkpoint, [, , ...values]: Row, plan: Plan): Field[] {
  return attributes.map(({ name, value, shown }, at) => ({ name, shown, value: masked(values[at], value, plan) }));
}

function stepsOf(plan: Plan, seen: readonly Row[][], reject: Reject | undefined): ExplainedStep[] {
  const repeats = plan.instructions.flatMap((one) =>
    one.op === "unique" ? one.rules.map(({ repeat }) => repeat) : [],
  );
  const steps: ExplainedStep[] = [];
  for (const [at, checkpoint] of plan.checkpoints.entries()) {
    if (!checkpoint.step) continue;
    const { action, cause } = checkpoint.step;
    const rows = seen[at];
    const isSettled = action.stage === "transform" && steps.some(({ outcome }) => outcome === "rejected");
    if (isSettled || seen[at - 1].length === 0) break;
    const mayBeAtFault = rows.length === 0 || rows.some(([, fails]) => fails) || repeats.includes(cause);
    let outcome: ExplainedStep["outcome"] = rows.some(([applies]) => applies === true) ? "done" : "passed over";
    if (mayBeAtFault && reject?.events.includes(cause.event)) outcome = "rejected";
    else if (rows.length === 0 && reject) break;
    else if (rows.length === 0) outcome = "filtered";
    steps.push({ action, outcome, rows: rows.map((row) => fieldsOf(checkpoint, row, plan)) });
  }
  return steps;
}

/** The first record that starts on `line`. Those before it are replayed too, as duplicates and sequences depend on them. */
export async function explain(job: Job, line: number, options: GlanceOptions): Promise<Explanation | Neighbours> {
  const { plan } = job;
  const neighbours: Neighbours = {};
  /** How many records it takes to be past the line. */
  let past = Infinity;
  const meet = (start: number, read = Infinity): void => {
    if (start < line) neighbours.before = Math.max(start, neighbours.before ?? 0);
    if (start > line) [neighbours.after, past] = [Math.min(start, neighbours.after ?? Infinity), Math.min(past, read)];
  };
  const isOnLine = derive(BOOLEAN, [LINE], (start) => start === line);
  const delivery = plan.instructions.find((one) => one.op === "deliver")!;
  const source = new Tap(isOnLine, [place("file"), place("record"), ...plan.outputs[REJECTS].operands]);
  const unskipped = new Tap(isOnLine, []);
  const taps = plan.checkpoints.map((checkpoint) => new Tap(isOnLine, watchedAt(checkpoint, plan)));
  const delivered = new Tap(
    isOnLine,
    delivery.to.map(({ when }) => when ?? TRUE),
  );
  const instructions: Instruction[] = [
    { op: "watch", operands: [LINE], see: ({ read, values }) => meet(values[0] as number, read) },
    source.instruction,
    ...plan.instructions.flatMap((one) => [
      ...(one === delivery ? [delivered.instruction] : []),
      one,
      ...(one.op === "skip" ? [unskipped.instruction] : []),
      ...taps.filter((_, at) => plan.checkpoints[at].after === one).map(({ instruction }) => instruction),
    ]),
  ];

  const rejects: Reject[] = [];
  const takeReject = (row: readonly Value[]): void => {
    const reject = rejectOf(row);
    if (reject.line === line) rejects.push(reject);
    // An unreadable record is never in play, and shows only here.
    meet(reject.line);
  };
  const hasEnough = ({ records }: Progress): boolean =>
    rejects.length > 0 || records >= (source.sightings.at(0)?.read ?? (job.source.files.length > 1 ? Infinity : past));
  const takers = plan.outputs.map((_, output) => (output === REJECTS ? takeReject : undefined));
  await glance(job, { ...plan, instructions }, takers, hasEnough, options);

  const subject = source.sightings.at(0);
  if (!subject) {
    const reject = rejects.at(0);
    return reject ? { file: reject.file, asRead: [], steps: [], fate: { kind: "rejected", reject } } : neighbours;
  }
  const [file, record, ...values] = subject.values as [string, number, ...Value[]];
  const columns = plan.outputs[REJECTS].columns.slice(REJECT_ATTRIBUTES_FROM, -1);
  const reject = rejects.find((one) => one.file === file && one.record === record);
  const seen = taps.map((tap) => tap.rowsOf(subject));
  const routes = delivered.rowsOf(subject).map((met) => plan.outputs[delivery.to[met.indexOf(true)].output].path);
  const lost = unskipped.rowsOf(subject).length === 0 ? "skipped" : seen[0].length === 0 ? "unselected" : "filtered";
  return {
    file,
    asRead: columns.map(({ name }, at) => ({ name, value: values[at], shown: true })),
    typed: seen[0].map((row) => fieldsOf(plan.checkpoints[0], row, plan)).at(0),
    steps: stepsOf(plan, seen, reject),
    fate: reject ? { kind: "rejected", reject } : routes.length > 0 ? { kind: "kept", routes } : { kind: lost },
  };
}
