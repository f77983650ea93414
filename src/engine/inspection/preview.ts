import { type CompiledQuery, compileQuery } from "../../expressions/index.js";
import { BOOLEAN, constant, type Operand, place, recover } from "../../expressions/operand.js";
import { REJECT_ATTRIBUTES_FROM } from "../../macro/planning/outputs.js";
import {
  type AttributeState,
  type Instruction,
  type Plan,
  type PlannedOutput,
  REJECTS,
} from "../../macro/planning/plan.js";
import { SettingError } from "../../values/errors.js";
import { matchName, suggestion } from "../../values/names.js";
import type { Value } from "../../values/value.js";
import type { OutputColumn } from "../../writers/definition.js";
import type { Job } from "../job.js";
import { glance, type GlanceOptions, masked, type Reject, rejectOf, type RowTaker } from "./glance.js";

const PLACES = [place("file"), place("line")];

export interface PreviewRow {
  readonly file: string;
  readonly line: number;
  /** The sensitive ones are masked. */
  readonly values: readonly Value[];
}

export interface PreviewedOutput extends Pick<PlannedOutput, "path" | "columns"> {
  readonly rows: PreviewRow[];
}

export interface Preview {
  /** How many records were looked at. */
  readonly read: number;
  /** The result, then the routes. */
  readonly outputs: readonly PreviewedOutput[];
  readonly rejects: readonly Reject[];
  readonly rejectColumns: readonly OutputColumn[];
}

export interface PreviewOptions extends GlanceOptions {
  /** The most rows of each table. */
  readonly rows: number;
  /** SQL, which chooses among the rows and changes none: a duplicate stays one. A fault in it is a SettingError. */
  readonly query?: string;
}

/** A name means the attribute in the first of `layers` that has it. One that only `elsewhere` has is empty. */
function queryOver(
  sql: string,
  { macro, now }: Job,
  layers: readonly (readonly AttributeState[])[],
  elsewhere: readonly AttributeState[] = [],
): CompiledQuery {
  const absent = elsewhere.map(({ name, value }) => ({ name, value: constant(value, null) }));
  const read = (name: string): Operand => {
    for (const layer of [...layers, absent]) {
      const [position] = matchName(
        name,
        layer.map((attribute) => attribute.name),
      );
      if (position !== undefined) return layer[position].value;
    }
    const names = layers.flat().map((attribute) => attribute.name);
    throw new SettingError(`There is no attribute "${name}".${suggestion(name, names)}`);
  };
  return compileQuery(sql, { config: macro.config, now: { millis: now, zone: "UTC" }, read });
}

function holds(condition: Operand | undefined): Operand {
  return condition ? recover(BOOLEAN, [condition], (outcome) => outcome === true) : constant(BOOLEAN, true);
}

/** Results are judged on their last values, and rejects on those that they came with. */
function queriesFor(job: Job, sql: string | undefined): { results: CompiledQuery; rejects: CompiledQuery } {
  if (sql === undefined) return { results: {}, rejects: {} };
  const [first, last] = [job.plan.checkpoints[0].attributes, job.plan.checkpoints.at(-1)!.attributes];
  return { results: queryOver(sql, job, [last, first]), rejects: queryOver(sql, job, [first], last) };
}

/** Rows of the result and of routes end in their file and line, and the values of rejects in whether they are wanted. */
function previewPlan(job: Job, query: string | undefined): Plan {
  const { plan } = job;
  const { results, rejects } = queriesFor(job, query);
  const chosen = results.columns && {
    columns: results.columns.map(([name, { type, list }]) => ({ name, type, list })),
    operands: results.columns.map(([, value]) => value),
  };
  const outputs = plan.outputs.map((output): PlannedOutput => {
    if (output.kind === "collect") return output;
    if (output.kind === "rejects") return { ...output, operands: [...output.operands, holds(rejects.where)] };
    return { ...output, ...chosen, operands: [...(chosen ?? output).operands, ...PLACES] };
  });
  const choice: Instruction = { op: "keep", condition: holds(results.where) };
  const instructions = plan.instructions.flatMap<Instruction>((instruction) =>
    instruction.op === "deliver" ? [choice, instruction] : instruction,
  );
  return { ...plan, outputs, instructions };
}

/** Reads until there are enough rows and enough rejects. A query may never find both, so with one, either will do. */
export async function preview(job: Job, options: PreviewOptions): Promise<Preview> {
  const plan = previewPlan(job, options.query);
  const outputs: PreviewedOutput[] = [];
  const rejects: Reject[] = [];
  const takeReject: RowTaker = (row) => {
    if (rejects.length === options.rows || row.at(-2) !== true) return;
    const reject = rejectOf(row);
    rejects.push({ ...reject, values: reject.values.slice(0, -1) });
  };
  const takers = plan.outputs.map(({ kind, path, columns, operands }): RowTaker | undefined => {
    if (kind === "collect") return undefined;
    if (kind === "rejects") return takeReject;
    const rows: PreviewRow[] = [];
    outputs.push({ path, columns, rows });
    return (row) => {
      if (rows.length === options.rows) return;
      const [file, line] = row.slice(-PLACES.length) as [string, number];
      rows.push({ file, line, values: columns.map((_, at) => masked(row[at], operands[at], plan)) });
    };
  });
  const hasEnough = (): boolean => {
    const hasRows = outputs.some(({ rows }) => rows.length === options.rows);
    const hasRejects = rejects.length === options.rows;
    return options.query === undefined ? hasRows && hasRejects : hasRows || hasRejects;
  };
  const read = await glance(job, plan, takers, hasEnough, options);
  return { read, outputs, rejects, rejectColumns: plan.outputs[REJECTS].columns.slice(REJECT_ATTRIBUTES_FROM, -1) };
}
