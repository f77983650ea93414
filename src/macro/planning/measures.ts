import { BOOLEAN, derive, type Operand, recover } from "../../expressions/operand.js";
import { checkGate } from "../../statistics/gates.js";
import type { GateSettings } from "../../statistics/settings.js";
import { SettingError } from "../../values/errors.js";
import { suggestion } from "../../values/names.js";
import { compilePattern } from "../../values/patterns/index.js";
import { Failure, itemsOf } from "../../values/value.js";
import type { Attribute, Attributes } from "./attributes.js";
import type { Instruction, Plan } from "./plan.js";
import type { Program } from "./program.js";
import { isEmpty } from "./reading.js";
import { textOperand } from "./step.js";

const READERS_EVENTS = ["malformed", "change-record"];

/** A gate on an event that nothing raises would pass for ever. A plugin's reader may raise any. */
function checkEvent({ events, macro }: Program, event: string): void {
  const known = [...events, ...READERS_EVENTS];
  if (known.includes(event) || event.startsWith("long-value:") || macro.plugins.length > 0) return;
  throw new SettingError(`Nothing in this macro raises the event "${event}".${suggestion(event, known)}`, "event");
}

function offence(program: Program, gate: GateSettings, attribute: Attribute): Operand {
  const text = textOperand(attribute);
  if (gate.metric === "filled") return derive(BOOLEAN, [text], isEmpty);
  if (gate.pattern !== undefined) {
    const pattern = compilePattern(gate.pattern);
    return derive(BOOLEAN, [text], (value) =>
      itemsOf(value).some((item) => item !== null && !pattern.matches(item as string)),
    );
  }
  const date = program.convert(text, { type: "date", format: gate.format, locale: gate.locale });
  return recover(BOOLEAN, [date], (outcome) => outcome instanceof Failure);
}

function measure(program: Program, gate: GateSettings, attributes: readonly Attribute[], counter: number): Instruction {
  if (gate.metric !== "duplicates") return { op: "count", counter, when: offence(program, gate, attributes[0]) };
  return { op: "unique", rules: [{ operands: attributes.map(({ value }) => value), repeat: counter }] };
}

export interface Measures {
  readonly counters: Plan["gateCounters"][number][];
  /** For the selected records, before any check. */
  readonly early: Instruction[];
  /** For gates on attributes that `transform` makes: these measure the kept records. */
  readonly late: Instruction[];
}

/** Plans what the gates count. `selected` has the attributes as they were before any action. */
export function planMeasures(program: Program, attributes: Attributes, selected: readonly Attribute[]): Measures {
  const asSelected = (name: string): Attribute | undefined => {
    const known = selected.find(
      (attribute) => (attribute.source?.name ?? attribute.name) === name || attribute.name === name,
    );
    if (known) return known;
    const { source } = attributes.read(name);
    return source && { name, value: source.value, shown: true, named: true, source };
  };
  const measures: Measures = { counters: [], early: [], late: [] };
  for (const [position, gate] of (program.macro.settings.gates ?? []).entries()) {
    measures.counters[position] = program.faults.at(["gates", position], () => {
      checkGate(gate);
      if (gate.event !== undefined) checkEvent(program, gate.event);
      if (gate.metric !== "filled" && gate.metric !== "invalid" && gate.metric !== "duplicates") return undefined;
      const names = gate.attribute === undefined ? gate.attributes : [gate.attribute];
      const early = names?.map(asSelected) ?? selected;
      const isEarly = early.every((attribute) => attribute !== undefined);
      const measured = isEarly ? early : names!.map((name) => attributes.read(name));
      const counters = { offences: program.counter(), measured: program.counter() };
      const instructions = isEarly ? measures.early : measures.late;
      instructions.push(
        { op: "count", counter: counters.measured },
        measure(program, gate, measured, counters.offences),
      );
      return counters;
    });
  }
  return measures;
}
