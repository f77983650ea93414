// A macro is planned twice: once without its source, to find its faults and the columns that it needs, and once with
// the source's real columns, in each thread.

import type { Operand } from "../../expressions/operand.js";
import type { ProfiledAttribute } from "../../statistics/profile.js";
import type { MacroFault } from "../../values/errors.js";
import type { Definitions, Macro } from "../macro.js";
import { planChecks, planTransformations } from "./actions.js";
import { type Attribute, Attributes } from "./attributes.js";
import { planMeasures } from "./measures.js";
import { planMerge } from "./merge.js";
import { columnsOf, finishOutputs, planRoutes } from "./outputs.js";
import type { Plan, ProfiledOperands, SourceLayout, TableData } from "./plan.js";
import { type DraftOutput, Program } from "./program.js";
import { planDeclarations, planSelection } from "./reading.js";
import { isNamedLikeSecret } from "./sensitivity.js";
import { Tables } from "./tables.js";

export interface PlanRequest {
  readonly macro: Macro;
  readonly now: number;
  readonly layout?: SourceLayout;
  readonly tables?: ReadonlyMap<string, TableData>;
}

export interface Planning {
  /** Of no use if there are faults. */
  readonly plan: Plan;
  readonly faults: MacroFault[];
  /** Without `tables`: the columns that the actions want from each. */
  readonly tableColumns: ReadonlyMap<string, ReadonlySet<string>>;
}

interface Profiled {
  readonly name: string;
  readonly value: Operand;
  readonly source?: Attribute["source"];
}

const asRead = ({ value, source }: Profiled): Profiled["source"] => (source?.value === value ? source : undefined);

function profiledOperands(attribute: Profiled): ProfiledOperands {
  const { value } = attribute;
  const isRanged = value.type === "number" || value.type === "date";
  return { texts: asRead(attribute)?.counted ?? value, ranged: isRanged ? value : undefined };
}

function profiledAttribute(program: Program, attribute: Profiled): ProfiledAttribute {
  const { name, value, source } = attribute;
  return {
    name,
    type: value.type === "unknown" ? "string" : value.type,
    description: source?.declaration?.description,
    sensitive: [value, source?.raw].some((operand) => operand && program.sensitivity.holds(operand)),
    conversion: asRead(attribute)?.conversion,
  };
}

export async function planMacro(request: PlanRequest, definitions: Definitions): Promise<Planning> {
  const { macro, now, layout } = request;
  const program = new Program(macro, now);
  const { instructions } = program;
  const attributes = new Attributes(program, macro.settings, layout, []);
  const tables = new Tables(program, request.tables);
  const stage = { program, attributes, tables, definitions: definitions.actions };

  const chosen = planSelection(program, attributes, macro.settings, []);
  const selected = attributes.all.map((attribute) => ({ ...attribute }));
  const afterSelection = instructions.length;
  const keys = planDeclarations(program, attributes);
  program.checkpoint(attributes.snapshot());
  const checks = await planChecks(stage, keys);
  const actions = [...checks, ...(await planTransformations(stage))];
  const shown = attributes.all.filter((attribute) => attribute.shown).map((attribute) => ({ ...attribute }));
  if (shown.length === 0 && layout)
    program.faults.at([], () => program.faults.add("The macro leaves no attribute in the result."));
  const result: DraftOutput = { kind: "result", ...columnsOf(shown) };
  const to = planRoutes(program, attributes, result);
  const routes = to.flatMap(({ when }) => when ?? []);
  const merge = planMerge(program, attributes, routes);
  const measures = planMeasures(program, attributes, selected);

  // Only now is it known which columns the macro uses, and how it spells them.
  const { sources } = attributes;
  const before: Profiled[] = chosen ?? sources.map((source) => ({ name: source.name, value: source.value, source }));
  const after: Profiled[] = macro.settings.statistics?.result ? shown : [];
  instructions.splice(
    afterSelection,
    0,
    { op: "profile", first: 0, attributes: before.map(profiledOperands) },
    ...measures.early,
  );
  instructions.push({ op: "profile", first: before.length, attributes: after.map(profiledOperands) }, ...measures.late);
  instructions.push({ op: "deliver", to });
  program.maskDetails();

  const usedColumns = new Set(sources.map(({ column }) => column));
  const hasUnusedSecret = layout?.columns.some((name, column) => !usedColumns.has(column) && isNamedLikeSecret(name));
  const plan: Plan = {
    instructions,
    counters: program.counters,
    actions,
    gateCounters: measures.counters,
    profiles: [...before, ...after].map((attribute) => profiledAttribute(program, attribute)),
    resultProfilesFrom: before.length,
    outputs: finishOutputs(program, attributes, result),
    merge,
    withholdsRaw: hasUnusedSecret === true || program.sensitivity.isUsed,
    expected: attributes.expected,
    needed: attributes.needed,
    checkpoints: program.checkpoints,
    isSensitive: (operand) => program.sensitivity.holds(operand),
  };
  return { plan, faults: program.faults.all, tableColumns: tables.wanted };
}
