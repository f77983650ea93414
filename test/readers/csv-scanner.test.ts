import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { csv } from "../../src/readers/csv/index.js";
import { InputError } from "../../src/values/errors.js";
import { plainCsv } from "../support/plain-csv.js";
import { holds } from "../support/property.js";
import { readWith } from "../support/reader.js";

const cellsOf = ({ records, columns }) => records.map((record) => columns.map((name) => record[name] ?? ""));
const textOf = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((parts) => parts.join(""));

const DIALECTS = [
  { delimiter: "," },
  { delimiter: "\t" },
  { delimiter: " " },
  { delimiter: "||" },
  { delimiter: "¦", quote: "þ" },
  { delimiter: ",", quote: false },
  { delimiter: ";", comment: "#!" },
  { delimiter: ",", escape: "\\" },
  { delimiter: ",", rowDelimiter: "~" },
  { delimiter: "|", rowDelimiter: "|~", escape: "\\" },
];

test.each(DIALECTS)("the scanner agrees with the plain rules at every batch size for %j", async (dialect) => {
  const { delimiter, quote = '"', escape, comment, rowDelimiter = "\n" } = dialect;
  const marks = [delimiter, delimiter, delimiter, quote, quote, escape, comment, rowDelimiter].filter(Boolean);
  const body = textOf([...marks, "\n", "\r", "\r\n", " ", "\t", "\f", "a", "bcdef", "é", "😀", "|", "#"], 30);
  const options = fc.record({ trim: fc.boolean(), ragged: fc.constantFrom("reject", "pad") });
  await holds(
    fc.asyncProperty(body, fc.integer({ min: 1, max: 3 }), options, async (text, width, more) => {
      const settings = { ...dialect, ...more, skipLines: 0, header: true };
      const file = ["x", "y", "z"].slice(0, width).join(delimiter) + rowDelimiter + text;
      const plain = plainCsv(file, width, settings);
      for (const batchBytes of [1, 2, 3, 5, 8, 13, 1000]) {
        const read = await readWith(csv, file, settings, { batchBytes });
        const faults = read.faults.map(({ line, raw }) => [line, raw]);
        expect({
          records: [read.columns, ...cellsOf(read)],
          lines: [1, ...read.lines],
          faults,
          blank: read.blank,
        }).toEqual(plain);
      }
    }),
    60,
  );
});

test("the scanner agrees with csv-parse on RFC 4180", async () => {
  const field = fc
    .tuple(textOf(["a", "é", " ", ",", '"', "\r\n", "\n", "words"], 5), fc.boolean())
    .map(([text, isQuoted]) => (isQuoted || /[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text));
  const rows = fc.array(fc.tuple(field, field, field), { maxLength: 8 });
  await holds(
    fc.asyncProperty(rows, fc.boolean(), fc.integer({ min: 1, max: 60 }), async (table, isEnded, batchBytes) => {
      const text = ["x,y,z", ...table.map((row) => row.join(","))].join("\r\n") + (isEnded ? "\r\n" : "");
      const read = await readWith(csv, text, { trim: false }, { batchBytes, expected: ["x", "y"] });
      expect([read.columns, ...cellsOf(read)]).toEqual(parse(text).filter((row) => row.some(Boolean)));
    }),
    200,
  );
});

test("any bytes give records or an InputError, and the same at any batch size", async () => {
  const pieces = [",", ";", "\t", '"', "\n", "\n", "\r", " ", "id", "name", "1", "2,5", "sep=;", "\0", "\xe9", "\x1a"];
  const settings = fc.record(
    {
      header: fc.boolean(),
      skipLines: fc.nat(2),
      skipEndLines: fc.nat(2),
      rowDelimiter: fc.constantFrom("1", "\r\n", " \n"),
      encoding: fc.constantFrom("latin1", "utf16le", "shift_jis", "IBM037"),
    },
    { requiredKeys: [] },
  );
  await holds(
    fc.asyncProperty(textOf(pieces, 40), settings, fc.subarray(["id", "name"]), async (text, given, expected) => {
      const outcome = (batchBytes) =>
        readWith(csv, Buffer.from(text, "latin1"), given, { batchBytes, expected }).catch((error) => {
          if (error instanceof InputError) return error.message;
          throw error;
        });
      expect(await outcome(3)).toEqual(await outcome(1000));
    }),
    500,
  );
});

test("a file longer than its opening is the same in small batches, with lines to skip", async () => {
  const rows = Array.from({ length: 4000 }, (_, at) => `${at},"two\r\nlines of é",${at % 9 ? "x" : '"open'}\r\n`);
  const text = `junk\r\nid,note,mark\r\n${rows.join("")}total\r\n\r\n`;
  const settings = { skipLines: 1, skipEndLines: 1 };
  const whole = await readWith(csv, text, settings, { batchBytes: 1 << 20 });
  expect(whole.records.at(-2)).toEqual({ id: "3998", note: "two\r\nlines of é", mark: "x" });
  expect(whole.lines.at(-1)).toBe(8001);
  for (const batchBytes of [50, 5000]) expect(await readWith(csv, text, settings, { batchBytes })).toEqual(whole);
});

test("a damaged table keeps every line accounted for, at any batch size", async () => {
  const sound = `id,note,pay\r\n${'7,"a ""long"" note, with é",1200.50\r\n8,plain text that fills a word or two,\r\n'.repeat(6)}`;
  const edit = fc.tuple(
    fc.integer({ min: 13, max: sound.length - 1 }),
    fc.nat(9),
    fc.constantFrom('"', '""', ",", "\n", "\r", " ", "\0", ""),
  );
  await holds(
    fc.asyncProperty(fc.array(edit, { maxLength: 6 }), fc.integer({ min: 1, max: 300 }), async (edits, batchBytes) => {
      const file = edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), sound);
      const settings = { delimiter: ",", skipLines: 0, header: true, trim: true, ragged: "reject" };
      const read = await readWith(csv, file, settings, { batchBytes });
      const faults = read.faults.map(({ line, raw }) => [line, raw]);
      expect({
        records: [read.columns, ...cellsOf(read)],
        lines: [1, ...read.lines],
        faults,
        blank: read.blank,
      }).toEqual(plainCsv(file, 3, settings));
    }),
    200,
  );
});
