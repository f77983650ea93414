import { SettingError } from "../values/errors.js";
import type { GateSettings } from "./settings.js";

type Metric = GateSettings["metric"];

const METRICS_OF_OPTION = {
  event: ["event"],
  attribute: ["filled", "invalid"],
  attributes: ["duplicates"],
  pattern: ["invalid"],
  format: ["invalid"],
  locale: ["invalid"],
} as const satisfies Partial<Record<keyof GateSettings, readonly Metric[]>>;

/** Metrics that are no part of the selected records, and what their bounds count. */
const WITHOUT_SHARES: Partial<Record<Metric, string>> = { read: "records", age: "hours", attributes: "attributes" };

/** What a gate measures, without its bounds. Under this name a later run finds the figure in its baseline. */
export function gateName({ metric, event, attribute, attributes, pattern, format, locale }: GateSettings): string {
  const subject = event ?? attribute ?? attributes?.join(", ");
  const rule = [pattern ?? format ?? [], locale ?? []].flat().join(", ");
  return metric + (subject === undefined ? "" : `: ${subject}`) + (rule === "" ? "" : ` (${rule})`);
}

/** Throws a SettingError for a gate that lacks an option, has one that means nothing to it, or cannot be met. */
export function checkGate(gate: GateSettings): void {
  const { metric } = gate;
  const refuse = (problem: string, setting: string): never => {
    throw new SettingError(`A gate on ${metric} ${problem}.`, setting);
  };
  for (const [option, metrics] of Object.entries<readonly Metric[]>(METRICS_OF_OPTION)) {
    if (option in gate && !metrics.includes(metric)) {
      refuse(`has no use for "${option}", which is for ${metrics.join(" and ")}`, option);
    }
  }
  if (metric === "event" && gate.event === undefined) refuse('needs "event", the name of one', metric);
  if ((metric === "filled" || metric === "invalid") && gate.attribute === undefined)
    refuse('needs "attribute"', metric);
  if (metric === "invalid" && (gate.pattern === undefined) === (gate.format === undefined)) {
    refuse('needs either "pattern" or "format"', metric);
  }
  if (gate.locale !== undefined && gate.format === undefined)
    refuse('has no use for "locale" without "format"', "locale");

  const { min, max, maxChange } = gate;
  if ((min ?? max ?? maxChange) === undefined) refuse('needs a bound: "min", "max" or "maxChange"', metric);
  for (const [option, bound] of Object.entries({ min, max })) {
    if (typeof bound !== "string") continue;
    const unit = WITHOUT_SHARES[metric];
    if (unit !== undefined) refuse(`takes a number of ${unit} as "${option}", not a share`, option);
    if (parseFloat(bound) > 100) refuse(`cannot have more than 100% as "${option}"`, option);
  }
  if (typeof min === typeof max && parseFloat(String(min)) > parseFloat(String(max))) {
    refuse('can never pass with "min" above "max"', "min");
  }
}
