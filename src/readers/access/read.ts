import MDBReader, { type Column, type Table } from "mdb-reader";
import type { Batch } from "../../engine/batches/batch.js";
import { BatchBuilder } from "../../engine/batches/builder.js";
import { LIMITS } from "../../values/limits.js";
import { matchName, suggestion } from "../../values/names.js";
import { type BinaryFile, firstBytes, mislabelled, readBinary, readRange, Refusal } from "../binary-file.js";
import type { Input, ReadContext } from "../definition.js";
import { columnNames } from "../header.js";
import type { SkippedRows } from "../skipped-rows.js";
import { fieldCell } from "./fields.js";

type AccessSettings = SkippedRows & { readonly table?: string };

const SIGNATURE = /^(Standard (Jet|ACE) DB|MSISAM Database)/;
/** A database is whole pages of this size, or of twice this. */
const PAGE_BYTES = 2048;
const VERSION_AT = 0x14;
const DEFINITION_PAGE = 2;
/** The library walks the table from its start for each slice, so slices are large. */
const SLICE_CELLS = 400_000;
/** The library's errors differ only in their words. */
const LIBRARY_FAULTS: readonly (readonly [RegExp, string])[] = [
  [/^Error: (Wrong password|[\w ]+ encryption)/, "is encrypted. Save a copy without the password"],
  [/^Error: (Page \d+ does not exist|Wrong page type.*undefined)/, "is truncated: it lacks some of its pages"],
];

export function readAccess(input: Input, settings: AccessSettings, context: ReadContext): AsyncIterable<Batch> {
  return readDatabase(input, (database) => batchesOf(chooseTable(database, settings.table), settings, context));
}

export function tableNames(input: Input): AsyncIterable<string> {
  return readDatabase(input, (database) => database.getTableNames());
}

function readDatabase<Item>(input: Input, read: (database: MDBReader) => Iterable<Item>): AsyncIterable<Item> {
  return readBinary(input, function* (file) {
    try {
      yield* read(openDatabase(file));
    } catch (error) {
      const known = LIBRARY_FAULTS.find(([pattern]) => pattern.test(String(error)));
      throw known ? new Refusal(known[1]) : error;
    }
  });
}

function openDatabase(file: BinaryFile): MDBReader {
  if (!SIGNATURE.test(firstBytes(file).toString("latin1", 4, 20))) throw mislabelled(file, "an Access database");
  if (file.size > LIMITS.accessBytes) {
    throw new Refusal(`is over the limit of ${LIMITS.accessBytes >> 20} MB for an Access database. Export the table`);
  }
  if (file.size % PAGE_BYTES !== 0) throw new Refusal("is truncated: it ends within a page");
  const bytes = readRange(file.fd, 0, file.size);
  checkDefinitions(bytes);
  return new MDBReader(bytes);
}

/** A table's definition is a chain of pages, which the library would follow round a loop for ever. */
function checkDefinitions(bytes: Buffer): void {
  const pageBytes = bytes[VERSION_AT] === 0 ? PAGE_BYTES : 2 * PAGE_BYTES;
  const isDefinition = (page: number): boolean => page > 0 && bytes[page * pageBytes] === DEFINITION_PAGE;
  const reachedFrom = new Int32Array(bytes.length / PAGE_BYTES);
  for (let first = 1; first < reachedFrom.length; first++) {
    let page = first;
    for (; isDefinition(page) && reachedFrom[page] === 0; page = bytes.readUInt32LE(page * pageBytes + 4)) {
      reachedFrom[page] = first;
    }
    if (reachedFrom[page] === first) throw new RangeError("the pages that define a table form a loop");
  }
}

function chooseTable(database: MDBReader, wanted: string | undefined): Table {
  const names = database.getTableNames();
  const matches = wanted === undefined ? [...names.keys()] : matchName(wanted, names);
  if (matches.length === 1) return database.getTable(names[matches[0]]);
  const list = `Its tables: ${names.map((name) => `"${name}"`).join(", ") || "none"}`;
  if (wanted === undefined) throw new Refusal(`does not have just one table, so "table" must name one. ${list}`);
  if (matchName(wanted, database.getTableNames({ normalTables: false, linkedTables: true })).length > 0) {
    throw new Refusal(`only links to the table "${wanted}". Read the database that holds it`);
  }
  throw new Refusal(`has no table named "${wanted}".${suggestion(wanted, names)} ${list}`);
}

function* batchesOf(
  table: Table,
  { skipLines = 0, skipEndLines = 0 }: SkippedRows,
  context: ReadContext,
): Generator<Batch> {
  const all = table.getColumns();
  const columnsLeftOut = all.filter((column) => !isReadable(column)).map(({ name }) => name);
  context.found({ table: table.name, ...(columnsLeftOut.length > 0 && { columnsLeftOut }) });
  const fields = all.filter(isReadable);
  const names = fields.map(({ name }) => name);
  const builder = new BatchBuilder(columnNames(names), context.batchBytes);
  const rowLimit = Math.ceil(SLICE_CELLS / (fields.length + 1));
  // The count in the table's header may be stale, so the rows are counted where the end matters.
  const last = skipEndLines > 0 ? countRows(table) - skipEndLines : Infinity;
  let number = 0;
  for (let isMore = true; isMore;) {
    const rows = table.getData({ columns: names, rowOffset: number, rowLimit });
    isMore = rows.length === rowLimit;
    for (const row of rows) {
      if (++number <= skipLines || number > last) continue;
      const values = names.map((name) => row[name]);
      if (values.every((value) => value === null || value === "")) {
        context.blank(1);
        continue;
      }
      builder.startRow(number);
      values.forEach((value, column) => {
        const cell = value === null ? "" : fieldCell(fields[column].type, value);
        if (typeof cell === "string") builder.text(column, cell);
        else builder.text(column, cell.text, cell.mark);
      });
      if (builder.full) yield builder.take();
    }
  }
  if (number < table.rowCount) {
    throw new RangeError(
      `"${table.name}" lists ${table.rowCount} rows and has ${number}. Compact and repair it in Access`,
    );
  }
  yield builder.take();
}

function countRows(table: Table): number {
  for (let count = 0; ;) {
    const { length } = table.getData({ columns: [], rowOffset: count, rowLimit: SLICE_CELLS });
    count += length;
    if (length < SLICE_CELLS) return count;
  }
}

/** The library cannot follow most fields of several values or attachments, and its rows cannot hold `__proto__`. */
function isReadable({ type, name }: Column): boolean {
  return type !== "complex" && name !== "__proto__";
}
