import fc from "fast-check";
import { expect, test } from "vitest";
import { fixed } from "../../src/readers/fixed/index.js";
import { loadIconv } from "../../src/readers/text/encodings.js";
import { InputError } from "../../src/values/errors.js";
import { holds } from "../support/property.js";
import { readWith } from "../support/reader.js";

const iconv = await loadIconv();
const columns = [
  { name: "a", width: 4 },
  { name: "b", width: 2 },
];

test("columns may overlap, come in any order and leave text out", async () => {
  const placed = [
    { name: "name", start: 3, width: 4 },
    { name: "rest", width: 2 },
    { name: "code", start: 1, width: 3 },
  ];
  expect(await readWith(fixed, "PAGE\nU1Zoé😀 xignored\n\n\fU2 A", { columns: placed, match: "^U" })).toMatchObject({
    records: [
      { name: "Zoé😀", rest: "x", code: "U1Z" },
      { name: "A", code: "U2" },
    ],
    lines: [2, 4],
    filtered: [1],
    blank: 1,
  });
});

test("a header names the widths, and text past them is malformed", async () => {
  expect(await readWith(fixed, "\nn  n\n1  2  x  \n3  4  long", { widths: [3, 3, 2] })).toMatchObject({
    columns: ["n", "n_2", "column_3"],
    records: [{ n: "1", n_2: "2", column_3: "x" }],
    faults: [{ line: 4, raw: "3  4  long" }],
  });
  expect((await readWith(fixed, "a b c\n1 2 3", { widths: [2, 2] })).records).toEqual([{ a: "1", b: "2" }]);
  expect((await readWith(fixed, "12", { widths: [1, 1], header: false })).columns).toEqual(["column_1", "column_2"]);
  expect((await readWith(fixed, "name\nx", { columns, header: true })).records).toEqual([{ a: "x" }]);
});

test.each([
  ["utf8", "éé12", "éé"],
  ["latin1", "éééé12", "éééé"],
  ["shift_jis", "倉ｱa12", "倉ｱa"],
  ["utf16be", "aé1", "aé"],
])("bytes are counted in %s", async (encoding, text, a) => {
  const { records } = await readWith(fixed, iconv.encode(text, encoding, { addBOM: true }), {
    columns,
    encoding,
    unit: "bytes",
  });
  expect(records).toEqual([{ a, b: text.slice(a.length) }]);
});

test("a character across two columns is malformed", async () => {
  expect((await readWith(fixed, "abcé1", { columns, unit: "bytes" })).faults).toMatchObject([{ raw: "abcé1" }]);
});

test("records of one length are skipped and counted as lines are", async () => {
  const settings = { columns, recordLength: 6, encoding: "IBM037", skipLines: 1, skipEndLines: 1 };
  expect(await readWith(fixed, iconv.encode("HEAD  A\x85B 01      C   02TAIL  ", "IBM037"), settings)).toMatchObject({
    records: [
      { a: "A\x85B", b: "01" },
      { a: "C", b: "02" },
    ],
    lines: [2, 4],
    blank: 1,
  });
});

test("line breaks after records of one length shift nothing, and a cut record is malformed", async () => {
  for (const text of ["A   01B   02\n", "A   01\r\nB   02\r\n"]) {
    const { records, faults } = await readWith(fixed, text, { columns, recordLength: 6 });
    expect([records.map(({ b }) => b), faults]).toEqual([["01", "02"], []]);
  }
  expect((await readWith(fixed, "A   01B", { columns, recordLength: 6 })).faults).toMatchObject([
    { line: 2, raw: "B" },
  ]);
});

test.each([
  [{}, /needs "columns" or "widths"/],
  [{ columns, widths: [1] }, /not both/],
  [{ columns: [...columns, ...columns] }, /Two columns are named "a"/],
  [{ columns, recordLength: 5 }, /"b" ends at 6/],
  [{ widths: [1] }, /empty/],
])("%j is refused", async (settings, message) => {
  await expect(readWith(fixed, "", settings)).rejects.toThrow(message);
});

test("any text gives records or an InputError, and the same at any batch size", async () => {
  const pieces = fc.array(fc.constantFrom("a", "bcde", " ", "é", "😀", "\n", "\r", "\f"), {
    maxLength: 40,
    size: "max",
  });
  const settings = fc.record(
    {
      widths: fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 1, maxLength: 2 }),
      header: fc.boolean(),
      unit: fc.constant("bytes"),
      match: fc.constant("a"),
      recordLength: fc.constant(6),
      skipLines: fc.nat(2),
      skipEndLines: fc.nat(2),
    },
    { requiredKeys: ["widths"] },
  );
  await holds(
    fc.asyncProperty(pieces, settings, fc.integer({ min: 1, max: 9 }), async (parts, given, small) => {
      const outcome = (batchBytes) =>
        readWith(fixed, parts.join(""), given, { batchBytes }).catch((error) => {
          if (error instanceof InputError) return "refused";
          throw error;
        });
      expect(await outcome(small)).toEqual(await outcome(1000));
    }),
    300,
  );
});
