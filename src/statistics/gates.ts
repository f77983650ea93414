import { goodFigures, type GoodFigures } from "./baseline.js";
import type { GateVerdict, RecordCounts, RecordPlace, Statistics } from "./document.js";
import { counted, grouped, percentage } from "./figures.js";
import { gateName } from "./gate-settings.js";
import type { GateSettings } from "./settings.js";

export { checkGate, gateName } from "./gate-settings.js";

const SHOWN_LINES = 5;
const SHOWN_NAMES = 10;

export interface Measure {
  readonly value: number;
  /** The first offending records. */
  readonly lines: readonly RecordPlace[];
}

export interface Evidence {
  readonly gates: readonly GateSettings[];
  /** By gate. Needed for filled, invalid, duplicates and age; an input without a time has none for age. */
  readonly measures: readonly (Measure | undefined)[];
  readonly records: RecordCounts;
  /** The records that `select` let through. Needed where a `filter` action makes that more than kept plus rejected. */
  readonly selected?: number;
  /** The records that the readers' own selection filtered. */
  readonly leftOut?: number;
  readonly events: ReadonlyMap<string, number>;
  /** As in the statistics' `attributes`. */
  readonly attributeNames: readonly string[];
  readonly rejectedLines: readonly RecordPlace[];
  readonly eventLines: ReadonlyMap<string, readonly RecordPlace[]>;
  readonly baseline: Statistics | undefined;
  readonly baselineGiven: boolean;
  readonly hasRejectsFile: boolean;
}

interface Case extends Evidence {
  readonly selected: number;
  readonly good: GoodFigures | undefined;
}

/** What one bound has to say. "unknown" only warns, whatever the gate's level. */
interface Finding {
  readonly outcome: "met" | "breached" | "unknown";
  readonly words: string;
}

type Bound = number | string;

/** `others` are verdicts that were reached elsewhere, and count as much. */
export function judge(
  evidence: Evidence,
  others: readonly GateVerdict[] = [],
): Pick<Statistics, "status" | "gates" | "lastGood"> {
  const { records, baseline } = evidence;
  const selected = evidence.selected ?? records.kept + records.rejected;
  const run: Case = { ...evidence, selected, good: baseline && goodFigures(baseline) };
  const gates = [
    ...others,
    ...run.gates.map((gate, at) => verdictOn(gate, run.measures[at], run)),
    ...unwrittenFailures(run),
    ...allFiltered(run),
  ];
  const status = (["failed", "warned"] as const).find((bad) => gates.some((gate) => gate.status === bad)) ?? "passed";
  return { status, gates, ...(status === "failed" && run.good && { lastGood: run.good }) };
}

function verdictOn(gate: GateSettings, given: Measure | undefined, run: Case): GateVerdict {
  const { metric, description } = gate;
  const measure = measureOf(gate, run) ?? given;
  const value = measure?.value ?? 0;
  const baseline = baselineOf(gate, run);
  const findings: Finding[] = measure
    ? [...boundFindings(gate, value, run.selected), ...driftFindings(gate, value, baseline, run)]
    : [metric === "age" ? { outcome: "breached", words: "the input is not a file" } : withoutBaseline(run)];
  const has = (outcome: Finding["outcome"]): boolean => findings.some((finding) => finding.outcome === outcome);
  const fails = has("breached") && gate.level !== "warn";
  const told = findings.filter(({ outcome }) => outcome !== "met" || !has("breached")).map(({ words }) => words);
  return {
    name: gateName(gate),
    ...(description !== undefined && { description }),
    metric,
    status: fails ? "failed" : has("breached") || has("unknown") ? "warned" : "passed",
    value,
    ...(baseline !== undefined && { baseline }),
    message: `${measure ? statement(gate, value, run) : `The gate on ${metric} cannot be judged`}: ${told.join("; ")}.`,
    lines: measure?.lines.slice(0, SHOWN_LINES) ?? [],
  };
}

