import { Writable } from "node:stream";
import { setTimeout as pause } from "node:timers/promises";
import * as SheetJS from "@e965/xlsx";
import ExcelJS from "exceljs";
import { expect, test } from "vitest";
import { OutputError } from "../../src/values/errors.js";
import { openSheets } from "../../src/writers/xlsx/sheets.js";
import { columnsNamed, written } from "./support.js";

const day = (iso) => ({ millis: Date.parse(iso), zone: null });
const instant = (iso) => ({ millis: Date.parse(iso), zone: "UTC" });

test("each value is a cell of its own type, or text where a spreadsheet would change it", async () => {
  const cases = [
    ["0090", "s", "0090"],
    ["=1+1", "s", "=1+1"],
    [" a\tb\n<&> ", "s", " a\tb\n<&> "],
    ["\x01\x1b\x7f_x0041_🙂", "s", "\x01\x1b\x7f_x0041_🙂"],
    [["a|b", 2], "s", "a\\|b|2"],
    [-12.5, "n", "-12.5"],
    [123456789012345, "n", "123456789012345"],
    [1234567890123456, "s", "1234567890123456"],
    [{ digits: "9007199254740993" }, "s", "9007199254740993"],
    [true, "b", "TRUE"],
    [day("2024-03-15"), "n", "2024-03-15"],
    [day("1900-03-01"), "n", "1900-03-01"],
    [day("1900-02-28"), "s", "1900-02-28"],
    [instant("2024-03-15T23:30:01Z"), "n", "2024-03-16 01:30:01"],
    [instant("2024-03-15T09:00:00.123Z"), "n", "2024-03-15 11:00:00.123"],
    [instant("1850-06-01T09:00:00Z"), "s", "1850-06-01 11:00:00"],
  ];
  const bytes = await written(
    "out.xlsx",
    ["v"],
    cases.map(([value]) => [value]),
    { zone: "Etc/GMT-2" },
  );
  const sheet = SheetJS.read(bytes).Sheets.Sheet1;
  expect(cases.map(([value], at) => [value, sheet[`A${at + 2}`].t, sheet[`A${at + 2}`].w])).toEqual(cases);
});

test.each([
  [0, [[]]],
  [
    4,
    [
      [0, 1],
      [2, 3],
    ],
  ],
  [5, [[0, 1], [2, 3], [4]]],
])("%i rows fill sheets in turn, each under a frozen header with a filter", async (count, expected) => {
  const rows = Array.from({ length: count }, (_, n) => [null, n]);
  const bytes = await written("out.xlsx", ["none", "n"], rows, {}, { open: (...args) => openSheets(...args, 3) });
  const { worksheets } = await new ExcelJS.Workbook().xlsx.load(bytes);
  expect(worksheets.map((sheet) => sheet.getColumn(2).values.slice(1))).toEqual(expected.map((part) => ["n", ...part]));
  expect(worksheets.at(-1)).toMatchObject({
    autoFilter: `A1:B${expected.at(-1).length + 1}`,
    views: [{ state: "frozen", ySplit: 1 }],
  });
});

test("a text too long for a cell names its record and attribute", async () => {
  const error = await written("out.xlsx", ["note"], [["x".repeat(32_767)], ["x".repeat(32_768)]]).catch(
    (error) => error,
  );
  expect(error).toBeInstanceOf(OutputError);
  expect(error.message).toContain("note in record 2 is longer than the 32767 characters");
});

test("rows wait for a stream that stalls, and fail with it", async () => {
  const stream = new Writable({ write: () => undefined });
  const sink = openSheets({ name: "out.xlsx", stream: () => stream }, columnsNamed(["n"]), {});
  let rows = 0;
  const writing = (async () => {
    while (rows < 1_000_000)
      await sink.write(
        Array.from({ length: 1000 }, () => [Math.sin(rows++)]),
        [],
      );
  })();
  for (let seen = -1; seen < rows; await pause(100)) seen = rows;
  expect(rows).toBeLessThan(500_000);
  stream.destroy(new Error("gone"));
  await expect(writing).rejects.toThrow("gone");
});
