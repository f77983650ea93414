import { describe, expect, test } from "vitest";
import { folderWith } from "../support/command.js";
import { CONTROLS, macroWith, NEEDS_ID, PEOPLE } from "./support.js";

function preview(macro, args = [], input = PEOPLE) {
  const folder = folderWith({ "m.json": macroWith(macro), "in.csv": input });
  return { ...folder.rediscover(["preview", "m.json", "in.csv", ...args]), folder };
}

const shout = { action: "compute", into: "loud", value: "{dataset.name.toUpperCase()}" };
const numbered = (count) => `id,name\n${Array.from({ length: count }, (_, at) => `${at + 1},n${at + 1}\n`).join("")}`;
const linesShown = (stdout) => stdout.match(/^ *\d+(?= )/gm)?.map(Number) ?? [];

describe("the tables", () => {
  test("show results, routes and rejects with their lines, and no file is written", () => {
    const output = { result: "out.csv", routes: [{ when: "dataset.team == 'blue'", path: "blue.csv" }] };
    const { status, stdout, folder } = preview({ ...NEEDS_ID, transform: [shout], output });
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Result\nline +id +name +team +loud\n[─ ]+\n +2 +1 +Ada +red +ADA\n +5 +4 +Di +red +DI\n/);
    expect(stdout).toMatch(/Route blue\.csv\n.*\n.*\n +3 +2 +Bob +blue +BOB\n/);
    expect(stdout).toMatch(/Rejects\n.*\n.*\n +4 +no id +.*empty.* Cy +red\n$/);
    expect([folder.exists("out.csv"), folder.exists("blue.csv")]).toEqual([false, false]);
  });

  test("stop early in a large file, and say how far they looked", () => {
    const { stdout } = preview({}, ["-n", "3"], numbered(100_000));
    expect(linesShown(stdout)).toEqual([2, 3, 4]);
    expect(stdout).toContain("Rejects: none in the 1,500 records looked at");
  });

  test("show the text of a malformed record", () => {
    expect(preview({}, [], "a,b\n1,2\n1,2,3\n").stdout).toMatch(/3 +malformed .* 1,2,3\n$/);
  });

  test("line up wide characters, and show outer spaces", () => {
    expect(preview({}, [], 'a,b\n漢字,1\n" x",2\n').stdout).toContain("   2  漢字  1\n   3  ␣x    2\n");
  });
});

describe("--query", () => {
  test.each([
    ["team = 'red'", [2, 5, 4]],
    ["loud = 'BOB'", [3]],
    ["name = 'Cy'", [4]],
    ["name = 'nobody'", []],
  ])("%s finds the lines %j", (query, lines) => {
    const transform = [shout, { action: "ignore", attributes: ["team"] }];
    expect(linesShown(preview({ ...NEEDS_ID, transform }, ["--query", query]).stdout)).toEqual(lines);
  });

  test("searches the whole file", () => {
    expect(linesShown(preview({}, ["--query", "name = 'n99999'"], numbered(100_000)).stdout)).toEqual([100_000]);
  });

  test("leaves a duplicate one, though it hides the first", () => {
    const reject = [{ action: "reject-duplicates", attributes: ["team"], event: "again" }];
    expect(preview({ reject }, ["--query", "name = 'Di'"]).stdout).toMatch(/^Result: none.*5 +again/s);
  });

  test("can choose columns", () => {
    expect(preview({}, ["--query", "SELECT upper(name) AS who FROM dataset WHERE id = 2"]).stdout).toMatch(
      /line +who\n.*\n +3 +BOB\n/,
    );
  });

  test("names a misspelt attribute", () => {
    expect(preview({}, ["--query", "nme = 'Cy'"])).toMatchObject({
      status: 2,
      stderr: '--query: There is no attribute "nme". Did you mean "name"?\n',
    });
  });
});

