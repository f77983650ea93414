// The product from outside, through the built command.
//
// A case has a `macro`, and `input` (saved as in.csv) or `files` (the first is the input). It may add `args` to the
// usual command or give its own `command`, and may have `stdin` and `env`. It expects `exit` (0 unless given) and any
// of `stdout`, `stderr`, `records` (the result as JSON), `rejects` (a line and its events each), `stats` (a part of
// them) and `after` (what files hold, or null for no file). A text may be expected by a pattern.
import { describe, expect, test } from "vitest";
import { folderWith, jsonLines, NOW } from "../support/command.js";
import actions from "./actions.js";
import core from "./core.js";
import expressions from "./expressions.js";
import outputs from "./outputs.js";
import sources from "./sources.js";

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

describe.each(Object.entries({ core, sources, actions, expressions, outputs }))("%s", (_, cases) => {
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
