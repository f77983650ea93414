// What docs/reliability.md says of a macro from a stranger.
import { expect, test } from "vitest";
import { replay } from "../support/command.js";

const INPUT = "id\n1\n";

test.each([
  { output: { result: ".profile" } },
  { output: { rejects: "hooks/pre-commit" } },
  { output: { stats: "build.sh" } },
  { output: { report: "index.js.gz" } },
  { output: { junit: "a.xml/../Makefile" } },
  { output: { routes: [{ when: "true", path: ".profile" }] } },
  { transform: [{ action: "collect", attributes: ["id"], path: ".profile" }] },
  { config: { name: ".profile" }, output: { result: "{config.name}" } },
])("it cannot write a file that is not data: %j", (macro) => {
  const { status, stderr, folder } = replay(macro, INPUT, { files: { ".profile": "mine" } });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^macro.json:\d+:\d+: A macro cannot write to/)]);
  expect(folder.read(".profile")).toBe("mine");
});

test("the command line can name any output", () => {
  expect(replay({}, INPUT, { args: ["-o", "result"] }).folder.read("result")).toBe(INPUT);
});

test("the data cannot choose where a histogram goes", () => {
  const { stats } = replay({ statistics: { histograms: "h" } }, "../../up,id\na,1\n");
  expect(stats.outputs.map(({ path }) => path)).toContain("h/_._.._up.csv");
});

test.each([
  { plugins: ["code.js"] },
  { transform: [{ action: "update", attribute: "id", value: "{process.env.HOME}" }] },
  { transform: [{ action: "update", attribute: "id", value: "{''.constructor.constructor('return 1')()}" }] },
  { output: { result: "{env.HOME}.csv" } },
])("it cannot load code or see the environment: %j", (macro) => {
  expect(replay(macro, INPUT).status).toBe(2);
});