describe("--explain", () => {
  const explain = (macro, line, input) => preview(macro, ["--explain", `${line}`], input).stdout;

  test("shows what each action did", () => {
    const transform = [
      { action: "replace-values", attribute: "team", values: { red: "R" } },
      { ...shout, when: "dataset.id == 1" },
      { action: "sequence", into: "n" },
    ];
    expect(explain({ ...NEEDS_ID, transform }, 5)).toBe(`in.csv, line 5
    id    4
    name  Di
    team  red
reject 1: reject-empty  passed
transform 1: replace-values
    team  red → R
transform 2: compute  "when" does not hold
transform 3: sequence
    n     3
Kept, as 1 row of the result
    id    4
    name  Di
    team  R
    loud  (empty)
    n     3
`);
  });

  test("blames only the checks that failed, also where they share an event", () => {
    const reject = ["name", "id"].map((attribute) => ({ action: "reject-empty", attribute, event: "gap" }));
    expect(explain({ reject, transform: [{ ...shout, event: "gap" }] }, 4)).toMatch(
      /reject 1: reject-empty {2}passed\nreject 2: reject-empty {2}rejected: gap\nRejected: gap\n/,
    );
  });

  test("knows a repeat of a record from far earlier", () => {
    const reject = [{ action: "reject-duplicates", attributes: ["id"], event: "again" }];
    expect(explain({ reject }, 100_002, `${numbered(100_000)}1,late\n`)).toContain(
      "reject-duplicates  rejected: again",
    );
  });

  test("follows each row of an exploded record", () => {
    const macro = {
      attributes: { name: { multivalued: true } },
      transform: [{ action: "explode", attributes: ["name"] }, shout],
    };
    expect(explain(macro, 2, "name\na|b\n")).toMatch(
      /compute\n {2}row 1\n +loud +A\n {2}row 2\n +loud +B\nKept, as 2 rows/,
    );
  });

  test.each([
    [{ select: { skip: 1 } }, "Skipped by select.skip"],
    [{ select: { query: "id = 2" } }, "Filtered out by select.query"],
    [{ transform: [{ action: "filter", condition: "dataset.id == 2" }] }, "transform 1: filter  filtered out"],
    [{ attributes: { name: { type: "number" } } }, "Rejected: bad-type:name"],
    [{ source: { format: "csv" }, output: { routes: [{ when: "true", path: "all.csv" }] } }, "1 row of all.csv"],
  ])("with %j says: %s", (macro, words) => {
    expect(explain(macro, 2)).toContain(words);
  });

  test("explains a malformed record", () => {
    expect(explain({}, 3, "a,b\n1,2\n1,2,3\n")).toMatch(/Rejected: malformed\n.*\n +1,2,3\n$/);
  });

  test("names the nearest records to a line on which none starts", () => {
    const { status, stderr } = preview({}, ["--explain", "3"], 'a\n"x\ny"\nz\n');
    expect(status).toBe(2);
    expect(stderr).toContain("Try line 2 or 4.");
  });
});

test.each([
  [[]],
  [["--explain", "2"]],
  [["--explain", "3"]],
  [["--explain", "4"]],
  [["--query", "SELECT upper(ssn) AS s, v FROM dataset"]],
])("with %j, no sensitive value and no control character is shown", (args) => {
  const macro = {
    attributes: { ssn: { sensitivity: "SPII" } },
    reject: [{ action: "reject-not-matching", attribute: "ssn", pattern: "\\d+" }],
    transform: [{ action: "compute", into: "copy", value: "<{dataset.ssn}>" }],
  };
  const { status, stdout } = preview(macro, args, 'ssn,v\n777001,"\x1b[2J\x9b\u202e"\n777x02,\x07\n777003,1,2\n');
  expect(status).toBe(0);
  expect(stdout).not.toContain("777");
  expect(stdout).not.toMatch(CONTROLS);
});

test("a search looks at a whole batch before it has enough", () => {
  const rows = Array.from({ length: 1000 }, (_, row) => `${row === 499 ? "" : row},x\n`).join("");
  const macro = { version: 1, reject: [{ action: "reject-empty", attribute: "id", event: "no id" }] };
  const folder = folderWith({ "macro.json": macro, "in.csv": `id,name\n${rows}` });
  const { stdout } = folder.rediscover(["preview", "macro.json", "in.csv", "--query", "name = 'x'"]);
  expect(stdout).toMatch(/501.*no id/);
});
