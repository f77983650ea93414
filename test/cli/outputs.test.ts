import fs from "node:fs";
import { gunzipSync } from "node:zlib";
import { Ajv } from "ajv";
import ExcelJS from "exceljs";
import sax from "sax";
import { describe, expect, test } from "vitest";
import schema from "../../schemas/statistics.schema.json" with { type: "json" };
import { folderWith, jsonLines, replay } from "../support/command.js";
import { filesBelow } from "../support/transcripts.js";
import { macroWith, NEEDS_ID, PEOPLE } from "./support.js";

const bytesOf = (folder, name) => fs.readFileSync(folder.at(name));

async function rowsOfWorkbook(file) {
  const [sheet] = (await new ExcelJS.Workbook().xlsx.readFile(file)).worksheets;
  return sheet.getSheetValues().flatMap((row) => [row.slice(1)]);
}

describe("records", () => {
  test("go to the first route that they meet, each file in its own format", () => {
    const routes = [
      { when: "dataset.name == 'Ada'", path: "ada.jsonl.gz" },
      { when: { sql: "team = 'red'" }, path: "red.tsv" },
      { when: "false", path: "nobody.csv" },
    ];
    const { stdout, stats, folder } = replay({ ...NEEDS_ID, output: { routes } }, PEOPLE);
    expect(jsonLines(gunzipSync(bytesOf(folder, "ada.jsonl.gz")).toString())).toMatchObject([{ name: "Ada" }]);
    expect([folder.read("red.tsv"), folder.read("nobody.csv"), stdout]).toEqual([
      "id\tname\tteam\n4\tDi\tred\n",
      "id,name,team\n",
      "id,name,team\n2,Bob,blue\n",
    ]);
    expect(stats.records).toMatchObject({ kept: 3, written: 3 });
  });

  test("are real numbers, dates and text in workbooks", async () => {
    const attributes = { pay: { type: "number" }, born: { type: "date", format: "dd/MM/yyyy" } };
    const input = "id,pay,born\n007,1.5,02/01/1990\n=A1,2,03/01/1990\n008,x,\n";
    const { folder } = replay({ attributes }, input, { args: ["-o", "out.xlsx", "-r", "rejects.xlsx"] });
    expect(await rowsOfWorkbook(folder.at("out.xlsx"))).toEqual([
      ["id", "pay", "born"],
      ["007", 1.5, new Date("1990-01-02")],
      ["=A1", 2, new Date("1990-01-03")],
    ]);
    const [, reject] = await rowsOfWorkbook(folder.at("rejects.xlsx"));
    expect(reject).toEqual(["in.csv", 4, 3, "bad-type:pay", expect.stringContaining('"x"'), "008", "x"]);
  });

  test("that are too long for a cell end the run, which names the record", () => {
    const { status, stderr, folder } = replay({}, `v\na\n${"x".repeat(32_768)}\n`, { args: ["-o", "out.xlsx"] });
    expect([status, folder.exists("out.xlsx")]).toEqual([3, false]);
    expect(stderr).toMatch(/record 2\b/i);
  });

  test.each([
    [{ encoding: "windows-1252" }, "76 0a 80 0a"],
    [{ encoding: "utf-16le", bom: true, lineEnd: "crlf", header: false }, "ff fe ac 20 0d 00 0a 00"],
    [{ bom: true }, "ef bb bf 76 0a e2 82 ac 0a"],
  ])("are written with %j", (output, hex) => {
    const { folder } = replay({ output }, "v\n€\n", { args: ["-o", "out.csv.gz"] });
    expect(gunzipSync(bytesOf(folder, "out.csv.gz")).toString("hex")).toBe(hex.replaceAll(" ", ""));
  });
});

test("rejects and histograms are UTF-8 with a header whatever the result is, and _record counts in each file", () => {
  const settings = { output: { encoding: "latin1", header: false }, statistics: { histograms: "h" } };
  const input = "id,name\n1,a\n,Łódź\n";
  const folder = folderWith({ "m.json": macroWith({ ...NEEDS_ID, ...settings }), "a.csv": input, "b.csv": input });
  folder.rediscover(["run", "m.json", "a.csv", "b.csv", "-r", "r.csv"]);
  expect(folder.read("r.csv")).toMatch(/^_file,_line,_record,.*\na\.csv,3,2,.*,Łódź,\nb\.csv,3,2,.*,Łódź,\n$/);
  expect(folder.read("h/name.csv")).toBe("value,count\na,2\nŁódź,2\n");
});

