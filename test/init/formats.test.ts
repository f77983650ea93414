// For a file of each kind, init's macro runs as printed and reads every record.
import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { loadIconv } from "../../src/readers/text/encodings.js";
import { database } from "../readers/access/databases.js";
import { xlsx, zip } from "../readers/excel/workbooks.js";
import { folderWith } from "../support/command.js";
import { initAndRun } from "./support.js";

const iconv = await loadIconv();
const HEADER = ["id", "name", "age"];
const ROWS = [
  ["E001", "Zoé Roy", 41],
  ["E002", "Bo Li", 9],
  ["E003", "Inés Müller", 28],
];
const TABLE = [HEADER, ...ROWS];
const OBJECTS = ROWS.map(([id, name, age]) => ({ id, name, age }));

const each = (rows, write) => rows.map(write).join("");
const delimited = (rows, mark = ",") => each(rows, (row) => `${row.join(mark)}\n`);
const padded = ([id, name, age]) => id.padEnd(7) + name.padEnd(15) + String(age).padEnd(5);
const aligned = (rows) => each(rows, (row) => `${padded(row)}\n`);
const base64 = (text) => Buffer.from(text).toString("base64");

const FILES = [
  ["plain.csv", delimited(TABLE), { format: "csv", delimiter: "," }],
  ["titled.csv", `Staff list;;\n;;\n${delimited(TABLE, ";")}`, { delimiter: ";" }],
  ["windows.csv", iconv.encode(delimited(TABLE, ";"), "windows-1252"), { encoding: "windows-1252" }],
  ["unicode.txt", iconv.encode(delimited(TABLE, "\t"), "UTF-16LE", { addBOM: true }), { delimiter: "\t" }],
  ["unmarked.csv", iconv.encode(delimited(TABLE), "UTF-16LE"), { encoding: "UTF-16LE" }],
  ["tildes.dat", delimited(TABLE, "~|~"), { delimiter: "~|~" }],
  ["query.txt", `id | name | age\n---+------+----\n${delimited(ROWS, " | ")}(3 rows)\n`, { skipFooter: true }],
  ["packed.csv.gz", gzipSync(delimited(TABLE)), { format: "csv" }],
  ["packed.zip", await zip({ "readme.md": "Staff", "staff.csv": delimited(TABLE) }), { format: "csv" }],
  ["report.txt", `Staff report\n\n${aligned(TABLE)}`, { format: "fixed", skipLines: 2 }],
  [
    "book.xlsx",
    await xlsx([
      { name: "Cover", rows: [["Staff"]] },
      { name: "Data", rows: TABLE },
    ]),
    { sheet: "Data" },
  ],
  [
    "staff.mdb",
    database({ Staff: { columns: { id: "text", name: "text", age: "long" }, rows: ROWS } }),
    { table: "Staff" },
  ],
  ["lines.jsonl", each(OBJECTS, (object) => `${JSON.stringify(object)}\n`), { format: "json" }],
  ["answer.json", JSON.stringify({ page: 1, data: { staff: OBJECTS } }), { records: "/data/staff" }],
  [
    "staff.xml",
    `<hr><staff>${each(OBJECTS, ({ id, name, age }) => `<person id="${id}"><name>${name}</name><age>${age}</age></person>`)}</staff></hr>`,
    { records: "/hr/staff/person" },
  ],
  [
    "dump",
    each(
      ROWS,
      ([id, name, age]) => `dn: cn=${id}\nobjectClass: person\nid: ${id}\nname:: ${base64(name)}\nage: ${age}\n\n`,
    ),
    { format: "ldif", objectClasses: ["person"] },
  ],
];

test.each(FILES)("%s", (name, content, source) => {
  const { macro, status, records, rejects } = initAndRun(name, content);
  expect(macro.source).toMatchObject(source);
  expect({ status, records, rejects }).toMatchObject({ status: 0, records: OBJECTS, rejects: [] });
});

