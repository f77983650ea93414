import { createRequire } from "node:module";
import { getHeapStatistics } from "node:v8";
import type * as SheetJs from "@e965/xlsx";
import { LIMITS } from "../../values/limits.js";
import { type BinaryFile, readRange, Refusal } from "../binary-file.js";
import { formatReader, formattedCell, SERIAL_OF_1904 } from "./number-formats.js";
import { parseRange } from "./references.js";
import { SharedStrings } from "./shared-strings.js";
import type { Row, Sheet, SheetCell, Tab, Workbook } from "./workbook.js";

const ENCRYPTED = "is encrypted. Save a copy without the password";
const ERRORS = new Map([
  [0x00, "#NULL!"],
  [0x07, "#DIV/0!"],
  [0x0f, "#VALUE!"],
  [0x17, "#REF!"],
  [0x1d, "#NAME?"],
  [0x24, "#NUM!"],
  [0x2a, "#N/A"],
  [0x2b, "#GETTING_DATA"],
]);
const RECORD_START = 4;
const BEGIN_RECORDS = [0x0009, 0x0209, 0x0409, 0x0809];
const END_RECORD = 0x000a;
const PASSWORD_RECORD = 0x002f;
const CELL_RECORDS = [0x0006, 0x00d6, 0x00fd, 0x0203, 0x0204, 0x0205, 0x027e];
/** Has a number in each six bytes but the first. */
const NUMBERS_RECORD = 0x00bd;
/** What the library needs for a cell, with room for the collector. */
const HEAP_BYTES_PER_CELL = 700;

/** The library reads a whole workbook at once, hence the limit. `isCompound` is false for Excel 4 and before. */
export function openXls({ fd, size }: BinaryFile, isCompound: boolean): Workbook {
  if (size > LIMITS.xlsBytes) {
    throw new Refusal(`is over the limit of ${LIMITS.xlsBytes >> 20} MB for an XLS workbook. Save it as XLSX`);
  }
  // Only the CommonJS build loads the code pages of older workbooks.
  const library = createRequire(import.meta.url)("@e965/xlsx") as typeof SheetJs;
  const bytes = readRange(fd, 0, size);
  const records = isCompound ? workbookStream(library, bytes) : bytes;
  checkRoomFor(checkedCells(records));
  const options = { dense: true, cellNF: true, cellText: false, cellFormula: false, cellHTML: false };
  const book = quietly(() => library.read(records, { type: "buffer", ...options }));
  const epoch = book.Workbook?.WBProps?.date1904 ? SERIAL_OF_1904 : 0;
  const tabs = book.SheetNames.map((name, position): Tab => {
    const sheet = book.Sheets[name] as SheetJs.WorkSheet | undefined;
    if (sheet === undefined) throw new RangeError(`its sheet "${name}" cannot be read`);
    const open = (sheet["!type"] ?? "sheet") === "sheet" ? () => sheetOf(sheet, epoch) : undefined;
    return { name, visible: !book.Workbook?.Sheets?.[position]?.Hidden, open };
  });
  return { tabs, strings: new SharedStrings() };
}

/** The library remarks on the console about records that it does not know, none of which holds a cell. */
function quietly<Result>(act: () => Result): Result {
  const { error, log } = console;
  Object.assign(console, { error() {}, log() {} });
  try {
    return act();
  } finally {
    Object.assign(console, { error, log });
  }
}

function workbookStream(library: typeof SheetJs, bytes: Buffer): Buffer {
  const container = library.CFB as {
    parse(bytes: Buffer): unknown;
    find(parsed: unknown, name: string): { content?: Uint8Array; size: number } | null;
  };
  let parsed: unknown;
  try {
    parsed = container.parse(bytes);
  } catch {
    throw new Refusal("is truncated or damaged: its directory cannot be read");
  }
  if (container.find(parsed, "/EncryptedPackage")) throw new Refusal(ENCRYPTED);
  const stream = container.find(parsed, "/Workbook") ?? container.find(parsed, "/Book");
  if (stream === null) throw new Refusal("has no workbook in it: it is truncated, or another kind of Office document");
  if (stream.content === undefined || stream.content.length < stream.size) throw new Refusal("is truncated");
  return Buffer.from(stream.content);
}

/** The number of cells. The library stops quietly where the records do, so a cut would pass as fewer rows. */
function checkedCells(records: Buffer): number {
  if (!BEGIN_RECORDS.includes(records.readUInt16LE(0))) throw new RangeError("it does not start as a workbook does");
  let depth = 0;
  let cells = 0;
  for (let at = 0; at + RECORD_START <= records.length; at += RECORD_START + records.readUInt16LE(at + 2)) {
    const type = records.readUInt16LE(at);
    if (type === PASSWORD_RECORD) throw new Refusal(ENCRYPTED);
    if (BEGIN_RECORDS.includes(type)) depth++;
    else if (type === END_RECORD) depth--;
    else if (type === NUMBERS_RECORD) cells += Math.max(0, Math.floor(records.readUInt16LE(at + 2) / 6) - 1);
    else if (CELL_RECORDS.includes(type)) cells++;
  }
  if (depth > 0) throw new Refusal("is truncated or damaged: a sheet has no end");
  return cells;
}

/** A full heap would end the process without a word. */
function checkRoomFor(cells: number): void {
  const needed = cells * HEAP_BYTES_PER_CELL;
  if (needed <= getHeapStatistics().total_available_size) return;
  const size = Math.ceil(needed / 2 ** 28) * 256 + 256;
  throw new Refusal(
    `has ${cells} cells, which an XLS workbook needs more memory for than Node's heap has. ` +
      `Save it as XLSX, or set NODE_OPTIONS=--max-old-space-size=${size}`,
  );
}

function sheetOf(sheet: SheetJs.WorkSheet, epoch: number): Sheet {
  const formatOf = formatReader();
  const cellOf = ({ t: type, v: value, z: pattern = "" }: SheetJs.CellObject): SheetCell | undefined => {
    if (value === undefined || value === "") return undefined;
    if (type === "e") return ERRORS.get(value as number) ?? "#N/A";
    return type === "n" ? formattedCell(value as number, formatOf(String(pattern)), epoch) : String(value);
  };
  function* rows(): Generator<Row> {
    const data = (sheet["!data"] ?? []) as (SheetJs.CellObject[] | undefined)[];
    for (const [index, stored = []] of data.entries()) {
      const cells: Row["cells"] = [];
      // forEach passes over the holes that stand for absent cells.
      stored.forEach((each, column) => {
        const cell = cellOf(each);
        if (cell !== undefined) cells[column] = cell;
      });
      yield { number: index + 1, cells };
    }
  }
  return {
    merges: (sheet["!merges"] ?? []).map(({ s, e }) => ({ top: s.r + 1, bottom: e.r + 1, left: s.c, right: e.c })),
    declaredRange: () => parseRange(sheet["!ref"] ?? ""),
    rows: () => [rows()],
  };
}
