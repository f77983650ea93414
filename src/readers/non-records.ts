// Rows that have a record's shape but belong to the page: the header again, a rule, a total at the end.
import type { Batch } from "../engine/batches/batch.js";
import { cellValue } from "../engine/batches/cells.js";
import { columnNames, isRule, isValue } from "./header.js";
import { holdsAt } from "./text/line-ends.js";

/** How many of a table's last rows can be its footer. */
const FOOTER_ROWS = 5;
/** A label that one of this many first rows has, with a record after it, is no sign of a footer. */
const OPENING_ROWS = 20;

const TOTAL_WORDS = "total(s|e|es|t)?|totaal|totaux|sum(me|ma)?|somm?[ea]|gesamt(summe|ergebnis)?|razem|итого|合[计計]";
const TOTAL = new RegExp(`^(grand |sub-?)?(${TOTAL_WORDS})( g[eé]n[eé]rale?| result)?( ?:.*| \\(\\d.*)?$`, "i");
const NOTES = [
  "\\d[\\d,.]* (rows?|records?)\\b",
  "end of (report|file|data|list|export)\\b",
  "(source|notes?|records|rows|count) ?:",
  "(report )?(generated|exported|printed)( (on|at|by)\\b|:| \\d)",
];
const NOTE = new RegExp(`^[-*#=( ]*(${NOTES.join("|")})`, "i");

const FOOTER_FAULT = {
  event: "malformed",
  detail: 'the row looks like a total or a note under the table; set "skipEndLines" to drop it, or to 0 to keep it',
};

/** A row among the first or the last. It is a record if it has no label, unless the reader has left it out. */
interface Seen {
  readonly batch: Batch;
  readonly row: number;
  readonly label: string | undefined;
  readonly isRecord: boolean;
}

/**
 * Marks such rows in the batches of one table. A header or a rule holds no data, and counts as filtered. A footer
 * might be a record, so it is malformed, unless the macro says where the table ends.
 */
export async function* markNonRecords(batches: AsyncIterable<Batch>, isEndGiven: boolean): AsyncGenerator<Batch, void> {
  const held: Batch[] = [];
  const first: Seen[] = [];
  let last: Seen[] = [];
  let footer: Seen[] = [];
  for await (const read of batches) {
    const batch = withHeadersFiltered(read);
    const { count } = batch;
    first.push(...seenIn(batch, 0, Math.min(count, OPENING_ROWS - first.length)));
    last = [...last, ...seenIn(batch, Math.max(0, count - FOOTER_ROWS), count)].slice(-FOOTER_ROWS);
    if (!isEndGiven) footer = footerOf(first, last);
    held.push(batch);
    // Only the end of the input shows that a row was among the last, so its batch waits.
    yield* held.splice(0, footer.length > 0 ? held.indexOf(footer[0].batch) : held.length);
  }
  for (const batch of held) {
    const added = footer.filter((seen) => seen.batch === batch).map(({ row }) => ({ row, ...FOOTER_FAULT }));
    yield { ...batch, unreadable: [...batch.unreadable, ...added].sort((one, other) => one.row - other.row) };
  }
}

function footerOf(first: readonly Seen[], last: readonly Seen[]): Seen[] {
  const lastRecord = (rows: readonly Seen[]): number => rows.findLastIndex(({ isRecord }) => isRecord);
  if (lastRecord(first) < 0) return [];
  const ordinary = first.slice(0, lastRecord(first)).map(({ label }) => label);
  return last.slice(lastRecord(last) + 1).filter(({ label }) => label !== undefined && !ordinary.includes(label));
}

function seenIn(batch: Batch, from: number, to: number): Seen[] {
  return Array.from({ length: to - from }, (_, offset) => {
    const row = from + offset;
    const isLeftOut = batch.filtered.includes(row) || batch.unreadable.some((fault) => fault.row === row);
    const label = isLeftOut ? undefined : footerLabel(batch, row);
    return { batch, row, label, isRecord: !isLeftOut && label === undefined };
  });
}

/** The first cell of a row that is a word for a total with figures only, or a note with nothing beside it. */
function footerLabel(batch: Batch, row: number): string | undefined {
  const { length } = batch.columns;
  let column = 0;
  while (column < length - 1 && cellText(batch, row, column) === "") column++;
  const label = cellText(batch, row, column);
  const isTotal = TOTAL.test(label);
  if (length < 2 || !(isTotal || NOTE.test(label))) return undefined;
  const others = cellsOf(batch, row).filter((cell, at) => at > column && !/^-*$/.test(cell));
  return (isTotal ? others.every(isFigure) : others.length === 0) ? label : undefined;
}

/** Whether a cell is a word for a total, or opens like a note under a table. */
export function isFooterLabel(cell: string): boolean {
  return TOTAL.test(cell) || NOTE.test(cell);
}

/** It may have a currency or a unit. */
function isFigure(cell: string): boolean {
  return isValue(cell.replace(/^[A-Z]{3} | \p{L}+$/gu, ""));
}

/** Files that were joined end to end, and the pages of a report, repeat the header. Reports draw rules too. */
function withHeadersFiltered(batch: Batch): Batch {
  const { columns, count, spans, bytes } = batch;
  const named = [...columns.keys()].filter((column) => isNamed(columns[column]));
  if (named.length < 2) return batch;
  // One cell rules out nearly every row. Not the first, which may come with the byte-order mark of its file.
  const name = Buffer.from(columns[named[1]]);
  const found: number[] = [];
  for (let row = 0, at = named[1] * 2; row < count; row++, at += columns.length * 2) {
    const start = spans[at];
    const end = spans[at + 1];
    const mayBeHeader = end - start === name.length && holdsAt(bytes, start, end, name);
    if (!mayBeHeader && (end - start < 2 || !isStroke(bytes[start]) || !isStroke(bytes[start + 1]))) continue;
    const cells = cellsOf(batch, row);
    if (mayBeHeader ? isHeader(cells, columns) : isRule(cells.filter((cell, at) => cell || isNamed(columns[at]))))
      found.push(row);
  }
  if (found.length === 0) return batch;
  return { ...batch, filtered: [...batch.filtered, ...found].sort((one, other) => one - other) };
}

function isHeader(cells: readonly string[], columns: readonly string[]): boolean {
  const names = columnNames(cells.map((cell) => cell.replace(/^"(.*)"$/, "$1")));
  return names.every((name, column) => name === columns[column].trim());
}

function isNamed(column: string): boolean {
  return !column.startsWith("column_");
}

/** A hyphen, an equals sign or an underscore. */
function isStroke(byte: number): boolean {
  return byte === 0x2d || byte === 0x3d || byte === 0x5f;
}

function cellsOf(batch: Batch, row: number): string[] {
  return batch.columns.map((_, column) => cellText(batch, row, column));
}

function cellText({ columns, spans, bytes }: Batch, row: number, column: number): string {
  const at = (row * columns.length + column) * 2;
  return String(cellValue(bytes, spans[at], spans[at + 1]) ?? "").trim();
}