test("Parquet", () => {
  const content = fs.readFileSync(new URL("../readers/parquet/fixtures/staff.parquet", import.meta.url));
  const { macro, status, records, rejects, notes } = initAndRun("unnamed", content);
  expect([macro.source.format, status, rejects]).toEqual(["parquet", 0, []]);
  expect(notes).toContain(`Read ${records.length.toLocaleString("en")} records`);
});

test("a log, with a stack trace", () => {
  const log = "2026-01-05 10:00:00 ERROR lost\n\tat Main.run\n2026-01-05 10:00:01 INFO found\n";
  expect(initAndRun("app.log", log).records).toMatchObject([
    { time: "2026-01-05T10:00:00Z", level: "ERROR", message: "lost\n\tat Main.run" },
    { time: "2026-01-05T10:00:01Z", level: "INFO", message: "found" },
  ]);
});

test("commas within the values of aligned columns divide nothing", () => {
  const rows = ROWS.map((row) => `${padded(row)}cn=${row[1]},dc=example,dc=com\n`);
  const { macro, records } = initAndRun("accounts.txt", `${padded(HEADER)}entry\n${rows.join("")}`);
  expect(macro.source.format).toBe("fixed");
  expect(records[1]).toEqual({ ...OBJECTS[1], entry: "cn=Bo Li,dc=example,dc=com" });
});

test("mainframe records without line ends", () => {
  const rows = Array.from({ length: 30 }, (_, at) => ROWS[((at * at * at) % 31) % 3]);
  const { macro, records } = initAndRun("dump", iconv.encode(each(rows, padded), "IBM037"), {
    args: ["--encoding", "IBM037"],
  });
  expect(macro.source.recordLength).toBe(27);
  expect(records.map(Object.values)).toEqual(rows);
});

test.each([
  ["numbers", delimited(ROWS), 3],
  ["words that recur", "Bo,Rome\nAl,Oslo\nBo,Oslo\nAl,Rome\nBo,Rome\n", 5],
  ["colons", "root:x:0:/root\nbin:x:1:/bin\nlp:x:7:/var\n", 3],
  ["a feed's opening and closing records", `HDR|20260105\n${delimited([...ROWS, ...ROWS], "|")}TRL|6\n`, 6],
])("a file without a header keeps its first record: %s", (_name, text, count) => {
  const { macro, records, rejects } = initAndRun("data", text);
  expect([macro.source.header, records.length, rejects]).toEqual([false, count, []]);
});

test("the macro for a file with a total loses no record of a file without one", () => {
  const { records, folder, run } = initAndRun("monday.csv", `${delimited(TABLE)}Total,,78\n`);
  folder.write("tuesday.csv", delimited(TABLE));
  expect([records, run("tuesday.csv").records]).toEqual([OBJECTS, OBJECTS]);
});

test("the end of a large file is looked at, and its middle is not", () => {
  const rows = Array.from({ length: 300_000 }, (_, at) => `E${at},Bo Li,${at % 90}\n`);
  const folder = folderWith({ "large.csv": `${HEADER}\n${rows.join("")}Total,,1\n` });
  const { stdout, stderr } = folder.rediscover(["init", "large.csv"]);
  expect(stderr).toContain("Read the first 10,000 records");
  expect(JSON.parse(stdout).source.skipFooter).toBe(true);
});

test("standard input gives a macro without a path", () => {
  const { stdout } = folderWith().rediscover(["init"], { stdin: delimited(TABLE, ";") });
  expect(JSON.parse(stdout).source).toEqual({ format: "csv", delimiter: ";" });
});

test.each([
  ["an empty file", "", [], 3, /is empty/],
  ["a picture", Buffer.from("89504e470d0a1a0a0000000d494844520000000100000001", "hex"), [], 3, /not text/],
  ["a web page", "<html><table></table></html>", [], 3, /save it as XLSX/],
  ["a misspelt setting", "a,b\n1,2\n", ["--source", "delimitr=;"], 2, /"delimiter"/],
])("%s is refused", (_name, content, args, exit, message) => {
  const { status, stdout, stderr } = folderWith({ input: content }).rediscover(["init", "input", ...args]);
  expect([status, stdout, stderr]).toEqual([exit, "", expect.stringMatching(message)]);
});
