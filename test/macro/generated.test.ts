import fs from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { generatedFiles } from "../../scripts/generated-files.js";
import { BUILT_IN } from "../../src/macro/definitions.js";
import { optionEntries } from "../../src/macro/reference.js";

const committed = (file) => fs.readFileSync(new URL(`../../${file}`, import.meta.url), "utf8");

test.each(generatedFiles())("%s is current", (file, content) => {
  expect(committed(file) === content, 'Run "npm run generate".').toBe(true);
});

test("the published schemas need nothing but a strict validator", () => {
  const ajv = new Ajv({ strictTypes: true });
  const validate = ajv.compile(JSON.parse(committed("schemas/macro.schema.json")));
  expect(validate({ version: 1, reject: [{ action: "reject-empty", attribute: "id" }] })).toBe(true);
  expect(validate({ version: 1, reject: [{ action: "reject-empty" }] })).toBe(false);
  expect(ajv.compile(JSON.parse(committed("schemas/statistics.schema.json")))({ version: 1 })).toBe(false);
});

test.each(BUILT_IN.actions)("$name has an example, and describes each option", ({ options, examples }) => {
  expect(examples).not.toEqual([]);
  expect(optionEntries(options).filter(({ description }) => description === "")).toEqual([]);
});
