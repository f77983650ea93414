import { describe, expect, test } from "vitest";
import { ACTIONS } from "../../src/actions/index.js";
import { runMacro } from "../support/actions.js";

describe.each(ACTIONS)("$name", ({ name, group, examples }) => {
  const stages = group === "checks" ? ["reject", "transform"] : ["transform"];
  for (const stage of stages) {
    test.each(examples)(`$title, in ${stage}`, async ({ macro, settings, input, result }) => {
      const { lines } = await runMacro({ ...macro, [stage]: [{ action: name, ...settings }] }, input);
      expect(lines).toEqual(result);
    });
  }
});
