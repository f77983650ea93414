// The product from outside, through the built command.
//
// Given:    `macro`; `input`, which becomes in.csv, and `files`, of which the first is read if there is no `input`;
//           `args` to add to a `run`, or a whole `command`; `stdin`; `env`.
// Expected: `exit`, by default 0; `stdout` and `stderr`, as a text or a pattern; the result's `records`; `rejects` as
//           [line, ...events]; some of the `stats`; and `after`, the content of files, with null for none.
import { describe, expect, test } from "vitest";
import { folderWith, jsonLines, NOW } from "../support/command.js";
import delimited from "./delimited.js";
import formats from "./formats.js";
import jobs from "./jobs.js";

const STACK_FRAME = /^\s+at .*:\d+:\d+\)?$/m;

const expectText = (actual, expected) =>
  expected instanceof RegExp ? expect(actual).toMatch(expected) : expect(actual).toBe(expected);

function play({ macro, input, files, command, args = [], records, stdin, env }) {
  const inputs = { ...(input !== undefined && { "in.csv": input }), ...files };
  const folder = folderWith({ ...inputs, "macro.json": typeof macro === "string" ? macro : { version: 1, ...macro } });
  const usual = [
    ...["run", "macro.json", ...Object.keys(inputs).slice(0, 1)],
    ...["--rejects", "rejects.jsonl", "--stats", "stats.json", "--now", NOW],
    ...(records ? ["--to", "jsonl"] : []),
  ];
  return { folder, ...folder.rediscover(command ?? [...usual, ...args], { stdin, env }) };
}

describe.each(Object.entries({ delimited, formats, jobs }))("%s", (_, cases) => {
  test.each(cases.map((expected) => [expected.name, expected]))("%s", (_, expected) => {
    const { folder, status, stdout, stderr } = play(expected);
    expect(status, stderr).toBe(expected.exit ?? 0);
    expect(stderr).not.toMatch(STACK_FRAME);
    if (expected.stdout !== undefined) expectText(stdout, expected.stdout);
    if (expected.stderr !== undefined) expectText(stderr, expected.stderr);
    if (expected.records) expect(jsonLines(stdout)).toEqual(expected.records);
    if (expected.rejects) {
      const rejects = jsonLines(folder.read("rejects.jsonl"));
      expect(rejects.map(({ _line, _events }) => [_line, ..._events])).toEqual(expected.rejects);
    }
    if (expected.stats) expect(JSON.parse(folder.read("stats.json"))).toMatchObject(expected.stats);
    for (const [name, content] of Object.entries(expected.after ?? {})) {
      if (content === null) expect(folder.exists(name), name).toBe(false);
      else expectText(folder.read(name), content);
    }
  });
});
