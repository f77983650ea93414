import { expect, test } from "vitest";
import { folderWith } from "../support/command.js";
import { CONTROLS, macroWith, PEOPLE } from "./support.js";

const profile = (files, ...args) => folderWith(files).rediscover(["profile", "in.csv", ...args]);

test("bars show how full each attribute is, its values and their shapes", () => {
  const { status, stdout } = profile({ "in.csv": PEOPLE });
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^in\.csv \(csv\): 4 records, 3 attributes\n\nid {2}string\n.*\n +\(filled\) +█{22}▌ +3 +75%\n/,
  );
  expect(stdout).toMatch(/ red +█{22}▌ +3 +75%\n +blue +█{7}▌ +1 +25%\n +Shapes:\n +AAA +█{22}▌ +3 +75%\n/);
});

test("--json gives the statistics, with as many values as --top says", () => {
  const { attributes } = JSON.parse(profile({ "in.csv": PEOPLE }, "--json", "--top", "1").stdout);
  expect(attributes.team).toMatchObject({
    distinct: 2,
    top: [{ value: "red", count: 3 }],
    masks: [{ value: "AAA", count: 3 }],
  });
});

test("a macro gives types and a selection, but its gates and outputs are left alone", () => {
  const macro = macroWith({
    attributes: { id: { type: "number" } },
    select: { query: "team = 'red'" },
    gates: [{ metric: "read", min: 100 }],
    output: { result: "out.csv", stats: "stats.json" },
  });
  const folder = folderWith({ "in.csv": PEOPLE, "m.json": macro });
  const { status, stdout } = folder.rediscover(["profile", "in.csv", "--macro", "m.json"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Not counted below: 1 not selected\..*id {2}number\n.*least 1 · mean 2\.5 · most 4/s);
  expect([folder.exists("out.csv"), folder.exists("stats.json")]).toEqual([false, false]);
});

test("malformed records are counted, and fail nothing", () => {
  expect(profile({ "in.csv": "a,b\n1,2\n1,2,3\n" })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("1 malformed"),
  });
});

test("--report writes a page that gives no verdict, and never over the input", () => {
  const folder = folderWith({ "in.csv": PEOPLE });
  expect(folder.rediscover(["profile", "in.csv", "--report", "p.html"])).toMatchObject({ status: 0, stdout: "" });
  expect(folder.read("p.html")).toContain("<title>Profile: in.csv</title>");
  expect(folder.read("p.html")).toContain("4 records with 3 attributes.");
  expect(folder.read("p.html")).not.toMatch(/Passed|Failed/);
  expect(folder.rediscover(["profile", "in.csv", "--report", "in.csv"]).status).toBe(2);
  expect(folder.read("in.csv")).toBe(PEOPLE);
});

test("it reads a pipe", () => {
  expect(folderWith().rediscover(["profile"], { stdin: PEOPLE }).stdout).toContain("4 records");
});

test.each([[[]], [["--json"]]])("with %j, no secret and no control character is shown", (args) => {
  const { stdout } = profile({ "in.csv": 'password,"v\x1b"\nhunter2,"\x1b[2J\x9b\u202e\n"\n' }, ...args);
  expect(stdout).toContain("[2J");
  expect(stdout).not.toContain("hunter2");
  expect(stdout).not.toMatch(CONTROLS);
});
