// One table, saved in the ways that people and their programs save it. Each gives the same records or names the cause.
import { describe, expect, test } from "vitest";
import { csv } from "../../src/readers/csv/index.js";
import { fixed } from "../../src/readers/fixed/index.js";
import { line } from "../../src/readers/line.js";
import { loadIconv } from "../../src/readers/text/encodings.js";
import { looseName } from "../../src/values/names.js";
import { readWith } from "../support/reader.js";

const iconv = await loadIconv();
const HEADER = ["staff_id", "name", "town", "pay"];
const RECORDS = [
  ["E1", "Zoé Roy", "Lyon", "1200,50"],
  ["E2", "Doe, Jo", "", "980"],
  ["E3", 'Al "Ace"', "São Luís", "1010,25"],
];
const TABLE = [HEADER, ...RECORDS];
const WIDTHS = [10, 12, 10, 8];

const padded = (...cells) => HEADER.map((_, at) => cells[at] ?? "");
const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
const delimited = (
  rows,
  mark = ",",
  write = (cell) => (cell.includes(mark[0]) || cell.includes('"') ? quoted(cell) : cell),
) => rows.map((row) => `${row.map(write).join(mark)}\n`).join("");
const aligned = (rows) =>
  rows
    .map(
      (row) =>
        `${row
          .map((cell, at) => cell.padEnd(WIDTHS[at]))
          .join("")
          .trimEnd()}\n`,
    )
    .join("");

/** The same for a macro that names no column, one, or all, and at any batch size. */
async function outcome(reader, content, settings) {
  const outcomes = [];
  for (const expected of [[], ["pay"], HEADER]) {
    for (const batchBytes of [7, 4096]) {
      const { columns, records, faults } = await readWith(reader, content, settings, { expected, batchBytes });
      const own = HEADER.map((name) => columns.find((column) => looseName(column) === looseName(name)));
      outcomes.push({
        records: records.map((record) => own.map((column) => record[column] ?? "")),
        faults: faults.map(({ detail }) => detail),
      });
    }
  }
  for (const other of outcomes) expect(other).toEqual(outcomes[0]);
  return outcomes[0];
}

const LAYOUTS = {
  "as it is": TABLE,
  "a header in capitals": [HEADER.map((name) => name.toUpperCase()), ...RECORDS],
  "a header in words": [["Staff ID", " Name", "Town ", "Pay\u00a0"], ...RECORDS],
  "a title": [["Staff report"], [], ...TABLE],
  "a title in a sheet": [padded("Staff"), padded(), ...TABLE],
  "a title in the second column": [padded("", "Payroll"), padded(), ...TABLE],
  "details of the export": [["# Exported: 2027-01-04"], ["# By: HR"], ...TABLE],
  "labelled details": [padded("Company:", "Acme"), padded("Date:", "04/01/2027"), padded(), ...TABLE],
  "empty rows": [[], padded(), HEADER, padded(), RECORDS[0], [], ...RECORDS.slice(1), padded(), []],
  "a rule under the header": [HEADER, ["--------", "----", "----", "---"], ...RECORDS],
  "a frame": [["+------+------+"], HEADER, ["+------+------+"], ...RECORDS, ["+------+------+"]],
  "a title with a rule": [["Staff"], ["====="], ...TABLE],
  "the header on each page": [HEADER, RECORDS[0], HEADER, padded(...Array(4).fill("=====")), ...RECORDS.slice(1)],
};

const FOOTERS = {
  "a total": [padded("Total", "", "", "3190,75")],
  "a total after a gap": [padded(), padded("", "", "TOTAL:", "3190,75")],
  "a total with a count": [padded("Summe", "3", "-", "3190 EUR")],
  "a total and a note": [padded("Total", "", "", "3190,75"), padded(), padded("Source: HR"), padded()],
  "a count": [padded("(3 rows)")],
  "a short total": [["Total", "3"]],
  "a trailer": [["TRL", "3"]],
  "short notes after a gap": [[], ["Source: HR"], ["Note: provisional"]],
};

