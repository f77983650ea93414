import fc from "fast-check";
import { test, expect } from "vitest";
import { READERS } from "../../src/readers/index.js";
import { holds } from "../support/property.js";
import { readWith } from "../support/reader.js";
import { written } from "./support.js";

const NAMES = ["a", "b c", 'd,"e'];
const pieces = fc.constantFrom(..."aé🙂1 \t\f\r\n\x01\u00a0\u2028\"'\\,;|=-(#<&", "\r\n", "_x000D_", "sep=");
const text = fc.string({ unit: pieces, minLength: 1, maxLength: 5 });
/** A row with nothing in it is no record to a reader. */
const tables = fc.integer({ min: 1, max: NAMES.length }).chain((width) =>
  fc.array(
    fc
      .array(fc.option(text), { minLength: width, maxLength: width })
      .filter((row) => row.some((value) => value?.trim())),
    { minLength: 1, maxLength: 30, size: "max" },
  ),
);

test.each([
  ["out.csv", "csv", { delimiter: "," }],
  ["out.csv", "csv", { delimiter: "||", lineEnd: "crlf" }],
  ["out.csv", "csv", { delimiter: ";", encoding: "utf-16" }],
  ["out.tsv", "csv", { delimiter: "\t" }],
])("what is written to %s is read back by %s, with %j", async (name, format, settings) => {
  const reader = READERS.find((candidate) => candidate.format === format);
  await holds(
    fc.asyncProperty(tables, async (rows) => {
      const names = NAMES.slice(0, rows[0].length);
      const bytes = await written(name, names, rows, { ...settings, formulas: "keep" });
      const { records, faults } = await readWith(reader, bytes, { delimiter: settings.delimiter }, { name });
      expect(faults).toEqual([]);
      expect(records.map((record) => names.map((column) => record[column] ?? null))).toEqual(rows);
    }),
    30,
  );
});
