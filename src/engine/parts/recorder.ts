import { createHash, randomUUID } from "node:crypto";
import os from "node:os";
import { ingredients, type Operand } from "../../expressions/operand.js";
import type { Instruction, KeyRule } from "../../macro/planning/plan.js";
import type { Statistics } from "../../statistics/document.js";
import { gateName, type Measure } from "../../statistics/gates.js";
import { storedProfile } from "../../statistics/stored-profile.js";
import type { Job } from "../job.js";
import { measuresOf } from "../run/statistics.js";
import type { Question } from "../steps/turns.js";
import type { Tally } from "../tally.js";
import { Disguise, KeyDigests } from "./key-digests.js";
import { type OrderedStep, packed, type PartKeys } from "./part.js";

interface Rule extends Pick<PartKeys, "use" | "name"> {
  readonly isSensitive: boolean;
  readonly digests: KeyDigests;
}

function rulesOf(instruction: Instruction, { plan, macro }: Job): Rule[] {
  const rule = (use: Rule["use"], name: string, operands: readonly Operand[]): Rule => ({
    use,
    name,
    isSensitive: operands.some(plan.isSensitive),
    digests: new KeyDigests(),
  });
  const ofKey = ({ repeat, operands }: KeyRule): Rule => {
    if (typeof repeat !== "number") return rule("check", repeat.event, operands);
    const gate = plan.gateCounters.findIndex((counters) => counters?.offences === repeat);
    return rule("gate", gateName(macro.settings.gates![gate]), operands);
  };
  if (instruction.op === "unique") return instruction.rules.map(ofKey);
  if (instruction.op !== "collect") return [];
  const { columns, operands } = plan.outputs[instruction.output];
  return [rule("collect", columns.map(({ name }) => name).join(", "), operands)];
}

function readsPlace({ plan }: Job): boolean {
  const conditions = plan.instructions.flatMap((step) =>
    step.op === "check" ? step.verdict : step.op === "keep" ? step.condition : [],
  );
  const operands = ingredients([...conditions, ...plan.outputs.flatMap((output) => output.operands)]);
  return [...operands].some((operand) => operand.kind === "place" && ["line", "record"].includes(operand.place));
}

function orderedStepsOf(job: Job): OrderedStep[] {
  const { select, source } = job.macro.settings;
  const rules = job.plan.instructions.flatMap((step) => (step.op === "order" ? step.operand.rule : []));
  const uses: Record<OrderedStep, boolean> = {
    sequence: rules.includes("position"),
    carried: rules.includes("carried"),
    select: Boolean(select?.skip) || select?.max !== undefined,
    skipLines: Boolean(source?.skipLines),
    skipEndLines: Boolean(source?.skipEndLines || source?.skipFooter),
    place: readsPlace(job),
  };
  return (Object.keys(uses) as OrderedStep[]).filter((step) => uses[step]);
}

/** Leaves out `config`, which may hold a key, and with which each part may get its own paths. */
function fingerprintOf({ macro: { settings } }: Job): string {
  const { attributes, otherAttributes, select, tables, reject, transform, gates, statistics } = settings;
  const counting = [statistics?.exactUpTo, statistics?.result === true, statistics?.histograms !== undefined];
  const rules = [attributes, otherAttributes, select, tables, reject, transform, gates, counting];
  return createHash("sha256").update(JSON.stringify(rules)).digest("base64");
}

/** Follows a run over one part, and gives what `merge` needs of it. */
export class PartRecorder {
  /** By instruction. */
  private readonly rules: readonly (readonly Rule[])[];

  constructor(
    private readonly job: Job,
    private readonly secret: string | undefined,
  ) {
    this.rules = job.plan.instructions.map((instruction) => rulesOf(instruction, job));
  }

  readonly overhear = (instruction: number, question: Question): void => {
    if (question.kind === "keys") question.rules.forEach((keys, at) => this.rules[instruction][at].digests.add(keys));
  };

  part(tally: Tally): Statistics["part"] {
    const { job } = this;
    const { gates = [], statistics = {} } = job.macro.settings;
    const profiles = tally.profiles.map(storedProfile);
    const measures = measuresOf(job, tally).flatMap((measure, at): [string, Measure][] =>
      measure && gates[at].metric !== "age" ? [[gateName(gates[at]), measure]] : [],
    );
    return packed({
      id: randomUUID(),
      macro: fingerprintOf(job),
      host: os.hostname(),
      folder: process.cwd(),
      settings: statistics,
      gates,
      measures,
      selected: tally.selected,
      samples: tally.samples,
      profiles: profiles.slice(0, job.plan.resultProfilesFrom),
      resultProfiles: profiles.slice(job.plan.resultProfilesFrom),
      keys: this.rules.flat().map((rule) => this.keysOf(rule)),
      orderedSteps: orderedStepsOf(job),
    });
  }

  private keysOf({ use, name, isSensitive, digests }: Rule): PartKeys {
    if (!isSensitive) return { use, name, digests: digests.text() };
    if (!this.secret) return { use, name };
    const disguise = new Disguise(this.secret);
    return { use, name, digests: digests.text(disguise), seal: disguise.seal };
  }
}
