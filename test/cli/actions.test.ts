import { expect, test } from "vitest";
import { ACTIONS } from "../../src/actions/index.js";
import { folderWith } from "../support/command.js";

test("lists every action", () => {
  const { status, stdout } = folderWith().rediscover(["actions"]);
  expect(status).toBe(0);
  for (const { name } of ACTIONS) expect(stdout).toContain(`\n  ${name} `);
});

test("shows one with its options and an example", () => {
  const { stdout } = folderWith().rediscover(["actions", "sequence"]);
  expect(stdout).toMatch(/into +\(required: text\)/);
  expect(stdout).toContain('"transform": [{ "action": "sequence", "into": "n", "start": 100 }]');
  expect(stdout).toContain("Bo,101");
});

test("suggests the action that was meant", () => {
  const { status, stdout, stderr } = folderWith().rediscover(["actions", "lokup"]);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain('Did you mean "lookup"?');
});
