import { parse } from "csv-parse/sync";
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
      const macro = { source: { delimiter, skipLines: 0, skipFooter: false }, output };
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

const TAME = ["a", "B1", "7", "é", "日本", "two words", "x_y.z@w", "sixteen letters!"];
const ODD = ["=a", "+a(", "-1", "@a!", "a ", " a", "N/A", "a,b", "a;b", 'a"b', "a\nb"];
const tameTexts = fc.array(fc.constantFrom(...TAME), { maxLength: 3 }).map((pieces) => pieces.join(""));
const place = fc.record({ row: fc.nat(), column: fc.nat() });

/** Tables that are plain but for a few cells, so that most of their columns are copied together. */
const nearlyPlain = fc.record({
  rows: fc.array(fc.array(tameTexts, { minLength: 5, maxLength: 5 }), { minLength: 1, maxLength: 30 }),
  odd: fc.array(fc.tuple(place, fc.oneof(texts, fc.constantFrom(...ODD))), {
    maxLength: 2,
  }),
  dressed: fc.array(fc.tuple(place, fc.constantFrom("quoted", "before", "after")), { maxLength: 2 }),
  malformed: fc.boolean(),
  order: fc.constantFrom("abcde", "abcde", "abde", "baced"),
  source: fc.record({
    delimiter: fc.constantFrom(",", ",", ";", "\t"),
    quote: fc.constantFrom('"', '"', "'"),
    trim: fc.boolean(),
    emptyValues: fc.constantFrom([], [], [], ["N/A", "a"]),
  }),
  output: fc.record({ delimiter: fc.constantFrom(",", ";", " "), formulas: fc.constant("keep") }, { requiredKeys: [] }),
  format: fc.constantFrom("csv", "csv", "csv", "tsv", "jsonl"),
});

test("so are neighbours that are copied as one", () =>
  holds(
    fc.asyncProperty(nearlyPlain, async ({ rows: given, odd, dressed, malformed, order, source, output, format }) => {
      const { delimiter, quote, trim, emptyValues } = source;
      const rows = given.map((row, at) => [`r${at}`, ...row.slice(1)]);
      for (const [{ row, column }, text] of odd) rows[row % rows.length][1 + (column % 4)] = text;
      const quoted = (text) => quote + text.replaceAll(quote, quote + quote) + quote;
      const needsQuotes = (text) =>
        text.includes(delimiter) || text.startsWith(quote) || (trim ? /^\s|\s$|[\r\n]/ : /[\r\n]/).test(text);
      const fields = rows.map((row) => row.map((text) => (needsQuotes(text) ? quoted(text) : text)));
      for (const [{ row, column }, dress] of dressed) {
        const [y, x] = [row % rows.length, column % 5];
        if (dress === "quoted") fields[y][x] = quoted(rows[y][x]);
        else if (trim) fields[y][x] = dress === "before" ? ` ${fields[y][x]}` : `${fields[y][x]} `;
      }
      const lines = [[..."abcde"], ...fields, ...(malformed ? [[..."1234567"]] : [])];
      const select = { query: `SELECT ${[...order].join(", ")} FROM dataset` };
      const { folder } = await runBuilt(
        { source: { ...source, skipLines: 0, skipFooter: false }, ...(order !== "abcde" && { select }), output },
        lines.map((line) => `${line.join(delimiter)}\n`).join(""),
        { outputs: { result: `result.${format}`, rejects: "rejects.csv" } },
      );

      const columns = [...order].map((name) => ({ name, type: "string", list: false }));
      const layout = WRITERS[format].layout(columns, output);
      const cell = (text) => layout.cell(text === "" || emptyValues.includes(text) ? null : text);
      const line = (row) => [...order].map((name, at) => layout.before[at] + cell(row["abcde".indexOf(name)])).join("");
      expect(folder.read(`result.${format}`)).toBe(
        layout.head + rows.map((row) => line(row) + layout.afterRecord).join(""),
      );
      const rejects = parse(folder.read("rejects.csv"), { columns: true, delimiter: output.delimiter ?? "," });
      expect(rejects).toMatchObject(malformed ? [{ a: "", e: "", _raw: [..."1234567"].join(delimiter) }] : []);
    }),
    400,
  ));

test("a record with an escape is not taken for plain", async () => {
  const outputs = { result: "result.csv" };
  const { folder } = await runBuilt({ source: { escape: "\\" } }, "a,b\n1,2\n3\\,5,4\n", { outputs });
  expect(folder.read("result.csv")).toBe('a,b\n1,2\n"3,5",4\n');
});

test("a formula after a line break is defused, alone and in a list", async () => {
  const input = `${JSON.stringify({ a: ["\n=1+1", "x"], b: "\r\n=1+1" })}\n`.repeat(20);
  const { folder } = await runBuilt({ source: { format: "json" } }, input, { outputs: { result: "result.csv" } });
  expect(folder.read("result.csv")).toBe(`a,b\n${`"'\n=1+1|x","'\r\n=1+1"\n`.repeat(20)}`);
});

test("a letter as the delimiter quotes only the texts that hold it", async () => {
  const { folder } = await runBuilt({ output: { delimiter: "a" } }, "x,y\nb,car\n", { outputs: { result: "r.csv" } });
  expect(folder.read("r.csv")).toBe('xay\nba"car"\n');
});
