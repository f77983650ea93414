import type { Plan } from "../../macro/planning/plan.js";
import type {
  AttributeStatistics,
  FileStatistics,
  GateVerdict,
  RecordPlace,
  Statistics,
} from "../../statistics/document.js";
import { type Evidence, judge, type Measure } from "../../statistics/gates.js";
import type { Profile } from "../../statistics/profile.js";
import { DEFAULT_TOP, type GateSettings } from "../../statistics/settings.js";
import type { Job } from "../job.js";
import type { Tally } from "../tally.js";

const HOUR_MILLIS = 3_600_000;

export type Judging = Pick<Evidence, "baseline" | "baselineGiven" | "hasRejectsFile">;

/** Of several files, the oldest counts: a stale one among them is what the gate is there to catch. */
export function ageOf(files: readonly FileStatistics[], now: number): Measure | undefined {
  const oldest = files.reduce(
    (least, { modified }) => Math.min(least, modified ? Date.parse(modified) : NaN),
    Infinity,
  );
  if (!Number.isFinite(oldest)) return undefined;
  return { value: Math.max(0, Math.round((1000 * (now - oldest)) / HOUR_MILLIS) / 1000), lines: [] };
}

function measureOf(
  { metric }: GateSettings,
  counters: Plan["gateCounters"][number],
  job: Job,
  tally: Tally,
): Measure | undefined {
  if (metric === "age") return ageOf(job.source.files, job.now);
  if (counters === undefined) return undefined;
  const offences = tally.counts[counters.offences];
  const value = metric === "filled" ? tally.counts[counters.measured] - offences : offences;
  return { value, lines: tally.places[counters.offences] };
}

/** One for each of the macro's gates. */
export function measuresOf(job: Job, tally: Tally): (Measure | undefined)[] {
  const { gates = [] } = job.macro.settings;
  return gates.map((gate, position) => measureOf(gate, job.plan.gateCounters[position], job, tally));
}

export type Verdict = ReturnType<typeof judge>;

export function verdictOn(
  { records, selected, events, samples }: Tally,
  files: readonly FileStatistics[],
  given: Judging & Pick<Evidence, "gates" | "measures" | "attributeNames">,
  others?: readonly GateVerdict[],
): Verdict {
  const placeOf = ({ file, line }: RecordPlace): RecordPlace => ({ file, line });
  const linesOf = (event: string): RecordPlace[] =>
    samples.filter((sample) => sample.events.some(({ name }) => name === event)).map(placeOf);
  const eventLines = new Map([...events.keys()].map((event) => [event, linesOf(event)]));
  const leftOut = files.reduce((sum, file) => sum + (file.leftOut ?? 0), 0);
  return judge(
    { records, selected, leftOut, events, ...given, rejectedLines: samples.map(placeOf), eventLines },
    others,
  );
}

/** Without `outputs`, which are known only once they are written. */
export function statisticsOf(
  job: Job,
  tally: Tally,
  { status, gates, lastGood }: Verdict,
  seconds: number,
): Statistics {
  const { plan, source, now } = job;
  const { title, description, statistics: settings } = job.macro.settings;
  const described = (profiles: readonly Profile[]): Record<string, AttributeStatistics> =>
    Object.fromEntries(
      profiles.map((profile) => [profile.attribute.name, profile.summary(settings?.top ?? DEFAULT_TOP, now)]),
    );
  return {
    version: 1,
    ...{ title, description, status, now: new Date(now).toISOString() },
    records: tally.records,
    events: Object.fromEntries(tally.events),
    escapedFormulas: tally.defused,
    files: [...source.files],
    expired: source.expired.length > 0 ? [...source.expired] : undefined,
    gates,
    actions: plan.actions.map(({ counters, ...action }) => ({
      ...action,
      counts: Object.fromEntries([...counters].map(([name, counter]) => [name, tally.counts[counter]])),
    })),
    attributes: described(tally.profiles.slice(0, plan.resultProfilesFrom)),
    resultAttributes: settings?.result ? described(tally.profiles.slice(plan.resultProfilesFrom)) : undefined,
    outputs: [],
    lastGood,
    timings: { seconds, threads: tally.threads },
  };
}
