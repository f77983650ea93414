import type { Reject } from "../../engine/inspection/glance.js";
import type { Preview, PreviewRow } from "../../engine/inspection/preview.js";
import { counted } from "../../statistics/figures.js";
import type { Value } from "../../values/value.js";
import type { OutputColumn } from "../../writers/definition.js";
import { shortPath } from "../summary.js";
import type { Screen } from "../terminal.js";
import { type Column, GAP, paragraph, shown, table, widest } from "./layout.js";

const WIDEST_CELL = 36;

export type ValueText = (value: Value) => string;

/** The first column: the line, and the file where there are several. */
function placeColumn(rows: readonly PreviewRow[]): Column {
  const isOneFile = rows.every(({ file }) => file === rows[0].file);
  const cells = rows.map(({ file, line }) => (isOneFile ? `${line}` : `${shown(file)}:${line}`));
  return { title: "line", cells, align: "right", style: "dim" };
}

function valueColumns(columns: readonly OutputColumn[], rows: readonly PreviewRow[], write: ValueText): Column[] {
  return columns.map(({ name, type, list }, at) => ({
    title: shown(name),
    cells: rows.map(({ values }) => shown(write(values[at]))),
    align: type === "number" && !list ? "right" : "left",
    mostWidth: WIDEST_CELL,
  }));
}

/** A reason that is too long for the screen goes on in the next lines. */
function reasonColumns(rejects: readonly Reject[], screen: Screen): Column[] {
  const place = placeColumn(rejects);
  const events = rejects.map(({ events }) => shown(events.join(", ")));
  const taken = widest([place.title, ...place.cells]) + Math.min(widest(["_events", ...events]), WIDEST_CELL);
  const room = Math.max(screen.width - taken - 2 * GAP.length, Math.floor(screen.width / 3));
  const details = rejects.map(({ detail }) => paragraph(shown(detail), room));
  const spaced = (cells: readonly string[]): string[] =>
    details.flatMap((lines, row) => lines.map((_, at) => (at === 0 ? cells[row] : "")));
  return [
    { ...place, cells: spaced(place.cells) },
    { title: "_events", cells: spaced(events), style: "red", mostWidth: WIDEST_CELL },
    { title: "_detail", cells: details.flat() },
  ];
}

/** Reasons that take several lines get a table of their own, above the values. */
function rejectLines({ rejects, rejectColumns }: Preview, write: ValueText, screen: Screen): string[] {
  const reasons = reasonColumns(rejects, screen);
  const raws = rejects.map(({ raw }) => shown(raw ?? ""));
  const values = [
    ...valueColumns(rejectColumns, rejects, write),
    ...(raws.some((raw) => raw !== "") ? [{ title: "_raw", cells: raws }] : []),
  ];
  return reasons[0].cells.length === rejects.length
    ? table([...reasons, ...values], screen)
    : [...table(reasons, screen), "", ...table([placeColumn(rejects), ...values], screen)];
}

export function previewLines(preview: Preview, write: ValueText, screen: Screen): string[] {
  const { read, outputs, rejects } = preview;
  const heading = (text: string): string[] => paragraph(text, screen.width).map((line) => screen.paint("bold", line));
  const section = (title: string, rows: readonly PreviewRow[], lines: () => string[]): string[] =>
    rows.length > 0
      ? [...heading(title), ...lines()]
      : heading(`${title}: none in the ${counted(read, "record")} looked at`);
  return [
    ...outputs.flatMap(({ path, columns, rows }) => [
      ...section(path === undefined ? "Result" : `Route ${shortPath(path)}`, rows, () =>
        table([placeColumn(rows), ...valueColumns(columns, rows, write)], screen),
      ),
      "",
    ]),
    ...section("Rejects", rejects, () => rejectLines(preview, write, screen)),
  ];
}
