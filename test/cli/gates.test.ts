import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { folderWith, NOW, replay } from "../support/command.js";
import { macroWith, NEEDS_ID, PEOPLE } from "./support.js";

const NONE_REJECTED = { ...NEEDS_ID, gates: [{ metric: "rejected", max: 0 }] };

test("each metric measures the selected records, before any check", () => {
  const gates = [
    { metric: "read", min: 5 },
    { metric: "kept", min: "75%" },
    { metric: "rejected", max: "24.9%" },
    { metric: "event", event: "no id", max: 1 },
    { metric: "filled", attribute: "id", min: "100%", level: "warn" },
    { metric: "invalid", attribute: "name", pattern: ".{3}", max: 1 },
    { metric: "duplicates", attributes: ["team"], max: 2 },
  ];
  const { status, stats } = replay({ ...NEEDS_ID, select: { query: "team <> 'x'" }, gates }, `${PEOPLE},Z,x\n`);
  expect(status).toBe(1);
  expect(stats.gates.map(({ status, value, lines }) => [status, value, lines.map(({ line }) => line)])).toEqual([
    ["passed", 5, []],
    ["passed", 3, []],
    ["failed", 1, [4]],
    ["passed", 1, [4]],
    ["warned", 3, [4]],
    ["failed", 2, [4, 5]],
    ["passed", 2, [4, 5]],
  ]);
});

test.each([
  ["no di", 2, /raises the event "no di"\. Did you mean "no id"\?/],
  ["malformed", 0, /^Passed/],
  ["bad-type:grade", 0, /^Passed/],
])("a gate on the event %s, which must be one that can happen, exits with %i", (event, status, message) => {
  const attributes = { grade: { type: "number", optional: true } };
  const outcome = replay({ ...NEEDS_ID, attributes, gates: [{ metric: "event", event, max: 0 }] }, PEOPLE);
  expect(outcome).toMatchObject({ status, stderr: expect.stringMatching(message) });
});

test("figures are exact where the statistics are estimates", () => {
  const input = `id\n${Array.from({ length: 5000 }, (_, at) => `${at % 4993}\n`).join("")}`;
  const gates = [{ metric: "duplicates", attributes: ["id"], max: 7 }];
  const { stats } = replay({ gates, statistics: { exactUpTo: 100 } }, input);
  expect(stats).toMatchObject({ status: "passed", gates: [{ value: 7 }], attributes: { id: { exact: false } } });
});

test("age is in hours since the file changed, and a pipe has none", () => {
  const folder = folderWith({ "m.json": macroWith({ gates: [{ metric: "age", max: 24 }] }), "in.csv": PEOPLE });
  const aged = (hours) => {
    const time = new Date(Date.parse(NOW) - hours * 3_600_000);
    fs.utimesSync(folder.at("in.csv"), time, time);
    return folder.rediscover(["run", "m.json", "in.csv", "--now", NOW]).status;
  };
  expect([aged(24), aged(25), folder.rediscover(["run", "m.json"], { stdin: PEOPLE }).status]).toEqual([0, 1, 1]);
});

describe("a baseline that is also the statistics", () => {
  const gates = [
    { metric: "read", maxChange: "25%" },
    { metric: "attributes", max: 0 },
  ];
  const job = () => {
    const folder = folderWith({ "m.json": macroWith({ gates }) });
    const args = ["run", "m.json", "-o", "out.csv", "-s", "s.json", "--baseline", "s.json"];
    return { ...folder, night: (stdin) => folder.rediscover(args, { stdin }) };
  };

  test("fails a bad file every night, until a good one comes", () => {
    const { night, read } = job();
    const [short, renamed] = ["id,name,team\n1,a,b\n", PEOPLE.replace("team", "crew")];
    const verdicts = [PEOPLE, short, short, renamed].map((input) => night(input).stderr.split(" ")[0]);
    expect(verdicts).toEqual(["Warned", "Failed", "Failed", "Failed"]);
    expect(read("out.csv")).toBe(PEOPLE);
    expect(night(`${PEOPLE}5,Ed,red\n`).stderr).toMatch(/^Passed.*up 25% from 4/s);
  });

  test.each(["{", '{ "version": 1 }'])("ends the run and changes no file if it holds %s", (text) => {
    const { night, read, write, exists } = job();
    write("s.json", text);
    expect(night(PEOPLE)).toMatchObject({ status: 3, stderr: expect.stringContaining("s.json") });
    expect([read("s.json"), exists("out.csv")]).toEqual([text, false]);
  });
});

describe("a failed run", () => {
  const routes = [{ when: "dataset.team == 'blue'", path: "blue.csv" }];
  const earlier = { files: { "out.csv": "old", "blue.csv": "old" }, args: ["-o", "out.csv", "--report", "r.html"] };

  test("leaves the result and the routes, and its report says so", () => {
    const { status, rejects, folder } = replay({ ...NONE_REJECTED, output: { routes } }, PEOPLE, earlier);
    expect([status, rejects.length, folder.read("out.csv"), folder.read("blue.csv")]).toEqual([1, 1, "old", "old"]);
    expect(folder.read("r.html")).toContain("The result was not written");
  });

  test("writes them with onFailure, and its report says so", () => {
    const { status, folder } = replay({ ...NONE_REJECTED, output: { routes, onFailure: "write" } }, PEOPLE, earlier);
    expect([status, folder.read("blue.csv")]).toEqual([1, "id,name,team\n2,Bob,blue\n"]);
    expect(folder.read("r.html")).toMatch(/The result was written all the same.*<td>out\.csv<td>result<td>2/s);
  });

  test("does not call withheld what has gone down the pipe, or leave it unfinished", () => {
    const { rediscover } = folderWith({ "m.json": macroWith({}) });
    const { status, stdout, stderr } = rediscover(["run", "m.json", "--to", "json"], { stdin: "a,b\n1,2\n1,2,3\n" });
    expect([status, JSON.parse(stdout)]).toEqual([1, [{ a: "1", b: "2" }]]);
    expect(stderr).toMatch(/Wrote +standard output \(1 record\)\n$/);
  });

  test("sends not even a header if no record was kept", () => {
    expect(replay(NEEDS_ID, "id,name\n,a\n")).toMatchObject({ status: 1, stdout: "" });
  });
});