describe.each([
  ["commas", csv, (rows) => delimited(rows), {}],
  ["semicolons", csv, (rows) => delimited(rows, ";"), {}],
  ["tabs", csv, (rows) => delimited(rows, "\t"), {}],
  ["bars between spaces", csv, (rows) => delimited(rows, " | ", (cell) => cell), {}],
  ["spaces after commas", csv, (rows) => delimited(rows, ", "), {}],
  ["every field in quotes", csv, (rows) => delimited(rows, ",", quoted), {}],
  [
    "empty columns at both sides",
    csv,
    (rows) =>
      delimited(
        rows.map((row) => ["", ...row, "", ""]),
        ";",
      ),
    {},
  ],
  ["fixed width", fixed, aligned, { widths: WIDTHS }],
])("with %s", (_spelling, reader, write, settings) => {
  const clean = { records: RECORDS, faults: [] };

  test.each(Object.entries(LAYOUTS))("%s", async (_name, rows) => {
    expect(await outcome(reader, write(rows), settings)).toEqual(clean);
  });

  test.each(Object.entries(FOOTERS))("%s is malformed, and says how to drop it", async (_name, rows) => {
    const faults = rows.filter((row) => row.some(Boolean)).map(() => expect.stringMatching(/total.*"skipFooter"/));
    expect(await outcome(reader, write([...TABLE, ...rows]), settings)).toEqual({ records: RECORDS, faults });
    for (const table of [[...TABLE, ...rows], TABLE]) {
      expect(await outcome(reader, write(table), { ...settings, skipFooter: true })).toEqual(clean);
    }
  });

  test("line ends and encodings", async () => {
    const text = write(TABLE);
    const windows = text.replaceAll("\n", "\r\n");
    const files = [
      windows,
      `${windows}\x1a`,
      text.replaceAll("\n", "\r"),
      text.replaceAll("\n", "\r\r\n"),
      text.slice(0, -1),
    ];
    for (const name of ["UTF-8", "UTF-16LE", "UTF-16BE"]) files.push(iconv.encode(windows, name, { addBOM: true }));
    for (const file of files) expect(await outcome(reader, file, settings)).toEqual(clean);
    for (const encoding of ["windows-1252", "macintosh", "cp850"]) {
      const bytes = iconv.encode(windows, encoding);
      expect(await outcome(reader, bytes, { ...settings, encoding })).toEqual(clean);
      await expect(outcome(reader, bytes, settings)).rejects.toThrow(/line 2: .*"encoding"/);
    }
  });
});

test("single quotes around the fields are named, and read when set", async () => {
  const text = delimited(TABLE, ";", (cell) => `'${cell}'`);
  await expect(outcome(csv, text)).rejects.toThrow(/line 1: .*single quotes.*"quote"/);
  expect(await outcome(csv, text, { quote: "'" })).toEqual({ records: RECORDS, faults: [] });
});

test("files that were joined with their byte-order marks are one table", async () => {
  const parts = RECORDS.map((record) => `\ufeff${delimited([HEADER, record], ",", quoted)}`);
  expect(await outcome(csv, parts.join(""))).toEqual({ records: RECORDS, faults: [] });
});

test.each([
  ["skipEndLines says so", "a,b\nx,1\nTotal,1\n", { skipEndLines: 0 }],
  ["skipFooter says so", "a,b\nx,1\nTotal,1\n", { skipFooter: false }],
  ["it has other text", "firm,town,staff\nShell,London,9\nTotal,Paris,8\n", {}],
  ["a record follows it", "firm,staff\nBP,7\nTotal,8\nShell,9\n", {}],
  ["earlier records have its label", "sex,year,n\nF,1,1\nTotal,1,1\nF,2,2\nTotal,2,2\n", {}],
  ["it is the only row", "figure,n\nTotal,8\n", {}],
  ["there is one column", "word\nall\ntotal\n", {}],
  ["its dashes stand for no value", "a,b,c\n-,--,-\nx,---,---\n", {}],
])("a row is a record if %s", async (_name, text, settings) => {
  for (const batchBytes of [3, 4096]) {
    const { records } = await readWith(csv, text, settings, { batchBytes });
    expect(records.map((record) => Object.values(record).join())).toEqual(text.split("\n").slice(1, -1));
  }
});

test("a total is found under a table of many batches", async () => {
  const { records, faults } = await readWith(
    csv,
    `a,b\n${"x,1\n".repeat(30_000)}Total,30000\n${"\n".repeat(9000)}`,
    {},
    { batchBytes: 512 },
  );
  expect([records.length, faults.map(({ line }) => line)]).toEqual([30_000, [30_002]]);
});

test("a fixed-width line whose spaces became a tab is malformed", async () => {
  const text = `${aligned(TABLE)}E4\t  Bo Li\t      Oslo\nE5        Cy\t\n`;
  expect(await outcome(fixed, text, { widths: WIDTHS })).toEqual({
    records: [...RECORDS, padded("E5", "Cy")],
    faults: [expect.stringMatching(/tab/)],
  });
});

test.each([
  ["a,b\n1,2\n\nAsk the office\nThank you\nThe team\n", 1],
  ["a,b\n\nNothing to report\n", 0],
])("notes under a short table are not its header: %j", async (text, count) => {
  const { columns, records } = await readWith(csv, text);
  expect([columns, records.length]).toEqual([["a", "b"], count]);
});

test("no-break spaces pad fixed-width cells as spaces do", async () => {
  const text = aligned(TABLE).replace(/ {2,}/g, (spaces) => "\u00a0".repeat(spaces.length));
  expect(await outcome(fixed, text, { widths: WIDTHS })).toEqual({ records: RECORDS, faults: [] });
});

test("spaces at the end of a line do not keep it from its pattern", async () => {
  const { records } = await readWith(line, "GET 200 \t\n", { pattern: "(?<method>[A-Z]+) (?<status>\\d+)" });
  expect(records).toEqual([{ line: "GET 200 \t", method: "GET", status: "200" }]);
});
