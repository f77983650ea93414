import fc from "fast-check";
import { expect, test } from "vitest";
import { excel } from "../../../src/readers/excel/index.js";
import { holds } from "../../support/property.js";
import { readWith } from "../../support/reader.js";
import { outcomeOf } from "../../support/mutation.js";
import { escaped, rowsXml, xlsx } from "./workbooks.js";

const read = async (sheet, workbook) => readWith(excel, await xlsx(sheet, workbook), { header: false });
const columnOf = async (cells, workbook) =>
  (await read({ rows: cells.map((cell) => [cell]) }, workbook)).records.map((record) => record.column_1);

/** Each row is a stored number, its format, and the text expected. */
async function expectNumbers(table, properties) {
  const cells = table.map(([stored], at) => ({ style: at + 1, xml: `<v>${stored}</v>` }));
  const texts = await columnOf(cells, { formats: table.map(([, format]) => format), properties });
  expect(texts).toEqual(table.map(([, , text]) => text));
}

test("numbers are as stored, with the zeros that their format pads", () =>
  expectNumbers([
    ["12", 0, "12"],
    ["12.0", 2, "12"],
    ["0", 0, "0"],
    ["0.29999999999999999", 0, "0.3"],
    ["0.30000000000000004", 0, "0.30000000000000004"],
    ["1.23456789012345E+21", 11, "1234567890123450000000"],
    ["9007199254740993", 0, "9007199254740993"],
    ["1E-7", 0, "0.0000001"],
    ["0.125", "00%", "0.125"],
    ["1234.5", '#,##0.00 "days"', "1234.5"],
    ["90", "00000", "00090"],
    ["-5.5", "000.00", "-005.5"],
    ["612345678", '0#" "##" "##" "##" "##', "0612345678"],
    ["7", "[Red]0;0000", "7"],
    ["7", "[[[", "7"],
    ["7", 9999, "7"],
  ]));

test("dates, times and durations", () =>
  expectNumbers([
    ["45366", 14, "2024-03-15"],
    ["45366", 31, "2024-03-15"],
    ["45366", "[$-F800]dddd, mmmm dd, yyyy", "2024-03-15"],
    ["45366", 22, "2024-03-15 00:00:00"],
    ["45366.399305555555", 14, "2024-03-15 09:35:00"],
    ["45366.99999999999", 22, "2024-03-16 00:00:00"],
    ["45366.5000028935", 22, "2024-03-15 12:00:00.250"],
    ["0.39930555555555552", 20, "09:35:00"],
    ["0", 21, "00:00:00"],
    ["45366.5", 20, "2024-03-15 12:00:00"],
    ["1.25", 46, "30:00:00"],
    ["-0.5", "[mm]:ss", "-12:00:00"],
    ["1.001", "mm:ss.0", "24:01:26.400"],
    ["1", 14, "1900-01-01"],
    ["59", 14, "1900-02-28"],
    ["60", 14, "1900-02-29"],
    ["61", 14, "1900-03-01"],
    ["-1", 14, "1899-12-29"],
    ["0", 14, "0"],
    ["2958465", 14, "9999-12-31"],
    ["20240315", 14, "20240315"],
  ]));

test("the 1904 date system", () =>
  expectNumbers(
    [
      ["0", 14, "1904-01-01"],
      ["60", 14, "1904-03-01"],
      ["43904.5", 22, "2024-03-15 12:00:00"],
      ["1.25", 46, "30:00:00"],
    ],
    'date1904="1"',
  ));

test("a strict workbook writes its dates out", async () => {
  const stored = [
    ["2024-03-15T00:00:00Z", 1],
    ["2024-03-15T09:34:59.9999999", 1],
    ["09:35:00", 2],
    ["1899-12-31T09:35:00", 2],
    ["2024-03-15T23:59:59.9999", 1],
    ["PT30H0M0S", 2],
  ];
  const cells = stored.map(([text, style]) => ({ type: "d", style, xml: `<v>${text}</v>` }));
  const relations = "http://purl.oclc.org/ooxml/officeDocument/relationships";
  expect(await columnOf(cells, { formats: [14, 21], relations })).toEqual([
    "2024-03-15",
    "2024-03-15 09:35:00",
    "09:35:00",
    "09:35:00",
    "2024-03-16",
    "30:00:00",
  ]);
});

test("text, shared or inline", async () => {
  const table = [
    ['<t xml:space="preserve"> 0090 </t>', " 0090 "],
    ["<r><rPr><b/></rPr><t>hex</t></r>\n<r><t>bolt</t></r>", "hexbolt"],
    ['<t>倉庫</t><rPh sb="0"><t>そうこ</t></rPh>', "倉庫"],
    ["<t>a_x000D_&#10;b _x005F_x0041_ _xD83D__xDE00_</t>", "a\r\nb _x0041_ 😀"],
    ['<t><![CDATA[</si></row><mergeCell ref="A1:A9"/>]]> &amp;</t>', '</si></row><mergeCell ref="A1:A9"/> &'],
  ];
  const inline = table.map(([xml]) => ({ type: "inlineStr", xml: `<is>${xml}</is>` }));
  const shared = table.map((_, at) => ({ type: "s", xml: `<v>${at}</v>` }));
  const texts = table.map(([, text]) => text);
  expect(await columnOf([...inline, ...shared], { strings: table.map(([xml]) => xml) })).toEqual([...texts, ...texts]);
});

