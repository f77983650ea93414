import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { filesBelow, repositoryCopy, ROOT } from "./support/transcripts.js";

const EXAMPLES = fs
  .readdirSync(path.join(ROOT, "examples"))
  .filter((name) => fs.existsSync(path.join(ROOT, "examples", name, "expected")));

test.each(EXAMPLES)("the commands of examples/%s write the expected files", (name) => {
  const copy = repositoryCopy();
  copy.replay(copy.read(`examples/${name}/README.md`));
  expect(filesBelow(copy.at(`out/${name}`))).toMatchObject(filesBelow(copy.at(`examples/${name}/expected`)));
});

test("npm run example shows the result, the rejects and the statistics", () => {
  const copy = repositoryCopy();
  const shown = copy.replay("```console\n$ npm run example\n```");
  expect(shown).toContain(copy.read("examples/staff/expected/result.csv"));
  expect(shown).toContain(copy.read("examples/staff/expected/rejects.csv"));
  expect(shown).toContain("read: 6");
});