/** For the metrics that follow from the run's counts. */
function measureOf({ metric, event = "" }: GateSettings, run: Case): Measure | undefined {
  if (metric === "read" || metric === "kept") return { value: run.records[metric], lines: [] };
  if (metric === "rejected") return { value: run.records.rejected, lines: run.rejectedLines };
  if (metric === "event") return { value: run.events.get(event) ?? 0, lines: run.eventLines.get(event) ?? [] };
  if (metric !== "attributes" || !run.good) return undefined;
  const { added, lost } = attributeChanges(run);
  return { value: added.length + lost.length, lines: [] };
}

function attributeChanges({ attributeNames, good }: Case): { added: string[]; lost: string[] } {
  const [now, before] = [new Set(attributeNames), new Set(good?.attributes)];
  return { added: [...now].filter((name) => !before.has(name)), lost: [...before].filter((name) => !now.has(name)) };
}

function baselineOf(gate: GateSettings, { good }: Case): number | undefined {
  if (!good || gate.maxChange === undefined || gate.metric === "attributes") return undefined;
  // Statistics list only the events that happened.
  return good.figures[gateName(gate)] ?? (gate.metric === "event" ? 0 : undefined);
}

/** The sign of `figure` minus the bound. A share of `whole` is worked out in whole numbers, so that 7 of 100 is 7%. */
function compare(figure: number, bound: Bound, whole: number): number {
  if (typeof bound === "number") return Math.sign(figure - bound);
  const [units, decimals = ""] = bound.replace(/ ?%$/, "").split(".");
  const thousandths = (amount: number): bigint => BigInt(Math.round(amount * 1000));
  const difference =
    thousandths(figure) * 100n * 10n ** BigInt(decimals.length) - BigInt(units + decimals) * thousandths(whole);
  return Math.sign(Number(difference));
}

const shown = (bound: Bound): string =>
  typeof bound === "number" && Number.isInteger(bound) ? grouped(bound) : `${bound}`;

function atMost(figure: number, bound: Bound, whole: number): Finding {
  return compare(figure, bound, whole) > 0
    ? { outcome: "breached", words: `more than the ${shown(bound)} allowed` }
    : { outcome: "met", words: `within the ${shown(bound)} allowed` };
}

function atLeast(figure: number, bound: Bound, whole: number): Finding {
  return compare(figure, bound, whole) < 0
    ? { outcome: "breached", words: `less than the ${shown(bound)} required` }
    : { outcome: "met", words: `at least the ${shown(bound)} required` };
}

function boundFindings({ min, max }: GateSettings, value: number, selected: number): Finding[] {
  return [
    ...(min === undefined ? [] : [atLeast(value, min, selected)]),
    ...(max === undefined ? [] : [atMost(value, max, selected)]),
  ];
}

function driftFindings(
  { metric, maxChange }: GateSettings,
  value: number,
  baseline: number | undefined,
  run: Case,
): Finding[] {
  if (maxChange === undefined) return [];
  // This metric is a change already.
  if (metric === "attributes") return [atMost(value, maxChange, run.good?.attributes.length ?? 0)];
  if (baseline === undefined) return [withoutBaseline(run)];
  const change = Math.abs(value - baseline);
  const { outcome, words } = atMost(change, maxChange, baseline);
  const size =
    typeof maxChange === "string" && baseline > 0
      ? percentage(change, baseline, [parseFloat(maxChange)])
      : grouped(change);
  const drift = change === 0 ? "no change" : `${value > baseline ? "up" : "down"} ${size}`;
  return [{ outcome, words: `${drift} from ${grouped(baseline)} in the baseline, ${words}` }];
}

function withoutBaseline({ baselineGiven, baseline, good }: Case): Finding {
  let words = "the baseline lacks this figure, so the next run will be the first to compare it";
  if (!good) words = "no run in the baseline has passed yet, so there is nothing to compare with";
  if (!baseline) words = "the baseline does not exist yet, so there is nothing to compare with";
  if (!baselineGiven) words = "there is no --baseline to compare with";
  return { outcome: "unknown", words };
}

