import path from "node:path";
import { shownPath } from "../engine/run/paths.js";
import type { RunResult } from "../engine/run-options.js";
import type { GateVerdict, OutputStatistics, RecordCounts, RejectSample, Statistics } from "../statistics/document.js";
import { counted, grouped } from "../statistics/figures.js";
import { outputName } from "../writers/files/staged-file.js";
import { excerpt, gateTitle, placesText, raisedEvents } from "../writers/reports/wording.js";
import { inline, type Paint, type Style } from "./terminal.js";

const SHOWN_EVENTS = 10;
const SHOWN_REJECTS = 5;
const SHOWN_FILES = 10;
const DETAIL_CHARACTERS = 320;
const LABEL_WIDTH = 9;

export const VERDICTS = {
  passed: { style: "green", level: "info" },
  warned: { style: "yellow", level: "warn" },
  failed: { style: "red", level: "error" },
} as const;

export function shortPath(file: string): string {
  return inline(outputName(shownPath(file)));
}

export function countsText({ read, written, ...fates }: RecordCounts): string {
  const { kept, rejected, filtered, skipped } = fates;
  const parts = [
    `${grouped(kept)} kept${written === kept || written === 0 ? "" : ` as ${counted(written, "row")}`}`,
    `${grouped(rejected)} rejected`,
    ...(filtered > 0 ? [`${grouped(filtered)} filtered`] : []),
    ...(skipped > 0 ? [`${grouped(skipped)} skipped`] : []),
  ];
  return `${counted(read, "record")} read: ${parts.join(", ")}`;
}

function firstOf(lines: readonly string[], most: number): readonly string[] {
  return lines.length <= most + 1 ? lines : [...lines.slice(0, most), `and ${grouped(lines.length - most)} more`];
}

function eventLines(events: Statistics["events"]): readonly string[] {
  const raised = raisedEvents(events);
  const width = grouped(raised.at(0)?.[1] ?? 0).length;
  return firstOf(
    raised.map(([name, count]) => `${grouped(count).padStart(width)} ${inline(name)}`),
    SHOWN_EVENTS,
  );
}

function gateLines(gate: GateVerdict, paint: Paint): string[] {
  const { status, message, description, lines } = gate;
  const title = description === undefined ? "" : `${gateTitle(gate)}: `;
  const verdict = `${paint(VERDICTS[status].style, status)}  ${inline(title + message)}`;
  const indent = " ".repeat(status.length + 2);
  return status === "passed" || lines.length === 0
    ? [verdict]
    : [verdict, `${indent}First at ${inline(placesText(lines))}.`];
}

function rejectLine({ file, line, events }: RejectSample): string {
  const reasons = events.map(({ name, detail }) => `${name}: ${detail}`).join("; ");
  const cut = excerpt(reasons, DETAIL_CHARACTERS);
  return inline(`${file}:${line}  ${cut}`);
}

function rejectLines({ statistics: { outputs, records, parts }, samples }: RunResult): string[] {
  if ([outputs, ...(parts ?? []).map((part) => part.outputs)].flat().some(({ kind }) => kind === "rejects")) return [];
  const shown = samples.slice(0, SHOWN_REJECTS).map(rejectLine);
  const rest = records.rejected - shown.length;
  return rest > 0 ? [...shown, `and ${grouped(rest)} more: --rejects FILE keeps them all`] : shown;
}

function fileLine({ path, records, merged }: OutputStatistics): string {
  if (records === undefined) return shortPath(path);
  const changes = merged
    ? `: ${grouped(merged.added)} added, ${grouped(merged.updated)} updated` +
      (merged.repeated > 0 ? `, ${grouped(merged.repeated)} replaced by a later one with the same key` : "")
    : "";
  return `${shortPath(path)} (${counted(records, "record")}${changes})`;
}

function fileLines({ statistics: { outputs }, statisticsPath }: RunResult): string[] {
  const histograms = outputs.filter(({ kind }) => kind === "histogram");
  const files = outputs.filter(({ kind }) => kind !== "histogram").map(fileLine);
  if (histograms.length > 0) {
    files.push(`${shortPath(path.dirname(histograms[0].path))} (${counted(histograms.length, "histogram")})`);
  }
  return statisticsPath === undefined ? files : [...files, shortPath(statisticsPath)];
}

function noteLines({
  statistics: { escapedFormulas, expired = [], part, parts, status },
  deleted,
}: RunResult): string[] {
  const notes = [];
  if (part) notes.push("This is one part. Its gates wait for merge.");
  if (parts)
    notes.push(
      `Merged from ${counted(parts.length, "part")}${status === "failed" ? ", whose results should not be used" : ""}.`,
    );
  if (escapedFormulas > 0) {
    notes.push(`${counted(escapedFormulas, "value")} that a spreadsheet would run as a formula got an apostrophe.`);
  }
  if (expired.length > deleted.length) {
    notes.push(`${counted(expired.length - deleted.length, "file")} left out for being too old.`);
  }
  return notes;
}

export function summaryLines(result: RunResult, paint: Paint): string[] {
  const { status, records, events, gates } = result.statistics;
  const section = (label: string, lines: readonly string[], style: Style = "dim"): string[] =>
    lines.map((line, at) => (at === 0 ? paint(style, label.padEnd(LABEL_WIDTH)) : " ".repeat(LABEL_WIDTH)) + line);
  const verdict = status[0].toUpperCase() + status.slice(1);
  const withheld = result.withheld.map((file) => `${shortPath(file)} was not written, as a gate failed`);
  return [
    ...section(verdict, [paint("bold", countsText(records))], VERDICTS[status].style),
    ...section("Events", eventLines(events)),
    ...section("Rejects", rejectLines(result)),
    ...section(
      "Gates",
      gates.flatMap((gate) => gateLines(gate, paint)),
    ),
    ...section("Note", noteLines(result)),
    ...section("Wrote", fileLines(result)),
    ...section("Withheld", withheld, "red"),
    ...section("Deleted", firstOf(result.deleted.map(shortPath), SHOWN_FILES)),
  ];
}
