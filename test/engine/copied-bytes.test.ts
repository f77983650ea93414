import fc from "fast-check";
import { expect, test } from "vitest";
import { csv } from "../../src/writers/csv.js";
import { json } from "../../src/writers/json.js";
import { jsonl } from "../../src/writers/jsonl.js";
import { tsv } from "../../src/writers/tsv.js";
import { holds } from "../support/property.js";
import { runBuilt } from "./built.js";

const WRITERS = { csv, tsv, json, jsonl };
const PIECES = [...`ab1 ,;|\t\f\n\r"'\\=+-@(!§é日😀\u001f\u007f\u2028\u00a0`, "plain text"];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(""));

const cases = fc.record({
  pool: fc.array(texts, { minLength: 1, maxLength: 80, size: "max" }),
  width: fc.integer({ min: 1, max: 3 }),
  repeats: fc.constantFrom(1, 20),
  delimiter: fc.constantFrom(",", ";", "\t", "|"),
  quotesAll: fc.boolean(),
  format: fc.constantFrom("csv", "csv", "tsv", "json", "jsonl"),
  output: fc.record(
    {
      delimiter: fc.constantFrom(",", ";", "||", "§", " "),
      formulas: fc.constant("keep"),
      lineEnd: fc.constant("\r\n"),
    },
    { requiredKeys: [] },
  ),
});

test("bytes that are copied to the output are what the writer makes of their values", () =>
  holds(
    fc.asyncProperty(cases, async ({ pool, width, repeats, delimiter, quotesAll, format, output }) => {
      const names = ["a", "b", "c"].slice(0, width);
      const distinct = pool.map((_, at) => names.map((_, column) => pool[(at + column) % pool.length]));
      const rows = Array(repeats)
        .fill(distinct.filter((row) => row.some((text) => text.trim())))
        .flat();
      const isBare = (text) => !quotesAll && !text.includes(delimiter) && !/^["\s]|\s$|[\r\n]/.test(text);
      const field = (text) => (isBare(text) ? text : `"${text.replaceAll('"', '""')}"`);
      const input = [names, ...rows].map((row) => `${row.map(field).join(delimiter)}\n`).join("");
      const result = `result.${format}`;
      const macro = { source: { delimiter, skipLines: 0 }, output };
      const { folder, statistics } = await runBuilt(macro, input, { outputs: { result }, batchBytes: 2000 });

      const layout = WRITERS[format].layout(
        names.map((name) => ({ name, type: "string", list: false })),
        output,
      );
      const line = (row) =>
        row.map((text, at) => layout.before[at] + layout.cell(text || null)).join("") + layout.afterRecord;
      expect(folder.read(result)).toBe(layout.head + rows.map(line).join(layout.between) + layout.tail);
      expect(statistics.escapedFormulas).toBe(rows.flat().filter((text) => layout.defuses?.(text)).length);
    }),
    150,
  ));