function statement(gate: GateSettings, value: number, run: Case): string {
  const bounds = [gate.min, gate.max].filter((bound) => typeof bound === "string").map(parseFloat);
  const part = `${grouped(value)} of ${counted(run.selected, "record")} (${percentage(value, run.selected, bounds)})`;
  switch (gate.metric) {
    case "read":
      return `${counted(value, "record")} read`;
    case "kept":
    case "rejected":
      return `${part} ${gate.metric}`;
    case "event":
      return `${part} with the event "${gate.event}"`;
    case "filled":
      return `${part} with a value for ${gate.attribute}`;
    case "invalid":
      return `${part} with an invalid ${gate.attribute}`;
    case "duplicates":
      return `${part} repeating an earlier ${gate.attributes?.join(" and ") ?? "one"}`;
    case "age":
      return `The source is ${counted(value, "hour")} old`;
    case "attributes": {
      const changes = Object.entries(attributeChanges(run)).filter(([, names]) => names.length > 0);
      const details = changes.map(([change, names]) => `${change} ${listed(names)}`).join("; ");
      return `${counted(value, "attribute")} added or lost${details && ` (${details})`}`;
    }
  }
}

function listed(names: readonly string[]): string {
  const rest = names.length - SHOWN_NAMES;
  return names.slice(0, SHOWN_NAMES).join(", ") + (rest > 0 ? ` and ${grouped(rest)} more` : "");
}

const allowedBy = (metric: string, bound: string): string => `add the gate { "metric": "${metric}", ${bound} }.`;

/** A reader that finds none of its records has as good as read none. A query may well find nothing, so that only warns. */
function allFiltered({ records: { read, filtered, skipped }, leftOut, gates }: Case): GateVerdict[] {
  if (filtered === 0 || filtered + skipped < read || gates.some(({ metric }) => metric === "kept")) return [];
  const isUnread = leftOut === read;
  const finding = isUnread
    ? 'Nothing in the input is a record that the source asks for. Check the file, its "encoding", and settings such as "match" or "base"'
    : "Every record was filtered, so the result is empty";
  const message = `${finding}. To allow that, ${allowedBy("kept", '"min": 0')}`;
  const status = isUnread ? "failed" : "warned";
  return [{ name: "every record filtered", metric: "kept", status, value: 0, message, lines: [] }];
}

/** What fails a run unless the macro has a gate of its own on that metric. */
function unwrittenFailures(run: Case): GateVerdict[] {
  const { read, rejected } = run.records;
  const malformed = run.events.get("malformed") ?? 0;
  const failures: Omit<GateVerdict, "status">[] = [];
  if (read === 0) {
    const message = `No record was read. To allow that, ${allowedBy("read", '"min": 0')}`;
    failures.push({ name: "no record read", metric: "read", value: 0, message, lines: [] });
  }
  if (rejected > 0 && rejected === run.selected) {
    const message = `Every selected record was rejected. To allow that, ${allowedBy("rejected", '"max": "100%"')}`;
    const lines = run.rejectedLines.slice(0, SHOWN_LINES);
    failures.push({ name: "every record rejected", metric: "rejected", value: rejected, message, lines });
  }
  if (malformed > 0 && !run.hasRejectsFile) {
    const message =
      `${counted(malformed, "malformed record")} would be lost without a rejects file. ` +
      `Name one with --rejects, or ${allowedBy("rejected", `"max": ${rejected}`)}`;
    const lines = run.eventLines.get("malformed")?.slice(0, SHOWN_LINES) ?? [];
    failures.push({ name: "malformed records lost", metric: "rejected", value: malformed, message, lines });
  }
  return failures
    .filter(({ metric }) => !run.gates.some((gate) => gate.metric === metric))
    .map((failure) => ({ ...failure, status: "failed" }));
}
