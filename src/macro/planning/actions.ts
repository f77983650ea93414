import type { ActionDefinition } from "../../actions/definition.js";
import { conditionOperand } from "../../expressions/index.js";
import { type Attributes, STAND_IN } from "./attributes.js";
import type { KeyRule, PlannedAction } from "./plan.js";
import type { Program } from "./program.js";
import { scopeOf } from "./reading.js";
import { ActionStep } from "./step.js";
import type { Tables } from "./tables.js";

export interface StageSetting {
  readonly program: Program;
  readonly attributes: Attributes;
  readonly tables: Tables;
  readonly definitions: readonly ActionDefinition[];
}

function namesIn(option: unknown): string[] {
  return [option].flat().filter((name) => typeof name === "string");
}

async function planAction(
  { program, attributes, tables, definitions }: StageSetting,
  stage: PlannedAction["stage"],
  position: number,
  deferredKeys?: KeyRule[],
): Promise<PlannedAction[]> {
  const settings = program.macro.settings[stage]![position];
  const { action, description, when: condition, onError, into } = settings;
  const definition = definitions.findLast(({ name }) => name === action);
  const inputs = namesIn(settings.attribute ?? settings.attributes);
  const subjects = inputs.length > 0 ? inputs : namesIn(into);
  const event = settings.event ?? (subjects.length > 0 ? `${action}:${subjects.join(",")}` : action);
  const when =
    condition === undefined
      ? undefined
      : program.faults.at([stage, position, "when"], () => conditionOperand(condition, scopeOf(program, attributes)));
  const cause = program.cause(event, subjects);
  const step = new ActionStep({
    program,
    attributes,
    tables,
    cause,
    when,
    inputs,
    emptiesFailures: onError === "empty",
    deferredKeys,
  });

  if (definition && (await program.faults.awaitAt([stage, position], () => definition.plan(settings, step)))) {
    const check = definition.group === "checks";
    const planned = { stage, action, description, event, check, counters: step.counters };
    program.checkpoint(attributes.snapshot(), { action: planned, cause, when });
    return [planned];
  }
  const written = into ?? (definition?.group === "checks" ? undefined : settings.attribute);
  if (typeof written === "string") attributes.write(written, STAND_IN);
  return [];
}

/** Every check in `reject` meets every record, and duplicates are judged last, with `keys` among them. */
export async function planChecks(setting: StageSetting, keys: readonly KeyRule[]): Promise<PlannedAction[]> {
  const { instructions, macro } = setting.program;
  const rules = [...keys];
  const planned: PlannedAction[] = [];
  for (const position of macro.settings.reject?.keys() ?? [])
    planned.push(...(await planAction(setting, "reject", position, rules)));
  if (rules.length > 0) instructions.push({ op: "unique", rules });
  instructions.push({ op: "settle" });
  return planned;
}

/** In `transform`, a rejected record goes no further. */
export async function planTransformations(setting: StageSetting): Promise<PlannedAction[]> {
  const { instructions, macro } = setting.program;
  const planned: PlannedAction[] = [];
  for (const position of macro.settings.transform?.keys() ?? []) {
    planned.push(...(await planAction(setting, "transform", position)));
    instructions.push({ op: "settle" });
  }
  return planned;
}
