import { checkColumnCount } from "../engine/batches/rows.js";
import { InputError } from "../values/errors.js";
import { LIMITS } from "../values/limits.js";
import { looseName } from "../values/names.js";

/** How many of a table's first rows `findHeader` looks at. */
export const SAMPLE_ROWS = 60;

export interface SampleRow {
  /** The line or row, for messages. */
  readonly number: number;
  /** Empty cells are "". A blank row has none that is filled. */
  readonly cells: readonly string[];
}

export interface HeaderSearch {
  /** The file, for messages. */
  readonly name: string;
  readonly expected: readonly string[];
  /** In a sheet, rows end anywhere. In a text file, all the rows of a table have the same number of cells. */
  readonly kind: "sheet" | "text";
}

/** A row that is not blank. */
interface Row extends SampleRow {
  readonly index: number;
  readonly filled: number;
  /** Its first filled cell, and the place after its last. */
  readonly from: number;
  readonly to: number;
}

function mayBeHeading(cell: string): boolean {
  return cell.length <= LIMITS.headingCharacters;
}

/** Names for these header cells that differ from each other: `name_2` for a repeat, `column_N` for an empty cell. */
export function columnNames(cells: readonly string[]): string[] {
  checkColumnCount(cells.length);
  if (!cells.every(mayBeHeading))
    throw new InputError(`A column's name is longer than the limit of ${LIMITS.headingCharacters} characters.`);
  const taken = new Set(cells);
  const unclaimed = new Set(cells);
  const suffixes = new Map<string, number>();
  return cells.map((cell, position) => {
    if (isFilled(cell) && unclaimed.delete(cell)) return cell;
    const base = isFilled(cell) ? cell : `column_${position + 1}`;
    let suffix = suffixes.get(base) ?? 1;
    let name = base;
    while (taken.has(name)) name = `${base}_${++suffix}`;
    suffixes.set(base, suffix);
    taken.add(name);
    return name;
  });
}

/** How many of the expected columns a row names. */
export function expectedCount(cells: readonly string[], expected: readonly string[]): number {
  if (expected.length === 0) return 0;
  const names = new Set(cells.filter(mayBeHeading).map(looseName));
  return expected.filter((name) => names.has(looseName(name))).length;
}

/**
 * The index in `sample` of the header, above which all is title, or -1 if every row is blank. `sample` holds the
 * first rows, blank ones included. Throws an InputError if a title cannot be told from the table.
 */
export function findHeader(sample: readonly SampleRow[], search: HeaderSearch): number {
  const rows = sample.slice(0, SAMPLE_ROWS).flatMap((row, index): Row[] => {
    const filled = row.cells.filter(isFilled).length;
    const [from, to] = [row.cells.findIndex(isFilled), row.cells.findLastIndex(isFilled) + 1];
    return filled === 0 || isRule(row.cells.filter(isFilled)) ? [] : [{ ...row, index, filled, from, to }];
  });
  if (rows.length === 0) return sample.findIndex(({ cells }) => cells.some(isFilled));
  return rows[byNames(rows, search) ?? byShape(rows, search)].index;
}

/** Whether a row that is about to be taken for the header is just like the records under it. */
export function looksLikeRecord(cells: readonly string[], below: readonly SampleRow[]): boolean {
  const typed = typedColumns(below);
  const values = typed.map((column) => cells[column]?.trim() ?? "");
  // Columns may be named by their year or their number.
  const areYears = values.every((value) => /^(19|20)\d\d$/.test(value));
  const areCounted = values.length > 1 && values.every((value, at) => Number(value) === Number(values[0]) + at);
  if (areYears || (areCounted && (typed[0] > 0 || values[0] === "0"))) return false;
  const shapeOf = (cell = ""): string => cell.trim().replace(/\d+/g, "9");
  return typed.every((column) => below.some((row) => shapeOf(row.cells[column]) === shapeOf(cells[column])));
}

/** The row that names most of the macro's columns, if one names any. */
function byNames(rows: readonly Row[], search: HeaderSearch): number | undefined {
  const counts = rows.map((row) => expectedCount(row.cells, search.expected));
  const most = Math.max(...counts);
  if (most === 0) return undefined;
  let at = counts.indexOf(most);
  // A title may name a column too, as "Team,Audit" does above a table with a team in each row.
  const again = counts.indexOf(most, at + 1);
  if (again > 0 && rows[again].filled > rows[at].filled && isHeading(rows, again, search)) at = again;
  if (at === 0) return 0;
  // One name may as well be a value in a record, under a header that lacks it.
  const fits = (row: Row): boolean => fillsTable(row, rows[at], search);
  if (most === 1 && (rows[at].cells.some(isValue) || (fits(rows[0]) && !isProse(rows[0]) && !hasGap(rows, at)))) {
    return search.expected.length > 1 || !isHeading(rows, at, search) ? undefined : ambiguous(rows, at, search);
  }
  let top = at;
  while (top > 0 && rows[top - 1].index === rows[top].index - 1 && fits(rows[top - 1])) top--;
  const touching = rows.slice(top, at);
  const below = rows.slice(at + 1);
  const mayBeRecords = touching.length > 2 || touching.some((row) => looksLikeRecord(row.cells, below));
  return mayBeRecords ? ambiguous(rows, at, search) : at;
}

