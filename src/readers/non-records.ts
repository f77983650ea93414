// Rows that have a record's shape but belong to the page: the header again, a rule, a total at the end.
import { Type } from "@sinclair/typebox";
import type { Batch, Unreadable } from "../engine/batches/batch.js";
import { columnNames, isRule, isValue } from "./header.js";
import { cellsOf } from "./row-text.js";
import { SecondTableWatch } from "./second-table.js";
import { holdsAt } from "./text/line-ends.js";

/** How many of a table's last rows can be its footer. */
const FOOTER_ROWS = 5;
/** A label that one of this many first rows has, with a record after it, is no sign of a footer. */
const OPENING_ROWS = 20;

const MOST_PIECES = 1000;

const TOTAL_WORDS = "total(s|e|es|t)?|totaal|totaux|sum(me|ma)?|somm?[ea]|gesamt(summe|ergebnis)?|razem|итого|合[计計]";
const TOTAL = new RegExp(`^(grand |sub-?)?(${TOTAL_WORDS})( g[eé]n[eé]rale?| result)?( ?:.*| \\(\\d.*)?$`, "i");
/** The last record of a feed, which counts the others. */
const TRAILER = /^(TRL|TRAILER|EOF)$/;
const NOTES = [
  "\\d[\\d,.]* (rows?|records?)\\b",
  "end of (report|file|data|list|export)\\b",
  "(source|notes?|records|rows|count) ?:",
  "(report )?(generated|exported|printed)( (on|at|by)\\b|:| \\d)",
];
const NOTE = new RegExp(`^[-*#=( ]*(${NOTES.join("|")})`, "i");

const FOOTER_FAULT = {
  event: "malformed",
  detail:
    'the row looks like a total or a note under the table; set "skipFooter" to true to drop it, or false to keep it',
};

export const FOOTER_OPTION = {
  skipFooter: Type.Optional(
    Type.Boolean({
      description: "Whether totals and notes under the table count as filtered, or as records. Default: malformed.",
    }),
  ),
};

/** The settings that say where a table ends. */
export interface TableEnd {
  readonly skipFooter?: boolean;
  readonly skipEndLines?: number;
  readonly lastRow?: number;
}

/** A row among the first or the last. It is a record if it has no label, unless the reader has left it out. */
interface Seen {
  readonly batch: Batch;
  readonly row: number;
  readonly label: string | undefined;
  readonly isRecord: boolean;
}

/**
 * Marks such rows in the batches of one table. A header or a rule holds no data, and counts as filtered. A footer
 * might be a record, so it is malformed, unless the macro says what to do with it. `isAligned` says that a row's cells
 * were cut from one line by their places, so that a note or a rule may run across them.
 */
export async function* markNonRecords(
  batches: AsyncIterable<Batch>,
  name: string,
  end: TableEnd,
  isAligned = false,
): AsyncGenerator<Batch, void> {
  const seeksFooter = end.skipFooter ?? (end.skipEndLines ?? end.lastRow) === undefined;
  // In a report, the lines between records have any shape.
  const watch = end.skipFooter === false || isAligned ? undefined : new SecondTableWatch(name);
  const held: Batch[] = [];
  const first: Seen[] = [];
  let last: Seen[] = [];
  let footer: Seen[] = [];
  for await (const read of batches) {
    const batch = withFiltered(read, pageRows(read, isAligned));
    watch?.check(batch);
    const { count } = batch;
    first.push(...seenIn(batch, 0, Math.min(count, OPENING_ROWS - first.length), isAligned));
    last = [...last, ...seenIn(batch, Math.max(0, count - FOOTER_ROWS), count, isAligned)].slice(-FOOTER_ROWS);
    if (seeksFooter) footer = footerOf(first, last);
    held.push(batch);
    // Only the end of the input shows that a row was among the last, so its batch waits.
    yield* held.splice(0, footer.length > 0 ? held.indexOf(footer[0].batch) : held.length);
  }
  for (const batch of held) {
    const rows = footer.filter((seen) => seen.batch === batch).map(({ row }) => row);
    yield end.skipFooter ? withFiltered(batch, rows) : withFooterFaults(batch, rows);
  }
}

function withFiltered(batch: Batch, rows: readonly number[]): Batch {
  if (rows.length === 0) return batch;
  const filtered = new Set([...batch.filtered, ...rows]);
  const unreadable = batch.unreadable.filter(({ row }) => !filtered.has(row));
  return { ...batch, unreadable, filtered: [...filtered].sort((one, other) => one - other) };
}

function withFooterFaults(batch: Batch, rows: readonly number[]): Batch {
  const faults = new Map<number, Unreadable>(batch.unreadable.map((fault) => [fault.row, fault]));
  for (const row of rows) faults.set(row, { ...faults.get(row), row, ...FOOTER_FAULT });
  return { ...batch, unreadable: [...faults.values()].sort((one, other) => one.row - other.row) };
}

