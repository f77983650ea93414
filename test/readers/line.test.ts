import fc from "fast-check";
import { expect, test } from "vitest";
import { line } from "../../src/readers/line.js";
import { holds } from "../support/property.js";
import { readWith } from "../support/reader.js";

test("a line is kept as it is, without a form feed that opens it", async () => {
  expect(await readWith(line, ' a, "b" \n\n  \n\fc')).toMatchObject({
    records: [{ line: ' a, "b" ' }, { line: "c" }],
    lines: [1, 4],
    blank: 2,
  });
});

test("lines join the record before, up to its last text", async () => {
  expect(await readWith(line, "banner\n1 boom\r\n  in step\n\ncause\n\n2 ok", { recordStart: "^\\d" })).toMatchObject({
    records: [{ line: "banner" }, { line: "1 boom\n  in step\n\ncause" }, { line: "2 ok" }],
    lines: [1, 2, 7],
    blank: 1,
  });
});

test("named groups become attributes, and other records are malformed", async () => {
  const { records, faults } = await readWith(line, "1 é\n2\n3 x y", { pattern: "(?<n>\\d)(?: (?<word>\\S+))?" });
  expect(records).toEqual([
    { line: "1 é", n: "1", word: "é" },
    { line: "2", n: "2" },
  ]);
  expect(faults).toMatchObject([{ line: 3, event: "malformed", raw: "3 x y" }]);
});

test.each([
  ["(?<text>\\d.*)", "1 boom\n  in step"],
  ["^(?<text>\\d)", "1"],
])("%s reads a record of several lines", async (pattern, text) => {
  expect((await readWith(line, "1 boom\n  in step", { recordStart: "^\\d", pattern })).records[0].text).toBe(text);
});

test("a group cannot be named line", async () => {
  await expect(readWith(line, "1", { pattern: "(?<line>.)" })).rejects.toThrow(/another name/);
});

test("any bytes give the same records at any batch size", async () => {
  const pieces = fc.array(fc.constantFrom("1", "a", " ", "\n", "\r", "\f", "\xc3", "\xa9", "\xff"), { maxLength: 40 });
  const settings = fc.record(
    { skipEmpty: fc.boolean(), recordStart: fc.constant("^1"), pattern: fc.constant("(?<n>1+).*") },
    { requiredKeys: [] },
  );
  await holds(
    fc.asyncProperty(pieces, settings, fc.integer({ min: 1, max: 9 }), async (parts, given, batchBytes) => {
      const bytes = Buffer.from(parts.join(""), "latin1");
      expect(await readWith(line, bytes, given, { batchBytes })).toEqual(await readWith(line, bytes, given));
    }),
    200,
  );
});

test("records and groups are what the pattern makes of the joined lines", async () => {
  const pieces = fc.array(fc.constantFrom("1", "a", "é", "😀", " ", "\n1", "\r\n", "\r", "\n\f"), { maxLength: 40 });
  const settings = { recordStart: "^1", pattern: "(?<head>.)(?<word>\\S*)(?<rest>.*)" };
  await holds(
    fc.asyncProperty(pieces, fc.integer({ min: 1, max: 60 }), async (parts, batchBytes) => {
      const text = `1${parts.join("")}`;
      const joined = text.replace(/(\r\n?|\n)\f*/g, "\n").split(/\n(?=1)/);
      const records = joined.map((record) => {
        const whole = record.replace(/(\n *)+$/, "");
        const cells = { line: whole, .../(?<head>.)(?<word>\S*)(?<rest>.*)/su.exec(whole).groups };
        return Object.fromEntries(Object.entries(cells).filter(([, value]) => value !== ""));
      });
      expect((await readWith(line, text, settings, { batchBytes })).records).toEqual(records);
    }),
  );
});
