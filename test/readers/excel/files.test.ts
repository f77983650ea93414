import * as SheetJs from "@e965/xlsx";
import fc from "fast-check";
import { expect, test } from "vitest";
import { excel } from "../../../src/readers/excel/index.js";
import { LIMITS } from "../../../src/values/limits.js";
import { replay } from "../../support/command.js";
import { holds } from "../../support/property.js";
import { readWith } from "../../support/reader.js";
import { damaged, outcomeOf } from "../../support/mutation.js";
import { xlsx, zip } from "./workbooks.js";

function saved(bookType, date1904 = false) {
  const day = { t: "n", v: date1904 ? 43904 : 45366, z: "dd/mm/yyyy" };
  const sheet = SheetJs.utils.aoa_to_sheet([
    ["team", "code", "day", "ok"],
    ["Zoé", { t: "n", v: 90, z: "00000" }, day, true],
    [null, 0.3, { t: "n", v: 1.25, z: "[h]:mm:ss" }, { t: "e", v: 0x2a }],
  ]);
  sheet["!merges"] = [SheetJs.utils.decode_range("A2:A3")];
  const Workbook = { WBProps: { date1904 }, Sheets: [{ Hidden: 1 }, {}] };
  const Sheets = { Old: SheetJs.utils.aoa_to_sheet([["x"]]), Staff: sheet };
  return SheetJs.write({ SheetNames: ["Old", "Staff"], Sheets, Workbook }, { type: "buffer", bookType });
}

function compound(streams) {
  const container = SheetJs.CFB.utils.cfb_new();
  for (const [name, bytes] of Object.entries(streams)) SheetJs.CFB.utils.cfb_add(container, name, bytes);
  return SheetJs.CFB.write(container, { type: "buffer" });
}

const records = Buffer.from(SheetJs.CFB.find(SheetJs.CFB.parse(saved("xls")), "Workbook").content);
const withPassword = Buffer.concat([records.subarray(0, 20), Buffer.from("2f0002000100", "hex"), records.subarray(20)]);
const sound = await xlsx({ rows: [["a"], [1]] });
const withPart = (path, content) => xlsx({ rows: [["a"], [1]] }, { parts: { [path]: content } });

test.each([
  ["xls", false],
  ["xls", true],
  ["xlsx", false],
  ["xlsx", true],
])("%s is told by content (1904: %s)", async (type, date1904) => {
  expect((await readWith(excel, saved(type, date1904))).records).toEqual([
    { team: "Zoé", code: "00090", day: "2024-03-15", ok: "true" },
    { team: "Zoé", code: "0.3", day: "30:00:00", ok: "#N/A" },
  ]);
});

test.each([
  ["nothing", "", /in is empty/],
  ["CSV", "a,b\n1,2\n", /not an Excel workbook: it is text.*"csv"/],
  ["HTML", saved("html"), /an HTML page/],
  ["XML Spreadsheet", saved("xlml"), /XML Spreadsheet 2003/],
  ["XLSB", saved("xlsb"), /XLSB/],
  ["ODS", saved("ods"), /OpenDocument/],
  ["PDF", "%PDF-1.4", /a PDF document/],
  ["another zip", zip({ "a.csv": "a" }), /zip archive of something else/],
  ["a Word document", withPart("xl/workbook.xml", "<document/>"), /another kind of Office document/],
  ["an old Word document", compound({ WordDocument: records }), /another kind of Office document/],
  ["an encrypted XLSX", compound({ EncryptedPackage: records }), /is encrypted/],
  ["an encrypted XLS", compound({ Workbook: withPassword }), /is encrypted/],
  ["a truncated XLSX", sound.subarray(0, -30), /truncated/],
  ["a truncated XLS", saved("xls").subarray(0, 2500), /truncated/],
  ["an XLS that ends within a sheet", compound({ Workbook: records.subarray(0, -60) }), /truncated/],
  ["a sheet that ends early", withPart("xl/sheet0.xml", "<worksheet><sheetData><row/>"), /not well-formed/],
  ["a missing sheet", withPart("xl/sheet0.xml", null), /sheet0.xml is missing/],
  ["missing styles", withPart("xl/styles.xml", null), /styles.xml is missing/],
  ["invalid bytes", withPart("xl/strings.xml", Buffer.from("<sst>é</sst>", "latin1")), /not valid UTF-8/],
  [
    "a declared entity",
    withPart("xl/strings.xml", '<!DOCTYPE sst [<!ENTITY e "x">]><sst>&e;</sst>'),
    /not well-formed/,
  ],
  ["rows out of order", xlsx({ xml: '<row r="2"></row><row r="1"></row>' }), /out of order/],
  ["two values for a cell", xlsx({ xml: `<row>${'<c r="A1"><v>1</v></c>'.repeat(2)}</row>` }), /two values/],
  ["too deep a nesting", xlsx({ xml: "<a>".repeat(LIMITS.nesting) }), /limit of 200 levels/],
  ["too large an XLS", Buffer.concat([saved("xls")], LIMITS.xlsBytes + 1), /limit of 64 MB/],
])("says what is wrong with %s", async (_, bytes, message) => {
  expect(await outcomeOf(readWith(excel, await bytes))).toMatch(message);
});

test("shared strings cannot make a row larger than the limit", async () => {
  const rows = [Array(40).fill({ type: "s", xml: "<v>0</v>" })];
  const bytes = await xlsx({ rows }, { strings: [`<t>${"x".repeat(1 << 20)}</t>`] });
  expect(await outcomeOf(readWith(excel, bytes, { header: false }))).toMatch(/limit of 32 MB/);
});

test("a damaged XLSX gives the same records or an InputError", () =>
  holds(
    fc.asyncProperty(damaged(sound), async (bytes) => {
      const outcome = await outcomeOf(readWith(excel, bytes));
      if (typeof outcome !== "string") expect(outcome.records).toEqual([{ a: "1" }]);
    }),
    60,
  ));

test("a damaged XLS gives records or an InputError", () =>
  holds(
    fc.asyncProperty(damaged(saved("xls")), async (bytes) => void (await outcomeOf(readWith(excel, bytes)))),
    60,
  ));

test("a shared string cannot be repeated past the limit on expansion", async () => {
  const rows = Array(80).fill([{ type: "s", xml: "<v>0</v>" }]);
  const bytes = await xlsx({ rows }, { strings: [`<t>${"x".repeat(1 << 20)}</t>`] });
  expect(await outcomeOf(readWith(excel, bytes, { header: false }))).toMatch(/limit of 700 times its size/);
});

test("an element of too many attributes is refused", async () => {
  const properties = Array.from({ length: LIMITS.columns + 1 }, (_, n) => `k${n}=""`).join(" ");
  const bytes = await xlsx({ rows: [["a"], [1]] }, { properties });
  expect(await outcomeOf(readWith(excel, bytes))).toMatch(/limit of 16384 attributes/);
});

test("an XLS with more cells than the heap holds is refused", () => {
  const rowOfNumbers = Buffer.concat([Buffer.from("bd00f605", "hex")], 4 + 0x5f6);
  const bytes = Buffer.concat([records.subarray(0, -4), ...Array(1000).fill(rowOfNumbers), records.subarray(-4)]);
  const { status, stderr } = replay({}, bytes, { name: "in.xls", env: { NODE_OPTIONS: "--max-old-space-size=64" } });
  expect([status, stderr]).toEqual([3, expect.stringMatching(/cells.*--max-old-space-size=512/)]);
});
