// What holds for every format alike, shown on one table.
import fs from "node:fs";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import * as SheetJs from "@e965/xlsx";
import ExcelJS from "exceljs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readerFor } from "../../src/readers/files/formats.js";
import { READERS } from "../../src/readers/index.js";
import { folderWith, replay } from "../support/command.js";
import { holds } from "../support/property.js";
import { readWith } from "../support/reader.js";
import { database } from "./access/databases.js";
import { escaped, zip } from "./excel/workbooks.js";

/** The table of parquet/fixtures/staff.parquet. */
const NAMES = ["id", "name", "hired", "pay"];
const ROWS = [
  ["007", "Zoé", "2024-03-15", 1200.5],
  ["012", "Ada & Bo", "1999-12-31", -3],
  ["013", null, null, 0.25],
];
const TABLE = [NAMES, ...ROWS];
const WIDTHS = [4, 10, 11, 7];

const lines = (rows, lineOf) => rows.map((row) => `${lineOf(row)}\n`).join("");
const filled = (row) => row.flatMap((value, at) => (value === null ? [] : [[NAMES[at], value]]));
const withDates = (dateOf) => ROWS.map(([id, name, hired, pay]) => [id, name, hired && dateOf(hired), pay]);
const serialOf = (day) => Date.parse(day) / 86_400_000 + 25_569;
const element = ([name, value]) => `<${name}>${escaped(String(value))}</${name}>`;
const ldifLine = ([name, value]) => `${name}:: ${Buffer.from(String(value)).toString("base64")}`;

function xlsx() {
  const workbook = new ExcelJS.Workbook();
  workbook.addWorksheet("Staff").addRows([NAMES, ...withDates((day) => new Date(day))]);
  return workbook.xlsx.writeBuffer();
}

function xls() {
  const sheet = SheetJs.utils.aoa_to_sheet([NAMES, ...withDates((day) => ({ t: "n", v: serialOf(day), z: "d/m/yy" }))]);
  return SheetJs.write({ SheetNames: ["Staff"], Sheets: { Staff: sheet } }, { type: "buffer", bookType: "xls" });
}

const FILES = [
  ["in.csv", lines(TABLE, (row) => row.join())],
  ["in.xlsx", await xlsx()],
  ["in.xls", xls()],
  [
    "in.fwf",
    lines(TABLE, (row) => row.map((value, at) => String(value ?? "").padEnd(WIDTHS[at])).join("")),
    { widths: WIDTHS },
  ],
  ["in.xml", `<staff>\n${lines(ROWS, (row) => `<person>${filled(row).map(element).join("")}</person>`)}</staff>`],
  ["in.ldif", lines(ROWS, (row) => `dn: id=${row[0]}\n${lines(filled(row), ldifLine)}`)],
  ["in.jsonl", lines(ROWS, (row) => JSON.stringify(Object.fromEntries(filled(row))))],
  ["in.parquet", fs.readFileSync(new URL("parquet/fixtures/staff.parquet", import.meta.url))],
  ["in.log", lines(ROWS, (row) => row.join(";")), { pattern: NAMES.map((name) => `(?<${name}>.*)`).join(";") }],
  ["in.mdb", database({ Staff: { columns: { id: "text", name: "text", hired: "text", pay: "double" }, rows: ROWS } })],
].map(([name, content, settings = {}]) => ({ name, bytes: Buffer.from(content), settings }));

const MACRO = {
  attributes: { id: { key: true }, name: {}, hired: { type: "date" }, pay: { type: "number" } },
  otherAttributes: "ignore",
  transform: [{ action: "compute", into: "twice", value: "{dataset.pay * 2}" }],
};
const RESULT = `id,name,hired,pay,twice
007,Zoé,20240315000000,1200.5,2401
012,Ada & Bo,19991231000000,-3,-6
013,,,0.25,0.5
`;