/** The first row, unless there are two signs that it is a title above a later one. */
function byShape(rows: readonly Row[], search: HeaderSearch): number {
  const [first] = rows;
  const isNamedAboveValues = (at: number): boolean =>
    typedColumns(rows.slice(at + 1)).some((column) => isFilled(rows[at].cells[column] ?? ""));
  const isBare = (at: number): boolean => !rows.slice(0, at).some((row) => fillsTable(row, rows[at], search));
  const isApart = (at: number): boolean => at < 4 && rows[at].index > rows[at - 1].index + 1 && hasGap(rows, at);
  const candidates = [...rows.keys()].filter(
    (at) => at > 0 && (isBare(at) || isApart(at)) && isHeading(rows, at, search) && !isUnderTable(rows, at),
  );
  const at = candidates.find(isNamedAboveValues) ?? candidates.at(0);
  if (at === undefined) {
    // The header under this title may hold numbers.
    const wide = rows.findIndex((row) => row.filled > 2);
    const isTitle = first.filled === 1 && wide > 0 && rows.filter((row) => row.filled > 2).length * 2 >= rows.length;
    return isTitle && isBare(wide) ? ambiguous(rows, wide, search) : 0;
  }
  const header = rows[at];
  const signs = [isNamedAboveValues(at), hasGap(rows, at), isProse(first)].filter(Boolean).length;
  if (!isBare(at)) return signs === 3 ? at : signs === 2 ? ambiguous(rows, at, search) : 0;
  if (first.filled === 1) {
    if (signs > 0 || header.filled > 2) return at;
    // The column of row labels often has no name.
    return first.from > header.from ? 0 : ambiguous(rows, at, search);
  }
  const isMisfit = search.kind === "text" && !rows.slice(at).some((row) => row.cells.length === first.cells.length);
  if (signs + Number(isMisfit || first.filled * 2 <= header.filled) > 1) return at;
  return isMisfit && first.cells.length < header.cells.length ? ambiguous(rows, at, search) : 0;
}

function ambiguous(rows: readonly Row[], at: number, { name, kind }: HeaderSearch): never {
  const [unit, setting, before] = kind === "sheet" ? ["row", "firstRow", 0] : ["line", "skipLines", 1];
  const [first, later] = [rows[0].number, rows[at].number];
  throw new InputError(
    `${name}: the header is ambiguous. It may be ${unit} ${first}, or ${unit} ${later} under a title. Set ` +
      `"${setting}" in the macro's source to ${first - before} for the first, or to ${later - before} for the second.`,
  );
}

/** Whether a row holds names only, and the rows under it have its width. */
function isHeading(rows: readonly Row[], at: number, { kind }: HeaderSearch): boolean {
  const row = rows[at];
  const below = rows.slice(at + 1);
  if (row.cells.some(isValue)) return false;
  const fitting = below.filter((other) => other.to <= row.to && (kind === "sheet" || other.cells.length >= row.to));
  const spanned = below.length === 0 || below.some((other) => other.filled > Math.min(row.filled - 1, 1));
  return (
    fitting.length * 2 >= below.length && spanned && (row.filled > 1 || below.every((other) => other.filled === 1))
  );
}

/** Whether wider rows above this one make a table, so that it is a note at the end rather than a header. */
function isUnderTable(rows: readonly Row[], at: number): boolean {
  const wider = rows.slice(0, at).filter((row) => row.filled > rows[at].filled);
  const areAlike = wider.some((row, index) => row.to === wider.at(index + 1)?.to);
  return areAlike || wider.length >= rows.length - at;
}

/** Whether a row is as wide as a header, so that it could belong to the table. */
function fillsTable(row: Row, header: Row, { kind }: HeaderSearch): boolean {
  return row.filled >= header.filled && (kind === "sheet" || row.to <= header.cells.length);
}

/** Whether blank rows lie between the first row and this one, in a table that is not spaced out throughout. */
function hasGap(rows: readonly Row[], at: number): boolean {
  const isSpaced = at + 1 < rows.length && rows[at + 1].index > rows[at].index + 1;
  return rows[at].index - rows[0].index > at && !isSpaced;
}

/** The columns whose first few values are all numbers or dates. */
function typedColumns(rows: readonly SampleRow[]): number[] {
  const first = rows.filter((row) => row.cells.some(isFilled)).slice(0, 5);
  return [...(first.at(0)?.cells.keys() ?? [])].filter((column) => {
    const values = first.map((row) => row.cells[column] ?? "").filter(isFilled);
    return values.length > 0 && values.every(isValue);
  });
}

function isFilled(cell: string): boolean {
  return cell.trim() !== "";
}

/** A number, an amount, a date or a time. */
export function isValue(cell: string): boolean {
  return /\d/.test(cell) && /^[-+\d\s.,:/%$€£¥()'TZ]*$/.test(cell) && !/^\s*[TZ]/.test(cell);
}

/** Whether a row is a line drawn across the whole table. */
export function isRule(cells: readonly string[]): boolean {
  return cells.every((cell) => /^[-=_+][-=_+ ]+$/.test(cell)) && cells.some((cell) => /---|===|___/.test(cell));
}

/** Whether a row reads like a title: several words, a label with a colon, a date, or a comment. */
function isProse({ cells }: Row): boolean {
  return cells.some((cell) => /^#.|:( |$)|\b\d{4}\b/.test(cell) || cell.trim().split(/\s+/, 3).length > 2);
}
