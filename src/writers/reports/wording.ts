import type { GateVerdict, RecordPlace, RejectSample } from "../../statistics/document.js";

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