describe("statistics", () => {
  test("hold ranges, lengths, shapes, the result's attributes and each action's counts, as their schema says", () => {
    const { stats } = replay(
      {
        ...NEEDS_ID,
        attributes: { id: { type: "number" } },
        transform: [{ action: "replace-values", attribute: "team", values: { blue: "red" } }],
        statistics: { top: 1, masks: true, result: true },
      },
      PEOPLE,
    );
    expect(stats).toMatchObject({
      files: [{ name: "in.csv", format: "csv", records: 4 }],
      actions: [{ counts: { records: 4, rejected: 1 } }, { counts: { records: 3 } }],
      attributes: {
        id: { type: "number", empty: 1, min: 1, max: 4, mean: expect.closeTo(7 / 3) },
        name: { length: { min: 2, max: 3 }, masks: [{ value: "AA", count: 2 }] },
        team: { distinct: 2, exact: true, top: [{ value: "red", count: 3 }] },
      },
      resultAttributes: { team: { distinct: 1 } },
    });
    const isValid = new Ajv({ strict: false }).compile(schema);
    expect(isValid(stats) || isValid.errors).toBe(true);
  });

  test("have complete histograms past exactUpTo, in files that stay in their folder", () => {
    const rows = Array.from({ length: 30_000 }, (_, at) => `${at % 29_999},x,y\n`).join("");
    const { folder } = replay({ statistics: { exactUpTo: 10, histograms: "h" } }, `id,../up,ID \n${rows}`);
    const lines = folder.read("h/id.csv").trimEnd().split("\n");
    expect([lines.length, ...lines.slice(0, 3)]).toEqual([30_000, "value,count", "0,2", "1,1"]);
    expect(fs.readdirSync(folder.at("h"))).toHaveLength(3);
  });
});

test("JUnit is well formed whatever the data holds, and only a failed gate is a failure", () => {
  const reject = [{ action: "reject-not-matching", attribute: "v", pattern: "ok", description: "<v> & co" }];
  const gates = [
    { metric: "rejected", max: 0 },
    { metric: "read", max: 1, level: "warn" },
  ];
  const { folder } = replay({ reject, gates }, "v\nok\n]]></testcase>\x01\n", { args: ["--junit", "j.xml"] });
  const tags = [];
  const parser = sax.parser(true);
  parser.onopentag = ({ name, attributes }) => tags.push(name === "testcase" ? attributes.name : name);
  parser.write(folder.read("j.xml")).close();
  expect(tags.filter((tag) => !/^(testsuite|system-out)/.test(tag))).toEqual([
    "rejected",
    "failure",
    "read",
    "<v> & co",
  ]);
});

test("a sensitive value, and what is derived from it, is in no output but the result and the routes", () => {
  const macro = {
    attributes: { ssn: { sensitivity: "SPII" }, pay: { type: "number", sensitivity: "PII" } },
    reject: [
      { action: "reject-not-matching", attribute: "ssn", pattern: "QQ\\d" },
      { action: "reject-duplicates", attributes: ["api_token"] },
    ],
    transform: [{ action: "compute", into: "tag", value: "{dataset.id}-{dataset.ssn}" }],
    gates: [{ metric: "duplicates", attributes: ["api_token"], max: 0, level: "warn" }],
    statistics: { result: true, histograms: "h" },
    output: { routes: [{ when: "dataset.id == '6'", path: "route.csv" }], report: "r.html", junit: "j.xml" },
  };
  const rows = ["1,QQ1,QQa,987654", "2,QQbad,QQb,1", "3,QQ3,QQa,1", "4,QQ4,QQd,QQ", "5,QQ5,QQe,1,2", "6,QQ6,QQf,1"];
  const { stdout, stderr, rejects, folder } = replay(macro, `id,ssn,api_token,pay\n${rows.join("\n")}\n`, {
    args: ["--log-level", "debug"],
    env: { GITHUB_ACTIONS: "true" },
  });
  const outputs = { ...filesBelow(folder.root), stdout, stderr };
  const holders = Object.keys(outputs).filter((name) => /QQ(?!\\)|987,?654/.test(outputs[name]));
  expect(holders.sort()).toEqual(["in.csv", "route.csv", "stdout"]);
  expect(rejects.map(({ _line }) => _line)).toEqual([3, 4, 5, 6]);
});
