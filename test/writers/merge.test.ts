import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadMacro, run } from "../../src/index.js";
import { COMMAND, folderWith, jsonLines } from "../support/command.js";

const FORMATS = ["csv", "tsv", "jsonl", "json", "xlsx", "csv.gz", "json.gz"];
const SEQUENCE = { action: "sequence", into: "n" };

/** A folder in which `merge(input)` runs the macro into `result`. */
function merging({ result = "all.csv", merge = { key: ["id"] }, output = {}, ...macro } = {}, files = {}) {
  const settings = { version: 1, ...macro, output: { result, merge, ...output } };
  const folder = folderWith({ "macro.json": settings, ...files });
  const mergeIn = (input, ...args) => {
    folder.write("in.csv", input);
    return folder.rediscover(["run", "macro.json", "in.csv", ...args]);
  };
  return { ...folder, merge: mergeIn };
}

const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join("");

test.each(FORMATS)("%s: merging in steps gives what one run of the final rows writes", async (format) => {
  const attributes = {
    born: { type: "date", format: "yyyy-MM-dd" },
    seen: { type: "date" },
    pay: { type: "number" },
    active: { type: "boolean" },
    teams: { multivalued: true },
  };
  const header = "id,name,born,seen,pay,active,teams\n";
  const ada = '007,"Ada ""A"",\r\n Total",1815-12-10,2024-07-01T22:30:00.250Z,12345678901234567890.5,true,a|b\n';
  const bo = "=B1,Bo,2001-02-03,2024-01-01T00:00:00Z,0.1,false,\n";
  const newBo = "=B1, Bob é,2001-02-03,2024-03-31T01:30:00Z,-7,,c\n";
  const cy = "Total,,,,,,\n";
  const macro = { attributes, source: { skipEndLines: 0 }, output: { zone: "Europe/Paris" } };
  const folder = merging({ ...macro, result: `all.${format}` }, { "whole.json": { version: 1, ...macro } });
  for (const rows of [ada + bo, cy + newBo, cy + newBo]) {
    const { status, stderr } = folder.merge(header + rows, "-s", "stats.json");
    expect(status, stderr).toBe(0);
  }
  expect(JSON.parse(folder.read("stats.json")).outputs).toMatchObject([
    { records: 3, merged: { added: 0, updated: 0, unchanged: 2, repeated: 0 } },
  ]);
  folder.write("in.csv", header + ada + newBo + cy);
  folder.rediscover(["run", "whole.json", "in.csv", "-o", `whole-result.${format}`]);
  const contentOf = async (name) => {
    const bytes = fs.readFileSync(folder.at(name));
    if (format !== "xlsx") return (format.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
    const zip = await (await import("jszip")).default.loadAsync(bytes);
    return (await zip.file("xl/worksheets/sheet1.xml").async("string")).match(/<sheetData>.*<\/sheetData>/s)[0];
  };
  expect(await contentOf(`all.${format}`)).toBe(await contentOf(`whole-result.${format}`));
});

test.each([
  ["csv", {}],
  ["csv", { delimiter: "||", lineEnd: "crlf", header: false }],
  ["csv", { encoding: "utf-16", formulas: "keep" }],
  ["json", {}],
])("%s %j: any runs agree with a map from key to row", async (format, output) => {
  const text = fc.string({ unit: fc.constantFrom(...'a|,"\n\r =[é\\'), maxLength: 4 });
  const row = fc.record({ id: fc.constantFrom("1", "01", "a,b", '"', "é\n", "x|"), since: text, name: text });
  const folder = folderWith();
  const macroOf = (more) =>
    loadMacro({ text: JSON.stringify({ version: 1, source: { format: "json" }, output: { ...output, ...more } }) });
  const [plain, merged] = [await macroOf({}), await macroOf({ merge: { key: ["id"], keepOnUpdate: ["since"] } })];
  const write = (macro, rows, name) => {
    folder.write("in.json", JSON.stringify(rows));
    return run(macro, { inputs: [folder.at("in.json")], result: folder.at(name) });
  };
  const property = fc.asyncProperty(
    fc.array(fc.array(row, { minLength: 1 }), { minLength: 1, maxLength: 3 }),
    async (runs) => {
      fs.rmSync(folder.at(`all.${format}`), { force: true });
      const model = new Map();
      for (const rows of runs) {
        await write(merged, rows, `all.${format}`);
        for (const next of rows) model.set(next.id, { ...next, since: (model.get(next.id) ?? next).since });
      }
      await write(plain, [...model.values()], `model.${format}`);
      expect(fs.readFileSync(folder.at(`all.${format}`))).toEqual(fs.readFileSync(folder.at(`model.${format}`)));
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 25 });
});

test.each(["csv", "json"])("%s: rows that span many blocks and threads keep their order", (format) => {
  const folder = merging({ result: `all.${format}`, transform: [SEQUENCE] });
  const row = (id, word) => `${id},"${word}\n""${"é".repeat(id % 1000 === 0 ? 40_000 : id % 150)}"`;
  expect(folder.merge(`id,note\n${lines(60_000, (at) => row(at, "old"))}`).status).toBe(0);
  const { stderr } = folder.merge(`id,note\n${lines(60_000, (at) => row(90_000 - at - 1, "new"))}`, "--threads", "2");
  expect(stderr).toContain("(90,000 records: 30,000 added, 30,000 updated)");

  folder.write("read.json", { version: 1 });
  const rows = jsonLines(folder.rediscover(["run", "read.json", `all.${format}`, "--to", "jsonl"]).stdout);
  const expected = (at) => `${at + 1} ${at < 60_000 ? at : 149_999 - at} ${at < 30_000 ? "old" : "new"}`;
  expect(rows.length).toBe(90_000);
  expect(rows.find(({ n, id, note }, at) => `${n} ${id} ${note.slice(0, 3)}` !== expected(at))).toBeUndefined();
});

// Version 0.1 wrote these files. They are never made again: every release must take them as they are.
test.each(["csv", "tsv", "jsonl", "json", "xlsx"])("a stored %s result opens whole", (format) => {
  const stored = (name) => fs.readFileSync(new URL(`../fixtures/stored-results/${name}`, import.meta.url));
  const result = `all.${format}`;
  const folder = folderWith({
    "macro.json": stored("macro.json"),
    "in.csv": stored("in.csv"),
    [result]: stored(result),
  });
  const { stderr } = folder.rediscover(["run", "macro.json", "in.csv", "-o", result]);
  expect(stderr).toContain("(3 records: 0 added, 0 updated)");
});

test("a file that a spreadsheet or jq has saved again is still understood", () => {
  const csv = merging({}, { "all.csv": '\uFEFF"name","id"\r\n"Ada","1"\r\n\r\nBo,e\u0301' });
  csv.merge("id,name\n1,Adah\né,Bob\n");
  expect(csv.read("all.csv")).toBe("id,name\n1,Adah\né,Bob\n");
  const json = merging({ result: "all.json" }, { "all.json": [{ name: "Ada", id: 1 }] });
  json.merge("id,name\n1,Adah\n");
  expect(JSON.parse(json.read("all.json"))).toEqual([{ id: "1", name: "Adah" }]);
});

test("a record without a key is rejected unless a route takes it, and repeats are counted", () => {
  const folder = merging({ output: { routes: [{ when: "dataset.equals('name', 'Di')", path: "other.csv" }] } });
  const { stderr } = folder.merge("id,name\n1,Ada\n,Bo\n1,Cy\n,Di\n");
  expect(stderr).toContain("in.csv:3  merge:id");
  expect(stderr).toContain("1 added, 0 updated, 1 replaced by a later one with the same key");
  expect([folder.read("all.csv"), folder.read("other.csv")]).toEqual(["id,name\n1,Cy\n", "id,name\n,Di\n"]);
});

test("a failed gate leaves the file as it was", () => {
  const folder = merging({ gates: [{ metric: "read", min: 2 }] }, { "all.csv": "id,name\n1,Ada\n" });
  expect(folder.merge("id,name\n1,Bo\n").status).toBe(1);
  expect(folder.read("all.csv")).toBe("id,name\n1,Ada\n");
});

describe("sequence", () => {
  test.each(["csv", "jsonl", "xlsx"])("%s: later actions see the stored number, found by the final key", (format) => {
    const transform = [
      { ...SEQUENCE, start: 10 },
      { action: "compute", into: "login", value: "u{dataset.n}" },
      { action: "normalize", attribute: "id", case: "lower" },
    ];
    const folder = merging({ result: `all.${format}`, transform }, { "read.json": { version: 1 } });
    const { status, stderr } = folder.merge("id,name\na,Ada\nb,Bo\n");
    expect(status, stderr).toBe(0);
    for (let runs = 0; runs < 2; runs++) folder.merge("id,name\nC,Cy\nB,Bob\nc,Cyd\nd,Di\n");
    expect(folder.rediscover(["run", "read.json", `all.${format}`]).stdout).toBe(
      "id,name,n,login\na,Ada,10,u10\nb,Bob,11,u11\nc,Cyd,12,u12\nd,Di,13,u13\n",
    );
  });

  test("goes on from the highest number, wherever that stands", () => {
    const folder = merging({ transform: [SEQUENCE] }, { "all.csv": "id,n\na,40\nb,\nc,7\n" });
    folder.merge("id\nd\nb\nc\n");
    expect(folder.read("all.csv")).toBe("id,n\na,40\nb,42\nc,7\nd,41\n");
  });
});

test.each([
  [{ transform: [SEQUENCE], merge: { key: ["n"] } }, '"n" is numbered or random'],
  [{ transform: [{ action: "uuid", into: "id" }] }, '"id" is numbered or random'],
  [{ transform: [{ action: "ignore", attributes: ["id"] }] }, 'needs "id" to be in the result'],
  [{ transform: [SEQUENCE, { action: "compute", into: "n", value: "u{dataset.n}" }] }, "as it makes them"],
  [{ transform: [SEQUENCE, { action: "fill-down", attributes: ["id"] }] }, "must come after"],
  [{ result: "-" }, "needs a file"],
])("a merge that cannot work is refused: %j", (macro, message) => {
  const { status, stderr } = merging(macro).merge("id,name\n1,Ada\n", ...(macro.result ? ["-o", "-"] : []));
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});

test.each([
  ["all.csv", "id,nom,n\n1,Ada,1\n", 'its header lacks "name"'],
  ["all.csv", "id,name,n,note\n1,Ada,1,x\n", "its header has 4 columns, and the result has 3"],
  ["all.csv", 'id,name,n\n2,"B\no",1\n3,Cy\n', "line 4 has 2 fields"],
  ["all.csv", 'id,name,n\n2,"Bo,1\n', "line 2 has a quote that does not close"],
  ["all.csv", "id,name,n\n1,Ada,1\n1,Adah,2\n", "line 3 repeats the key"],
  ["all.csv", "id,name,n\n1,Ada,one\n", 'its column "n" holds something other'],
  ["all.csv", Buffer.from("id,name,n\n2,Zoé,1\n", "latin1"), "is not valid UTF-8"],
  ["all.csv.gz", gzipSync("id,name,n\n2,Bo,1\n").subarray(0, 25), "unexpected end of file"],
  ["all.jsonl", '{"id":"2","name":"Bo","n":1}\n{"id":"3"', "line 2 is not a row"],
  ["all.jsonl", '{"id":"2","name":"Bo","n":1,"note":1}\n', "line 1 has 4 columns"],
  ["all.json", '[{"id":"2","name":"Bo","n":1}', "its array does not close"],
  ["all.xlsx", "id,name,n\n", "all.xlsx"],
])("%s that does not fit changes no file: case %#", (result, stored, message) => {
  const folder = merging({ result, transform: [SEQUENCE] }, { [result]: stored });
  const { status, stderr } = folder.merge("id,name\n1,Ada\n", "-r", "rejects.csv", "-s", "stats.json");
  expect(stderr).toContain(`Cannot merge into ${result}`);
  expect(stderr).toContain(message);
  expect(status).toBe(3);
  expect(fs.readFileSync(folder.at(result))).toEqual(Buffer.from(stored));
  expect(fs.readdirSync(folder.root).sort()).toEqual([result, "in.csv", "macro.json"]);
});

describe("the lock", () => {
  const start = (folder, input) =>
    spawn(process.execPath, [COMMAND, "run", "macro.json", input, "-q"], { cwd: folder.root });

  test("runs at once lose no row and give no number twice", async () => {
    const folder = merging({ transform: [SEQUENCE] });
    const names = ["a", "b", "c", "d"];
    for (const name of names) folder.write(name, `id\n${lines(5000, (at) => name + at)}`);
    const ends = await Promise.all(names.map((name) => once(start(folder, name), "exit")));
    expect(ends.map(([code]) => code)).toEqual([0, 0, 0, 0]);
    const numbers = folder.read("all.csv").match(/\d+$/gm).map(Number);
    expect(numbers).toEqual(Array.from({ length: 20_000 }, (_, at) => at + 1));
  });

  test("that a killed run left is cleared", async () => {
    const folder = merging({}, { "all.csv": "id,name\n1,Ada\n" });
    const stalled = start(folder, "-");
    stalled.stdin.on("error", () => {}).write(`id,name\n${lines(200_000, (at) => `x${at},Lost`)}`);
    while (!fs.readdirSync(folder.root).some((name) => name.endsWith(".lock"))) await setTimeout(20);
    stalled.kill("SIGKILL");
    await once(stalled, "exit");
    expect(folder.merge("id,name\n2,Bo\n").status).toBe(0);
    expect(folder.read("all.csv")).toBe("id,name\n1,Ada\n2,Bo\n");
    expect(fs.readdirSync(folder.root).sort()).toEqual(["all.csv", "in.csv", "macro.json"]);
  });
});

describe("a key that is a date", () => {
  const input = "day,n\n2024-03-15,1\n2024-03-16,2\n";
  const macro = (result, dateFormat) => ({
    result,
    merge: { key: ["day"] },
    attributes: { day: { type: "date" } },
    output: { dateFormat },
  });

  test.each([
    ["csv", undefined, "yyyy-MM-dd"],
    ["csv", "dd/MM/yyyy", "dd.MM.yyyy"],
    ["jsonl", "dd/MM/yyyy", "MM/dd/yyyy"],
  ])("%s in the format %s does not take rows in the format %s", (extension, before, after) => {
    const result = `all.${extension}`;
    const first = merging(macro(result, before));
    expect(first.merge(input).status).toBe(0);
    const second = merging(macro(result, after), { [result]: first.read(result) });
    const { status, stderr } = second.merge(input);
    expect([status, stderr]).toEqual([
      3,
      expect.stringContaining('the key "day" that is not in the macro\'s dateFormat'),
    ]);
    expect(second.read(result)).toBe(first.read(result));
  });

  test.each([
    ["csv", undefined],
    ["csv", "iso"],
    ["csv", "d MMMM yy"],
    ["csv", "EEEE"],
    ["json", "epoch-millis"],
    ["xlsx", "yyyy-MM-dd"],
  ])("%s in the format %s finds its own rows", (extension, dateFormat) => {
    const folder = merging(macro(`all.${extension}`, dateFormat));
    for (let run = 0; run < 2; run++) expect(folder.merge(input, "-s", "stats.json")).toMatchObject({ status: 0 });
    expect(JSON.parse(folder.read("stats.json")).outputs[0].merged).toMatchObject({ added: 0, unchanged: 2 });
  });
});
