import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { csv } from "../../src/readers/csv/index.js";
import { line } from "../../src/readers/line.js";
import { loadIconv } from "../../src/readers/text/encodings.js";
import { holds } from "../support/property.js";
import { readWith } from "../support/reader.js";

const iconv = await loadIconv();
const hex = (digits) => Buffer.from(digits, "hex");
const linesOf = async (content, settings, options) =>
  (await readWith(line, content, settings, options)).records.map((record) => record.line ?? "");

test.each(["UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"])(
  "a mark says %s, whatever is set",
  async (name) => {
    const bytes = iconv.encode("é😀\r\nb", name, { addBOM: true });
    for (const settings of [{}, { encoding: "windows-1252" }]) {
      expect(await readWith(line, bytes, settings)).toMatchObject({
        records: [{ line: "é😀" }, { line: "b" }],
        found: { encoding: name },
      });
    }
  },
);

test.each([
  ["IBM037", "ba9fbb", "[¤]"],
  ["cp500", "4a9f5a", "[¤]"],
  ["IBM-1047", "ad9fbd", "[¤]"],
  ["IBM01140", "ba9fbb", "[€]"],
])("%s is read, and its own line end ends a line", async (encoding, digits, text) => {
  expect(await linesOf(hex(`${digits}15c10d15c225c3`), { encoding })).toEqual([text, "A", "B", "C"]);
});

test.each([
  ["UTF-8", "e9"],
  ["windows-1253", "aa"],
  ["shift_jis", "81"],
  ["UTF-16LE", "00d8"],
])("a byte that is invalid in %s is placed, also far into a file", async (encoding, digits) => {
  const good = iconv.encode(`${encoding === "shift_jis" ? "倉庫" : "αβ"}\r\n`.repeat(30_000), encoding);
  const bytes = Buffer.concat([good, hex(digits), iconv.encode("\nend\n", encoding)]);
  await expect(readWith(csv, bytes, { encoding })).rejects.toThrow(/line 30001: .*"encoding"/);
  const { records, faults } = await readWith(line, bytes, { encoding });
  expect([records.length, records.at(-1), faults.map((fault) => fault.line)]).toEqual([
    30_001,
    { line: "end" },
    [30_001],
  ]);
});

test("a file that ends inside a character is invalid", async () => {
  await expect(readWith(csv, hex("610ac3"))).rejects.toThrow(/line 2/);
  await expect(readWith(csv, hex("fffe61000a0062"))).rejects.toThrow(/line 2/);
});

test.each([
  [hex("504b030414000000"), /zip archive or an XLSX/],
  [hex("d0cf11e0a1b11ae1"), /XLS workbook/],
  [hex("1f8b0800"), /gzip/],
  [Buffer.from("id,name\n", "utf16le"), /"encoding" to "UTF-16LE"/],
  [Buffer.from("id,name\n", "utf16le").swap16(), /"encoding" to "UTF-16BE"/],
])("what is not text says what it is", async (bytes, message) => {
  await expect(readWith(csv, bytes)).rejects.toThrow(message);
});

test("an unknown encoding is a fault of the settings", async () => {
  await expect(readWith(csv, "a", { encoding: "windos-1252" })).rejects.toThrow(/Did you mean "windows-1252"/);
});

test("lines are cut and skipped in the same way however the bytes arrive", async () => {
  const pieces = fc.array(fc.constantFrom("a", "longer é", "😀", " ", "\n", "\r", "\r\n"), { maxLength: 30 });
  const settings = fc.record({
    skipLines: fc.nat(2),
    skipEndLines: fc.nat(2),
    encoding: fc.constantFrom("utf8", "utf16le", "gb18030"),
  });
  await holds(
    fc.asyncProperty(pieces, settings, fc.integer({ min: 1, max: 20 }), async (parts, given, batchBytes) => {
      const text = parts.join("");
      const all = text.split(/\r\n?|\n/);
      if (all.at(-1) === "") all.pop();
      const end = given.skipEndLines ? all.findLastIndex((each) => each.trim()) + 1 - given.skipEndLines : all.length;
      const stream = Readable.from([...iconv.encode(text, given.encoding)].map((byte) => Buffer.of(byte)));
      expect(await linesOf(stream, { ...given, skipEmpty: false }, { batchBytes })).toEqual(
        all.slice(given.skipLines, Math.max(end, 0)),
      );
    }),
    200,
  );
});
