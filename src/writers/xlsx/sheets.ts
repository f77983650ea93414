import { finished } from "node:stream/promises";
import type { Worksheet } from "exceljs";
import { OutputError } from "../../values/errors.js";
import { textOf } from "../../values/text.js";
import type { Value } from "../../values/value.js";
import type { OutputColumn, RecordSink, WriteTarget } from "../definition.js";
import type { OutputSettings } from "../settings.js";
import { CELL_CHARACTERS, cellWriter, textCell } from "./cells.js";
import { Workbook } from "./workbook.js";

export const SHEET_ROWS = 1_048_576;
const SHEET_COLUMNS = 16_384;
const PART_LENGTH = 128 * 1024;
/** Columns are made wide enough for this many rows. */
const MEASURED_ROWS = 200;

type Rows = readonly (readonly Value[])[];

export function sheetName(sheetsBefore: number): string {
  return `Sheet${sheetsBefore + 1}`;
}

/** Rows past `sheetRows` continue on the next sheet, under the same header. */
export function openSheets(
  target: WriteTarget,
  columns: readonly OutputColumn[],
  settings: OutputSettings,
  sheetRows = SHEET_ROWS,
): RecordSink {
  const refuse = (problem: string): never => {
    throw new OutputError(`Cannot write ${target.name}: ${problem}.`);
  };
  if (columns.length > SHEET_COLUMNS) refuse(`a sheet holds ${SHEET_COLUMNS} columns, not ${columns.length}`);
  const stream = target.stream();
  const workbook = new Workbook(stream);
  const written = finished(stream);
  // The next write reports a failure.
  written.catch(() => undefined);
  const cell = cellWriter(workbook, settings);
  const bold = ` s="${workbook.style({ font: { name: "Calibri", size: 11, bold: true } })}"`;
  const hasHeader = settings.header !== false && columns.length > 0;
  let letters: string[] = [];
  let sheet: Worksheet | undefined;
  let row = 0;
  let xml = "";

  const tooLong = (what: string): never =>
    refuse(`${what} is longer than the ${CELL_CHARACTERS} characters that a cell holds. Shorten it, or write CSV`);

  const flush = async (): Promise<void> => {
    const part = xml;
    xml = "";
    await Promise.race([written, workbook.append(part)]);
  };

  const endSheet = async (ended: Worksheet): Promise<void> => {
    await flush();
    if (hasHeader) ended.autoFilter = `A1:${letters.at(-1)}${row}`;
    ended.commit();
  };

  const startSheet = (sample: Rows): Worksheet => {
    const views = hasHeader ? [{ state: "frozen", ySplit: 1 } as const] : [];
    const started = workbook.addWorksheet(sheetName(sheet?.id ?? 0), { views });
    started.columns = columns.map((column, at) => ({ width: widthOf(column, sample.slice(0, MEASURED_ROWS), at) }));
    letters = columns.map((_, at) => started.getColumn(at + 1).letter);
    // An empty row makes exceljs write all that precedes the rows, and nothing else.
    started.addRow([]).commit();
    row = hasHeader ? 1 : 0;
    if (hasHeader) {
      const cells = columns.map(
        ({ name }, at) => `<c r="${letters[at]}1"${bold}${textCell(name) ?? tooLong("a name")}`,
      );
      xml = `<row r="1">${cells.join("")}</row>`;
    }
    return started;
  };

  const addRow = (values: readonly Value[], record: number): void => {
    const number = String(++row);
    xml += `<row r="${number}">`;
    for (let at = 0; at < values.length; at++) {
      const value = values[at];
      if (value === null) continue;
      xml += `<c r="${letters[at]}${number}"${cell(value) ?? tooLong(`${columns[at].name} in record ${record}`)}`;
    }
    xml += "</row>";
  };

  return {
    async write(rows, numbers) {
      for (let at = 0; at < rows.length; at++) {
        if (sheet && row === sheetRows) await endSheet(sheet);
        if (!sheet || row === sheetRows) sheet = startSheet(rows);
        addRow(rows[at], numbers[at]);
        if (xml.length >= PART_LENGTH) await flush();
      }
    },
    async close() {
      await endSheet(sheet ?? startSheet([]));
      await Promise.all([written, workbook.commit()]);
    },
  };
}

/** In characters, with room for the filter's button. A date in a column too narrow for it shows as ####. */
function widthOf({ name, type }: OutputColumn, sample: Rows, at: number): number {
  const longest = Math.max(name.length + 2, ...sample.map((values) => textOf(values[at]).length));
  return Math.min(Math.max(longest + 2, type === "date" || type === "unknown" ? 23 : 10), 60);
}