function footerOf(first: readonly Seen[], last: readonly Seen[]): Seen[] {
  const lastRecord = (rows: readonly Seen[]): number => rows.findLastIndex(({ isRecord }) => isRecord);
  if (lastRecord(first) < 0) return [];
  const ordinary = first.slice(0, lastRecord(first)).map(({ label }) => label);
  return last.slice(lastRecord(last) + 1).filter(({ label }) => label !== undefined && !ordinary.includes(label));
}

function seenIn(batch: Batch, from: number, to: number, isAligned: boolean): Seen[] {
  return Array.from({ length: to - from }, (_, offset) => {
    const row = from + offset;
    const isFiltered = batch.filtered.includes(row);
    const fault = batch.unreadable.find((one) => one.row === row);
    const readings = [fault?.raw === undefined ? cellsOf(batch, row) : piecesOf(fault.raw)];
    if (isAligned) readings.push((fault?.raw?.trim() ?? lineOf(batch, row)).split(/\s{2,}/));
    const label = isFiltered || batch.columns.length < 2 ? undefined : readings.map(footerLabel).find(Boolean);
    return { batch, row, label, isRecord: !isFiltered && fault === undefined && label === undefined };
  });
}

/** The first cell of a row that is a word for a total with figures only, or a note with nothing beside it. */
function footerLabel(cells: readonly string[]): string | undefined {
  const column = cells.findIndex((cell) => cell !== "");
  const label = cells.at(column) ?? "";
  if (!isFooterLabel(label)) return undefined;
  const others = cells.filter((cell, at) => at > column && !/^-*$/.test(cell));
  return (TOTAL.test(label) || TRAILER.test(label) ? others.every(isFigure) : others.length === 0) ? label : undefined;
}

/** Whether a cell is a word for a total, or opens like a note under a table. */
export function isFooterLabel(cell: string): boolean {
  return TOTAL.test(cell) || TRAILER.test(cell) || NOTE.test(cell);
}

/** It may have a currency or a unit. */
function isFigure(cell: string): boolean {
  return isValue(cell.replace(/^[A-Z]{3} | \p{L}+$/gu, ""));
}

/** Files that were joined end to end, and the pages of a report, repeat the header. Reports draw rules too. */
function pageRows(batch: Batch, isAligned: boolean): number[] {
  const { columns } = batch;
  const named = [...columns.keys()].filter((column) => isNamed(columns[column]));
  if (named.length < 2) return [];
  // One cell rules out nearly every row. Not the first, which may come with the byte-order mark of its file.
  const name = Buffer.from(columns[named[1]]);
  const found = batch.unreadable
    .filter(({ raw }) => raw !== undefined && /---|===|___/.test(raw) && isRule(piecesOf(raw)))
    .map(({ row }) => row);
  for (const row of rowsWithNameOrStrokes(batch, named[1], name)) {
    const cells = cellsOf(batch, row);
    const strokes = isAligned ? [lineOf(batch, row)] : cells.filter((cell, at) => cell || isNamed(columns[at]));
    if (cells[named[1]] === columns[named[1]] ? isHeader(cells, columns) : isRule(strokes)) found.push(row);
  }
  return found;
}

function rowsWithNameOrStrokes({ columns, count, spans, bytes }: Batch, column: number, name: Buffer): number[] {
  const rows: number[] = [];
  const stride = columns.length * 2;
  for (let row = 0, at = column * 2; row < count; row++, at += stride) {
    const start = spans[at];
    const end = spans[at + 1];
    const isName = end - start === name.length && holdsAt(bytes, start, end, name);
    if (isName || (end - start >= 2 && isStroke(bytes[start]) && isStroke(bytes[start + 1]))) rows.push(row);
  }
  return rows;
}

function isHeader(cells: readonly string[], columns: readonly string[]): boolean {
  const names = columnNames(cells.map((cell) => cell.replace(/^"(.*)"$/, "$1")));
  return names.every((name, column) => name === columns[column].trim());
}

function isNamed(column: string): boolean {
  return !column.startsWith("column_");
}

/** A hyphen, a plus, an equals sign or an underscore. */
function isStroke(byte: number): boolean {
  return byte === 0x2d || byte === 0x2b || byte === 0x3d || byte === 0x5f;
}

/** What may be the filled cells of a row that could not be read. */
function piecesOf(raw: string): string[] {
  const pieces = raw.split(/[,;|\t"]/, MOST_PIECES).map((piece) => piece.trim());
  return pieces.filter((piece) => piece !== "");
}

/** The text from the first of a row's cells to the last. */
function lineOf({ columns, spans, bytes }: Batch, row: number): string {
  const edges = [...spans.subarray(row * columns.length * 2, (row + 1) * columns.length * 2)];
  const filled = edges.filter((edge, at) => edge !== edges[at ^ 1]);
  return filled.length === 0 ? "" : bytes.toString("utf8", Math.min(...filled), Math.max(...filled));
}