describe.each(FILES)("the table as $name", ({ name, bytes, settings }) => {
  const reader = readerFor(name, settings, READERS);

  test("gives the same result", () => {
    expect(replay({ ...MACRO, source: settings }, bytes, { name })).toMatchObject({ status: 0, stdout: RESULT });
  });

  test("and so it does from standard input, .gz and .zip", async () => {
    const folder = folderWith({
      "macro.json": { version: 1, source: { ...settings, format: reader.format } },
      [name]: bytes,
      [`${name}.gz`]: gzipSync(bytes),
      "in.zip": await zip({ [name]: bytes }),
    });
    const run = (...inputs) => folder.rediscover(["run", "macro.json", ...inputs], { stdin: bytes });
    const [header, ...records] = run(name).stdout.split(/(?<=\n)/);
    expect(records).toHaveLength(ROWS.length);
    expect(run("-", `${name}.gz`, "in.zip").stdout).toBe(header + records.join("").repeat(3));
  });

  test("is read alike however its bytes arrive and its batches are cut", async () => {
    const whole = await readWith(reader, bytes, settings);
    const cuts = fc.array(fc.nat(bytes.length), { maxLength: 30 }).map((places) => places.sort((a, b) => a - b));
    const property = fc.asyncProperty(cuts, fc.integer({ min: 1, max: 200 }), async (places, batchBytes) => {
      const chunks = [0, ...places].map((start, at) => bytes.subarray(start, places[at]));
      expect(await readWith(reader, Readable.from(chunks), settings, { batchBytes })).toEqual(whole);
    });
    await holds(property, 30);
  });
});

test.each([
  ["in.ldif", "dn: cn=a\nrole: R|D\n\ndn: cn=b\nrole: R|D\nrole: IT\n"],
  ["in.xml", "<d><u><role>R|D</role></u><u><role>R|D</role><role>IT</role></u></d>"],
])("in %s, a value that comes once is one item", (name, input) => {
  const macro = { attributes: { role: { multivalued: true } }, otherAttributes: "ignore" };
  const { stdout } = replay(macro, input, { name, args: ["--to", "jsonl"] });
  expect(stdout).toBe('{"role":["R|D"]}\n{"role":["R|D","IT"]}\n');
});

test.each([
  ["teams.csv", undefined, "does not exist"],
  ["teams.csv", "", "empty"],
  ["teams.csv", "code,label\nA,caf\xe9\n", "not valid UTF-8"],
  ["teams.csv", "code,label\nA,x\nB,y,z\n", "cannot be read"],
  ["teams.csv", "other,label\nA,x\n", "code"],
  ["teams.csv", "code,label\nA,x\nA,y\n", "ambiguous"],
  ["teams.jsonl", "", "empty"],
  ["teams.xlsx", "PK\x03\x04", "truncated"],
  ["teams.json", '[{"code":"A","label":"x"},{"co', "truncated"],
  ["teams.xml", '<d><a code="A"/><a code="B"/><b code="A"/><b code="B"/></d>', "not clear"],
])("a reference table %s that holds %j exits with 3", (path, content, cause) => {
  const macro = {
    tables: { teams: { source: { path } } },
    transform: [{ action: "lookup", attribute: "team", table: "teams", match: "code", take: "label" }],
  };
  const files = content === undefined ? {} : { [path]: Buffer.from(content, "latin1") };
  const { status, stdout, stderr } = replay(macro, "team\nA\n", { files });
  expect(stderr).toContain(path);
  expect(stderr).toContain(cause);
  expect({ status, stdout }).toEqual({ status: 3, stdout: "" });
});

test.each(["in.jsonl", "in.ldif"])("%s without a record is for the gates to judge", (name) => {
  const { status, stderr } = replay(MACRO, "", { name });
  expect([status, stderr]).toEqual([1, expect.stringContaining("No record was read")]);
  expect(replay({ ...MACRO, gates: [{ metric: "read", min: 0 }] }, "", { name }).status).toBe(0);
});

const EXAMPLES = READERS.flatMap(({ format, examples = [] }) => examples.map((example) => ({ format, ...example })));

test.each(EXAMPLES)("the example of $format is true", ({ format, settings, input, result }) => {
  const { stdout } = replay({ source: { format, ...settings } }, lines(input, String), { name: "in" });
  expect(stdout).toBe(lines(result, String));
});

test.each(EXAMPLES.filter(({ format }) => ["ldif", "xml", "json"].includes(format)))(
  "the manual shows the example of $format",
  ({ input, result }) => {
    const page = fs.readFileSync(new URL("../../docs/sources.md", import.meta.url), "utf8");
    for (const block of [input, result]) expect(page).toContain(lines(block, String));
  },
);