test("formulas give their stored result, and a row that lacks one is malformed", async () => {
  const { records, faults } = await read({
    rows: [
      [
        { xml: "<f>5-5</f><v>0</v>" },
        { type: "b", xml: "<f>1=1</f><v>1</v>" },
        { type: "e", xml: "<f>NA()</f><v>#N/A</v>" },
      ],
      ["a", { type: "str", xml: '<f>""</f><v></v>' }, { type: "str", xml: '<f t="shared" si="0"/><v>x</v>' }],
      ["b", { xml: "<f>SUM(A1:A2)</f><v/>" }],
      ["c", { type: "s", xml: "<v>9</v>" }],
    ],
  });
  expect(records).toEqual([
    { column_1: "0", column_2: "true", column_3: "#N/A" },
    { column_1: "a", column_3: "x" },
  ]);
  expect(faults).toMatchObject([
    {
      line: 3,
      event: "malformed",
      detail: expect.stringMatching(/B3 holds a formula without a stored result/),
      raw: "b\t=SUM(A1:A2)",
    },
    { line: 4, detail: expect.stringMatching(/B4 refers to a shared string/) },
  ]);
});

test("prefixes, UTF-16, and rows and cells without references", async () => {
  const row = "<x:row><x:c><x:v>1</x:v></x:c><x:c/><x:c t='str'><x:v>é</x:v></x:c></x:row>";
  const xml = `\ufeff<x:worksheet><x:sheetData>${row}${row}</x:sheetData></x:worksheet>`;
  const { records, lines } = await read({}, { parts: { "xl/sheet0.xml": Buffer.from(xml, "utf16le") } });
  expect(records).toEqual(Array(2).fill({ column_1: "1", column_3: "é" }));
  expect(lines).toEqual([1, 2]);
});

const text = fc.string({ unit: fc.constantFrom(..."a1 é倉&<>\"'\n_", "_x0041_"), maxLength: 6 }).map(escaped);
const cell = fc.oneof(
  fc.constant(null),
  fc.double({ noNaN: true, min: -1e6, max: 1e6 }),
  fc.record({ style: fc.nat(3), xml: fc.nat(50_000).map((number) => `<v>${number}</v>`) }),
  fc.record({ style: fc.nat(1), type: fc.constant("s"), xml: fc.nat(5).map((index) => `<v>${index}</v>`) }),
  fc.record({ type: fc.constant("inlineStr"), xml: text.map((value) => `<is><t>${value}</t></is>`) }),
  fc.record({
    type: fc.constantFrom("n", "str", "b", "e", "d"),
    xml: fc
      .tuple(fc.constantFrom("", "<f>A1&gt;0</f>", '<f si="1"/>'), text)
      .map(([formula, value]) => `${formula}<v>${value}</v>`),
  }),
);
const sheetXml = fc
  .array(fc.option(fc.array(cell, { maxLength: 4 })), { minLength: 2, maxLength: 8, size: "max" })
  .map(rowsXml);
const runs = fc.array(
  text.map((value) => `<t>${value}</t>`),
  { minLength: 5, maxLength: 5 },
);

test("the shortcuts read what sax does, wherever a block ends", () =>
  holds(
    fc.asyncProperty(sheetXml, runs, fc.nat(700), async (xml, strings, cut) => {
      const formats = [14, "000"];
      const filler = `<!--${" ".repeat(256 * 1024 - cut)}-->`;
      // A space after the name keeps an element from the shortcuts.
      const parts = { "xl/strings.xml": `<sst>${strings.map((run) => `<si >${run}</si>`).join("")}</sst>` };
      const bySax = await read({ xml: xml.replaceAll("<row ", "<row  ") }, { formats, parts });
      expect(await read({ xml }, { formats, strings })).toEqual(bySax);
      expect(await read({ xml: filler + xml }, { formats, strings })).toEqual(bySax);
    }),
    20,
  ));

test("a mutated sheet gives records or an InputError", () => {
  const pieces = [
    "",
    "<",
    ">",
    '"',
    "/",
    "&",
    "9999999999",
    "XFE",
    "-",
    "</row>",
    "<row>",
    "<c>",
    "</c>",
    "</sheetData>",
    "<![CDATA[",
    "<!--",
  ];
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(6), fc.constantFrom(...pieces)), {
    minLength: 1,
    maxLength: 2,
  });
  return holds(
    fc.asyncProperty(sheetXml, runs, edits, async (xml, strings, changes) => {
      for (const [place, length, piece] of changes) {
        const at = place % (xml.length + 1);
        xml = xml.slice(0, at) + piece + xml.slice(at + length);
      }
      await outcomeOf(read({ xml, merges: ["A1:B3"] }, { strings }));
    }),
    60,
  );
});
