import { conditionOperand } from "../../expressions/index.js";
import { derive, listOf, NUMBER, type Operand, TEXT } from "../../expressions/operand.js";
import { MASKED } from "../../statistics/profile.js";
import { freeName } from "../../values/names.js";
import { resolvePath } from "../paths.js";
import type { Attribute, Attributes } from "./attributes.js";
import { type PlannedOutput, RESULT } from "./plan.js";
import type { DraftOutput, Program } from "./program.js";
import { scopeOf } from "./reading.js";

/** What stands before and after the source's attributes in the rejects. */
const LEADING = [
  { name: "_file", ...TEXT },
  { name: "_line", ...NUMBER },
  { name: "_record", ...NUMBER },
  { name: "_events", ...listOf("string") },
  { name: "_detail", ...TEXT },
];
const RAW = { name: "_raw", ...TEXT };

export const REJECT_ATTRIBUTES_FROM = LEADING.length;

export function columnsOf(
  attributes: readonly Pick<Attribute, "name" | "value">[],
): Pick<DraftOutput, "columns" | "operands"> {
  return {
    columns: attributes.map(({ name, value: { type, list } }) => ({ name, type, list })),
    operands: attributes.map(({ value }) => value),
  };
}

/** Gives the outputs that a row may go to: its routes, and then the result. */
export function planRoutes(
  program: Program,
  attributes: Attributes,
  result: DraftOutput,
): { output: number; when?: Operand }[] {
  const outputs = new Map<string, number>();
  const routes = (program.macro.settings.output?.routes ?? []).flatMap(
    (route, position) =>
      program.faults.at(["output", "routes", position], () => {
        const when = conditionOperand(route.when, scopeOf(program, attributes));
        const path = resolvePath(program.macro, route.path);
        const output = outputs.get(path) ?? program.addOutput({ ...result, kind: "route", path });
        outputs.set(path, output);
        program.check(when, program.cause("route", []));
        return { output, when };
      }) ?? [],
  );
  program.instructions.push({ op: "settle" });
  return [...routes, { output: RESULT }];
}

/** The result, the rejects and all others. Call it once every sensitive operand is marked. */
export function finishOutputs(program: Program, attributes: Attributes, result: DraftOutput): PlannedOutput[] {
  const { sensitivity } = program;
  const { sources } = attributes;
  const reserved = new Set([...LEADING, RAW].map(({ name }) => name));
  const taken = new Set([...reserved, ...sources.map(({ name }) => name)]);
  const asRead = columnsOf(
    sources.map(({ name, raw }) => ({
      name: reserved.has(name) ? freeName(name, taken) : name,
      value: sensitivity.holds(raw) ? derive(TEXT, [raw], (value) => (value === null ? null : MASKED)) : raw,
    })),
  );
  const columns = [...LEADING, ...asRead.columns, RAW];
  const rejects: PlannedOutput = {
    kind: "rejects",
    columns,
    operands: asRead.operands,
    sensitive: columns.map(() => false),
  };
  const [kept, ...others] = [result, ...program.sideOutputs].map((output) => ({
    ...output,
    sensitive: output.operands.map((operand) => sensitivity.holds(operand)),
  }));
  return [kept, rejects, ...others];
}
