// A workbook is merged as JSON Lines of what its cells hold. A date is its wall-clock text in an array, since a cell
// has no zone and never holds a list.

import { Readable } from "node:stream";
import { NUMBER_MARK } from "../../engine/batches/batch.js";
import { readBinary } from "../../readers/binary-file.js";
import type { Input } from "../../readers/definition.js";
import { FaultyCell, type SheetCell, type Workbook } from "../../readers/excel/workbook.js";
import { openXlsx } from "../../readers/excel/xlsx/open.js";
import { StreamInput } from "../../readers/input.js";
import { decimalCell } from "../../readers/typed-cells.js";
import { wallClockMillis } from "../../values/dates/index.js";
import { InputError } from "../../values/errors.js";
import { textOf } from "../../values/text.js";
import { isDate, isExactNumber, isList, type Value } from "../../values/value.js";
import type { OutputColumn, TextLayout, WriterDefinition } from "../definition.js";
import { objectLayout } from "../jsonl.js";
import type { StagedFile } from "../publication.js";
import { openRecordFile, recordText } from "../record-file.js";
import type { OutputSettings } from "../settings.js";
import { valueWriter } from "../value-text.js";
import { SHEET_ROWS, sheetName } from "../xlsx/sheets.js";
import { refuseAdditions } from "./additions.js";
import { storedObjects } from "./objects.js";
import { Misfit, placesOf, type StoredFormat } from "./stored-format.js";

type Held = string | number | boolean | null | [date: string];

const DAY_LENGTH = "yyyy-mm-dd".length;
/** Known by their identity, so that the text "true" stays text. */
const BOOLEANS = [decimalCell("0"), decimalCell("1")] as const;

function heldValue(value: Value, write: (value: Value) => string, zone = "UTC"): Held {
  if (isList(value) || isExactNumber(value)) return write(value);
  if (!isDate(value)) return value;
  const [day, time] = new Date(wallClockMillis(value, zone)).toISOString().split(/T|\.000Z|Z/);
  return [value.zone === null ? day : `${day} ${time}`];
}

function valueOf(held: Held): Value {
  if (!Array.isArray(held)) return held;
  const [text] = held;
  return text.length === DAY_LENGTH
    ? { millis: Date.parse(text), zone: null }
    : { millis: Date.parse(`${text.replace(" ", "T")}Z`), zone: "UTC" };
}

function heldCell(cell: Exclude<SheetCell, FaultyCell>, { strings }: Workbook): Held {
  if (typeof cell === "number") return strings.text(cell);
  if (typeof cell === "string") return cell;
  if (BOOLEANS.includes(cell)) return cell === BOOLEANS[1];
  return cell.mark === NUMBER_MARK ? Number(cell.text) : [cell.text];
}

/** The rows of every sheet, some at a time. */
async function* heldRows(
  workbook: Workbook,
  columns: readonly OutputColumn[],
  header: boolean,
): AsyncGenerator<Held[][]> {
  const names = columns.map(({ name }) => name);
  let lastRow = SHEET_ROWS;
  for (const [at, { name, open }] of workbook.tabs.entries()) {
    // A sheet that continues a full one keeps that place when a few rows are deleted.
    if (name !== sheetName(at) || lastRow < SHEET_ROWS / 2) {
      throw new Misfit(`its sheet "${name}"`, "was added or renamed, and a merge would not keep it");
    }
    lastRow = 0;
    const sheet = await open?.();
    if (!sheet || sheet.merges.length > 0) throw new Misfit(`its sheet "${name}"`, "is not a plain table");
    let places = header ? undefined : names.map((_, place) => place);
    for await (const rows of sheet.rows()) {
      const part: Held[][] = [];
      for (const { number, cells } of rows) {
        lastRow = number;
        const where = `row ${number} of its sheet "${name}"`;
        const held = Array.from(cells, (cell) => {
          if (cell instanceof FaultyCell) throw new Misfit(where, `has a cell that ${cell.fault}`);
          return cell === undefined ? null : heldCell(cell, workbook);
        });
        if (held.length === 0) continue;
        if (places === undefined) places = placesOf(held.map(String), names, where);
        else if (held.length > names.length) throw new Misfit(where, "has more columns than the result");
        else {
          const row = new Array<Held>(names.length).fill(null);
          for (const [at, value] of held.entries()) row[places[at]] = value;
          part.push(row);
        }
      }
      yield part;
    }
  }
}

export function storedWorkbook(
  file: StagedFile,
  writer: WriterDefinition,
  columns: readonly OutputColumn[],
  settings: OutputSettings,
): StoredFormat {
  // Keys that are numbers come out of JSON.parse in their order.
  const numbered = columns.map((column, place) => ({ ...column, name: String(place) }));
  const lines = objectLayout(numbered, settings, { opening: "", closing: "\n" });
  const write = valueWriter(settings);
  const heldLayout: TextLayout = { ...lines, cell: (held) => JSON.stringify(held) };
  const layout: TextLayout = { ...lines, cell: (value) => JSON.stringify(heldValue(value, write, settings.zone)) };

  const linesOf = (input: Input): AsyncIterable<string> =>
    readBinary(input, async function* (binary) {
      try {
        const workbook = await openXlsx(binary, BOOLEANS);
        await refuseAdditions(binary);
        for await (const rows of heldRows(workbook, columns, settings.header !== false))
          yield rows.map((row) => recordText(heldLayout, row)).join("");
      } catch (error) {
        throw error instanceof Misfit ? new InputError(error.message) : error;
      }
    });

  return {
    ...storedObjects(layout, numbered),
    // A date or number that no cell can hold was written as its text.
    meaning: (cell) => textOf(JSON.parse(cell) as Held),
    textOf: (input) => ({ input: new StreamInput(input.name, Readable.from(linesOf(input), { highWaterMark: 1 })) }),
    async open() {
      const records = await openRecordFile(file, writer, columns, { ...settings, zone: "UTC" });
      let written = 0;
      return {
        writeBytes(bytes) {
          const texts = Buffer.from(bytes).toString().split("\n").slice(0, -1);
          const rows = texts.map((text) => Object.values(JSON.parse(text) as Record<string, Held>).map(valueOf));
          const numbers = rows.map(() => ++written);
          return records.writeRows(rows, numbers);
        },
        close: () => records.close(),
      };
    },
  };
}
