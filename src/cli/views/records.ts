import type { Reject } from "../../engine/inspection/glance.js";
import type { Preview, PreviewRow } from "../../engine/inspection/preview.js";
import { counted } from "../../statistics/figures.js";
import type { Value } from "../../values/value.js";
import type { OutputColumn } from "../../writers/definition.js";
import { shortPath } from "../summary.js";
import type { Screen } from "../terminal.js";
import { type Column, paragraph, shown, table } from "./layout.js";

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

function rejectColumns(rejects: readonly Reject[], columns: readonly OutputColumn[], write: ValueText): Column[] {
  const raws = rejects.map(({ raw }) => shown(raw ?? ""));
  return [
    { title: "_events", cells: rejects.map(({ events }) => shown(events.join(", "))), style: "red" },
    { title: "_detail", cells: rejects.map(({ detail }) => shown(detail)) },
    ...valueColumns(columns, rejects, write),
    ...(raws.some((raw) => raw !== "") ? [{ title: "_raw", cells: raws }] : []),
  ];
}

export function previewLines(preview: Preview, write: ValueText, screen: Screen): string[] {
  const { read, outputs, rejects } = preview;
  const section = (title: string, rows: readonly PreviewRow[], columns: readonly Column[]): string[] => [
    ...paragraph(
      rows.length > 0 ? title : `${title}: none in the ${counted(read, "record")} looked at`,
      screen.width,
    ).map((line) => screen.paint("bold", line)),
    ...(rows.length > 0 ? table([placeColumn(rows), ...columns], screen) : []),
    "",
  ];
  return [
    ...outputs.flatMap(({ path, columns, rows }) =>
      section(path === undefined ? "Result" : `Route ${shortPath(path)}`, rows, valueColumns(columns, rows, write)),
    ),
    ...section("Rejects", rejects, rejectColumns(rejects, preview.rejectColumns, write)),
  ].slice(0, -1);
}
