import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import type { ReadContext } from "../definition.js";
import { columnNames, expectedCount, findHeader, looksLikeRecord, SAMPLE_ROWS } from "../header.js";
import type { TextBlock } from "../text/blocks.js";
import { announcedDelimiter, findDelimiter } from "./delimiter.js";
import { type Dialect, dialectOf } from "./dialect.js";
import type { CsvSettings } from "./options.js";
import { commonest, type Opening, type OpeningRow, sampleRows } from "./sample.js";
import type { Shape } from "./scanner.js";

const OPENING_BYTES = 64 * 1024;
/** The opening grows until it holds this many rows that are not blank. */
const FEWEST_SAMPLED = 4;
/** How many rows must leave a nameless last column empty for it to be none. */
const ROWS_FOR_LAST_COLUMN = 1000;

export interface Table {
  readonly dialect: Dialect;
  readonly columns: readonly string[];
  readonly shape: Shape;
  /** Where the records start in the block, and on which line. */
  readonly start: number;
  readonly line: number;
}

interface Search {
  readonly name: string;
  readonly settings: CsvSettings;
  readonly context: ReadContext;
}

/** Works out the dialect and the columns from the start of a file. Gives nothing if that takes a longer block. */
export async function findTable(block: TextBlock, search: Search): Promise<Table | undefined> {
  const { name, settings, context } = search;
  const { bytes, start, line } = block;
  for (let size = OPENING_BYTES; ; size = Math.min(size * 4, LIMITS.recordBytes - 1)) {
    const isWhole = block.end - start <= size;
    if (isWhole && !block.last) return undefined;
    const whole: Opening = { bytes, start, end: isWhole ? block.end : start + size, line, isWhole };
    const announced = announcedDelimiter(whole);
    const opening = announced?.rest ?? whole;
    const given = settings.delimiter ?? announced?.delimiter;
    const delimiter = given ?? (await findDelimiter(opening, settings, { name, expected: context.expected }));
    const dialect = dialectOf(settings, delimiter);
    const rows = sampleRows(opening, dialect, (sampled) => isEnough(sampled, search));
    const sampled = rows.filter(hasCells).length;
    if (!isWhole && sampled < FEWEST_SAMPLED && !isEnough(rows, search) && size < LIMITS.recordBytes - 1) continue;
    if (sampled === 0) throw isWhole ? emptyFile(search) : block.tooLong(rows.at(-1)?.nextLine ?? line);

    const table = settings.header === false ? withoutHeader(rows, opening, search) : underHeader(rows, search);
    const used = given ?? (table.columns.length > 1 ? delimiter : loneColumnDelimiter(rows, delimiter, name));
    if (settings.delimiter === undefined) context.found({ delimiter: used });
    return { ...table, dialect: used === delimiter ? dialect : dialectOf(settings, used) };
  }
}

function hasCells(row: OpeningRow): boolean {
  return row.cells.some((cell) => cell.trim() !== "");
}

/** Whether more rows could not change what is found. */
function isEnough(rows: readonly OpeningRow[], { settings, context: { expected } }: Search): boolean {
  const latest = rows.at(-1)?.cells ?? [];
  if (rows.length === 1 && settings.header !== false && latest.length > 0 && latest.at(-1) !== "") {
    return (
      settings.skipLines !== undefined || (expected.length > 1 && expectedCount(latest, expected) === expected.length)
    );
  }
  return rows.length >= (latest.at(-1) === "" ? ROWS_FOR_LAST_COLUMN : SAMPLE_ROWS);
}

function underHeader(rows: readonly OpeningRow[], search: Search): Omit<Table, "dialect"> {
  const { name, settings, context } = search;
  const { expected } = context;
  const first = rows.findIndex(hasCells);
  const at = settings.skipLines === undefined ? findHeader(rows, { name, expected, kind: "text" }) : first;
  const header = rows[at];
  const below = rows.slice(at + 1);
  const isNamed = expectedCount(header.cells, expected) > 0;
  const unclosed = rows.slice(isNamed ? at : 0, at + 1).find((row) => row.isUnclosed);
  if (unclosed) {
    throw new InputError(
      `${name}, line ${unclosed.number}: a quote in the header does not close. If this line is a title, set ` +
        `"skipLines" in the macro's source; if quotes are ordinary text, set "quote" to false.`,
    );
  }
  if (settings.quote === undefined && !isNamed && header.cells.every((cell) => /^('.*')?$/.test(cell))) {
    throw new InputError(
      `${name}, line ${header.number}: the names are in single quotes. Set "quote" in the macro's source to "'" if ` +
        `they enclose fields, or to false if they are part of the text.`,
    );
  }
  if (settings.header === undefined && expected.length === 0 && looksLikeRecord(header.cells, below)) {
    throw new InputError(
      `${name} seems to have no header: line ${header.number} looks like the records after it. Set "header" in ` +
        `the macro's source to false if it is a record, or to true if it does name the columns.`,
    );
  }
  if (at > first) context.found({ titleLines: header.number - 1 });
  context.blank(header.blankLines);
  const named = header.cells.findLastIndex((cell) => cell !== "") + 1;
  const width = widthInUse(named, header.cells.length, below, expected);
  return {
    columns: columnNames(header.cells.slice(0, width)),
    shape: shapeOf(width, named, settings),
    start: header.next,
    line: header.nextLine,
  };
}

function withoutHeader(rows: readonly OpeningRow[], { start, line }: Opening, search: Search): Omit<Table, "dialect"> {
  const counts = rows.filter((row) => row.cells.length > 0 && !row.isUnclosed).map(({ cells }) => cells.length);
  const fields = Math.max(1, search.settings.ragged === "pad" ? Math.max(...counts) : commonest(counts));
  const width = widthInUse(Math.max(1, fields - 1), fields, rows, search.context.expected);
  const columns = columnNames(Array<string>(width).fill(""));
  return { columns, shape: shapeOf(width, width, search.settings), start, line };
}

/** Leaves out the nameless columns at the end that no row fills and the macro does not ask for. */
function widthInUse(named: number, fields: number, rows: readonly OpeningRow[], expected: readonly string[]): number {
  const isUsed = (column: number): boolean =>
    rows.some(({ cells }) => cells[column]) || expectedCount([`column_${column + 1}`], expected) > 0;
  while (fields > named && !isUsed(fields - 1)) fields--;
  return fields;
}

function shapeOf(width: number, named: number, { ragged }: CsvSettings): Shape {
  return { width, least: ragged === "pad" ? 0 : named, leastSpanning: named };
}

/**
 * A header of one name shows no delimiter, so the bars or semicolons under it are part of the values. Commas still
 * divide, unless the file's name says tabs or most of the values are numbers with a decimal comma.
 */
function loneColumnDelimiter(rows: readonly OpeningRow[], found: string, name: string): string {
  const filled = rows.filter(hasCells);
  const endsEveryLine = filled.every(({ cells }) => cells.length > 1);
  if (endsEveryLine) return found;
  if (/\.(tsv|tab)(\.gz)?$/i.test(name)) return "\t";
  const decimals = filled.filter(({ cells }) => /^-?[\d. ]*\d,\d+$/.test(cells.join(found)));
  return decimals.length * 2 > filled.length - 1 ? ";" : ",";
}

function emptyFile({ name, settings: { skipLines, skipEndLines } }: Search): InputError {
  const skipped = skipLines || skipEndLines ? ' without the lines that "skipLines" and "skipEndLines" drop' : "";
  return new InputError(`${name} is empty${skipped}: it has no header and no records.`);
}
