import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { folderWith, jsonLines } from "../support/command.js";
import { CONTROLS, macroWith, NEEDS_ID, PEOPLE } from "./support.js";

const run = (macro, args = [], { input = PEOPLE, env = {} } = {}) =>
  folderWith({ "m.json": macroWith(macro), "in.csv": input }).rediscover(["run", "m.json", "in.csv", ...args], { env });

describe("the summary", () => {
  test("has the counts, events, gates and files, and leaves standard output empty", () => {
    const gates = [{ metric: "rejected", max: "50%" }];
    expect(run({ ...NEEDS_ID, gates }, ["--out-dir", "out"])).toMatchObject({
      status: 0,
      stdout: "",
      stderr: [
        "Passed   4 records read: 3 kept, 1 rejected",
        "Events   1 no id",
        "Gates    passed  1 of 4 records (25%) rejected: within the 50% allowed.",
        "Wrote    out/result.csv (3 records)",
        "         out/rejects.csv (1 record)",
        "         out/stats.json\n",
      ].join("\n"),
    });
  });

  test("shows the first rejects when no file keeps them", () => {
    const { stderr } = run(NEEDS_ID, [], { input: `id,name\n1,a\n${",b\n".repeat(30)}` });
    expect(stderr.match(/in\.csv:\d+/g)).toEqual(["in.csv:3", "in.csv:4", "in.csv:5", "in.csv:6", "in.csv:7"]);
    expect(stderr).toContain("and 25 more: --rejects FILE keeps them all");
  });

  test("names the gate that failed, its lines and the result that was withheld", () => {
    const { status, stderr } = run({ ...NEEDS_ID, gates: [{ metric: "rejected", max: 0 }] }, ["-o", "out.csv", "-q"]);
    expect(status).toBe(1);
    expect(stderr).toMatch(/^Failed .*more than the 0 allowed.*First at in\.csv, line 4\..*Withheld out\.csv/s);
  });

  test("counts the formulas that were escaped", () => {
    expect(run({}, [], { input: "v\n=A1\n" }).stderr).toMatch(/1 value that a spreadsheet would run/);
  });

  test("is left out by --quiet unless a gate warns, and then by --log-level error", () => {
    const warns = { ...NEEDS_ID, gates: [{ metric: "rejected", max: 0, level: "warn" }] };
    expect(run(NEEDS_ID, ["-q"])).toMatchObject({ status: 0, stderr: "" });
    expect(run(warns, ["-q"])).toMatchObject({ status: 0, stderr: expect.stringMatching(/^Warned/) });
    expect(run(warns, ["--log-level", "error"])).toMatchObject({ status: 0, stderr: "" });
  });

  test.each(["text", "json"])("as %s passes on no control character and no sensitive value", (format) => {
    const reject = ["v", "password"].map((attribute) => ({ action: "reject-not-matching", attribute, pattern: "ok" }));
    const input = `v,password\nok,ok\n"\x1b[2J\x9b\u202e\n",hunter2\n`;
    const { stderr } = run({ reject }, ["--log-format", format, "--log-level", "debug"], { input });
    expect(stderr).toContain("[2J");
    expect(stderr).not.toMatch(CONTROLS);
    expect(stderr).not.toContain("hunter2");
  });
});

describe("JSON lines", () => {
  test("give each gate at its level, and then the verdict", () => {
    const gates = [
      { metric: "read", min: 1 },
      { metric: "rejected", max: 0 },
    ];
    const { status, stderr } = run({ ...NEEDS_ID, gates }, ["--log-format", "json", "-r", "r.csv"]);
    expect(status).toBe(1);
    expect(jsonLines(stderr)).toMatchObject([
      { level: 30, gate: { metric: "read" } },
      { level: 50, gate: { metric: "rejected" } },
      { level: 50, status: "failed", records: { read: 4, rejected: 1 }, events: { "no id": 1 } },
    ]);
  });

  test("give a macro's faults as data", () => {
    const { status, stderr } = run({ rejct: [] }, ["--log-format", "json"]);
    expect(status).toBe(2);
    expect(jsonLines(stderr)).toMatchObject([{ level: 60, exitCode: 2, faults: [{ file: "m.json", line: 3 }] }]);
  });
});

test("in GitHub Actions a failed gate is an annotation, and data is never a command", () => {
  const reject = [{ action: "reject-not-matching", attribute: "v", pattern: "ok" }];
  const options = { input: 'v\nok\n"##[error]x\n::error::y"\n', env: { GITHUB_ACTIONS: "true" } };
  const { stderr } = run({ reject, gates: [{ metric: "rejected", max: 0 }] }, [], options);
  expect(stderr.match(/^\s*::.*?,title/gm)).toEqual(["::error file=in.csv,line=3,title"]);
  expect(stderr).toContain("[error]x");
  expect(stderr).not.toContain("##[");
});

test("--set and --now reach the macro", () => {
  const macro = {
    config: { a: "", b: "" },
    transform: [{ action: "compute", into: "v", value: "{config.a}{config.b} {format(now(), 'yyyy-MM-dd HH')}" }],
  };
  const args = ["--set", "a=x=y", "--set", "b=z", "--now", "2020-02-03T06:00:00+02:00"];
  expect(run(macro, args, { input: "id\n1\n", env: { TZ: "Asia/Tokyo" } }).stdout).toBe("id,v\n1,x=yz 2020-02-03 04\n");
});

test.each([
  [["--threads", "0"], /whole number/],
  [["--now", "03/02/2020"], /ISO date/],
  [["--set", "a"], /name=value/],
  [["--to", "cvs"], /Did you mean "csv"/],
  [["--out-dir", ""], /path is empty/],
  [["--status-interval", "soon"], /seconds/],
  [["--rejcts", "r.csv"], /Did you mean --rejects/],
  [["-o", "in.csv"], /also the input/],
])("%j is refused with exit 2", (args, message) => {
  expect(run({}, args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test.each([
  [["missing.csv"], /missing\.csv/],
  [["-o", "in.csv/out.csv"], /Cannot write in\.csv\/out\.csv/],
])("%j ends in one line and exit 3", (args, message) => {
  const { status, stderr } = run({}, args);
  expect(status).toBe(3);
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringMatching(message)]);
});

describe("help", () => {
  test("--version is the package's", () => {
    const { version } = JSON.parse(fs.readFileSync("package.json", "utf8"));
    expect(folderWith().rediscover(["--version"])).toMatchObject({ status: 0, stdout: `${version}\n` });
  });

  test("every command has an example", () => {
    const { rediscover } = folderWith();
    const commands = rediscover(["--help"]).stdout.match(/(?<=^ {2})(?!help|rediscover)[a-z]+/gm);
    expect(commands).toEqual(expect.arrayContaining(["run", "check", "profile", "preview", "describe", "actions"]));
    for (const name of commands) {
      expect(rediscover([name, "--help"]).stdout).toMatch(new RegExp(`^Examples?:\\n.*rediscover ${name}\\b`, "m"));
    }
  });

  test("no command at all is an error, with the help on standard error", () => {
    expect(folderWith().rediscover([])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/^Usage/),
    });
  });
});
