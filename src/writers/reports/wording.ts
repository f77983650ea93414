import type {
  AttributeStatistics,
  GateVerdict,
  RecordPlace,
  RejectSample,
  Statistics,
} from "../../statistics/document.js";
import { grouped, percentage } from "../../statistics/figures.js";

export function gateTitle({ name, description }: GateVerdict): string {
  return description ?? name;
}

/** Such as `a.csv, lines 4, 9; b.csv, line 2`. */
export function placesText(places: readonly RecordPlace[]): string {
  const linesByFile = new Map<string, number[]>();
  for (const { file, line } of places) linesByFile.set(file, [...(linesByFile.get(file) ?? []), line]);
  return [...linesByFile]
    .map(([file, lines]) => `${file}, line${lines.length > 1 ? "s" : ""} ${lines.join(", ")}`)
    .join("; ");
}

/** The gate's message, and where to look if it did not pass. */
export function gateText({ status, message, lines }: GateVerdict): string {
  return status === "passed" || lines.length === 0 ? message : `${message}\nFirst at ${placesText(lines)}.`;
}

export interface EventSample {
  readonly sample: RejectSample;
  readonly detail: string;
  /** The attributes at fault. */
  readonly attributes: readonly string[];
}

const SAMPLES_PER_EVENT = 5;

export function samplesByEvent(samples: readonly RejectSample[]): Map<string, EventSample[]> {
  const byEvent = new Map<string, EventSample[]>();
  for (const sample of samples) {
    for (const { name, detail, attributes } of sample.events) {
      const found = byEvent.get(name) ?? [];
      if (found.length < SAMPLES_PER_EVENT) byEvent.set(name, [...found, { sample, detail, attributes }]);
    }
  }
  return byEvent;
}

/** A value with signs for what tells it from a look-alike and cannot be seen: outer spaces, and marks without width. */
export function revealed(text: string): string {
  const signs = (spaces: string): string => spaces.replace(/\p{Zs}/gu, "␣");
  const start = text.length - text.trimStart().length;
  const end = Math.max(start, text.trimEnd().length);
  const whole = signs(text.slice(0, start)) + text.slice(start, end) + signs(text.slice(end));
  return whole.replace(/[\u00ad\u200b\u2060\ufeff]/g, "\ufffd");
}

/** A number as it is, and an ISO date as people write it. */
function extreme(value: number | string): string {
  return String(value)
    .replace(/T00:00:00(\.000)?Z$|(\.\d+)?Z$/, "")
    .replace("T", " ");
}

/** What is known of an attribute besides its values, as terms and texts. */
export function attributeFacts(attribute: AttributeStatistics): [term: string, text: string][] {
  const { filled, empty, distinct, exact, length, min, max, mean } = attribute;
  const average = typeof mean === "number" ? Number(mean.toPrecision(Math.abs(mean) < 1e5 ? 6 : 12)) : mean;
  const facts = {
    Filled: percentage(filled, filled + empty),
    Empty: grouped(empty),
    Distinct: (exact ? "" : "about ") + grouped(distinct),
    Length: length && [...new Set([length.min, length.max])].map(grouped).join(" to "),
    Least: min,
    Mean: average,
    Most: max,
  };
  return Object.entries(facts).flatMap(([term, fact]) => (fact === undefined ? [] : [[term, extreme(fact)]]));
}

/** Where no value repeats, a histogram says nothing, and this does. */
export function uniquenessText({ top, filled, exact }: AttributeStatistics, bars: number): string | undefined {
  if (top[0].count > 1 || filled <= bars) return undefined;
  return exact ? "Every value is different." : "No value stands out.";
}

const SHOWN_CHARACTERS = 160;

/** Text from the data, cut where it would drown the page. */
export function excerpt(text: string, most = SHOWN_CHARACTERS): string {
  return text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** The events that happened, most frequent first. */
export function raisedEvents(events: Statistics["events"]): [name: string, count: number][] {
  return Object.entries(events)
    .filter(([, count]) => count > 0)
    .sort(([, a], [, b]) => b - a);
}
