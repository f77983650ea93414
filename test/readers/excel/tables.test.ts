import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { excel } from "../../../src/readers/excel/index.js";
import { holds } from "../../support/property.js";
import { readWith } from "../../support/reader.js";
import { outcomeOf } from "../../support/mutation.js";
import { xlsx } from "./workbooks.js";

const read = async (sheets, settings, context) => readWith(excel, await xlsx(sheets), settings, context);
const TABLE = [
  ["id", "name", "pay"],
  [1, "Ada", 10],
  [2, "Bo", 20],
];
const RECORDS = [
  { id: "1", name: "Ada", pay: "10" },
  { id: "2", name: "Bo", pay: "20" },
];
const numbered = (count) => Array.from({ length: count }, (_, at) => [at + 1, "x", 0]);

describe("finding the table", () => {
  test.each([
    ["a title", { rows: [["Staff list"], null, ...TABLE] }, {}],
    ["a merged title", { rows: [["Staff"], null, ...TABLE], merges: ["A1:C2"] }, {}],
    ["a margin", { rows: [null, ...TABLE.map((row) => [null, null, ...row])] }, {}],
    ["a header that is merged downwards", { rows: [TABLE[0], [], ...TABLE.slice(1)], merges: ["A1:A2", "B1:B2"] }, {}],
    [
      "bounds",
      { rows: [["a", "b"], ...TABLE.map((row) => ["-", ...row, "-"]), [0, 0]] },
      { firstRow: 2, lastRow: 4, firstColumn: "b", lastColumn: "D" },
    ],
    ["bounds that are too wide", { rows: TABLE }, { lastRow: 99, lastColumn: "Z" }],
    [
      "skipped rows",
      { rows: [["a", "b", "c"], ...TABLE, null, ["Total", null, 30], [], []] },
      { skipLines: 1, skipEndLines: 2 },
    ],
  ])("%s", async (_, sheet, settings) => {
    for (const expected of [[], ["id", "name"]]) {
      expect(await read(sheet, settings, { expected })).toMatchObject({
        columns: TABLE[0],
        records: RECORDS,
        faults: [],
      });
    }
  });

  test("titles are reported, blank rows counted, and rows keep their numbers", async () => {
    const rows = [["Staff list"], null, TABLE[0], TABLE[1], [{ xml: "" }], null, TABLE[2]];
    expect(await read({ rows })).toMatchObject({ lines: [4, 7], blank: 2, found: { sheet: "Sheet1", titleLines: 2 } });
  });

  test("repeated and missing names", async () => {
    const { columns } = await read(
      {
        rows: [
          [" a ", "a", null, 2024],
          [1, 2, 3, 4, 5],
        ],
      },
      { firstRow: 1 },
    );
    expect(columns).toEqual(["a", "a_2", "column_3", "2024", "column_5"]);
  });

  test("a value beside the table, far down, is never dropped", async () => {
    const rows = [TABLE[0], ...numbered(200), [201, "x", 0, null, "note"]];
    expect((await read({ rows, dimension: "A1:E202" })).records.at(-1).column_5).toBe("note");
    expect((await read({ rows }, { header: false })).records.at(-1).column_5).toBe("note");
    expect((await read({ rows })).faults).toMatchObject([{ line: 202, raw: "201\tx\t0\t\tnote" }]);
  });

  test("a header alone has columns, and an empty sheet is an error", async () => {
    expect(await read({ rows: [TABLE[0]] })).toMatchObject({ columns: TABLE[0], records: [] });
    expect(await outcomeOf(read([{}, { rows: TABLE }]))).toMatch(/"Sheet1" has no header.*"Sheet2"/);
  });

  test.each([
    [{ firstRow: 5, lastRow: 4 }, /"lastRow" is above/],
    [{ firstColumn: "C", lastColumn: "B" }, /"lastColumn" is left of "firstColumn"/],
    [{ lastColumn: "XFE" }, /past XFD/],
    [{ pivot: { fromColumn: "C", keys: "values" } }, /different names/],
  ])("refuses %j", (settings, message) => expect(() => excel.check(settings)).toThrow(message));
});

describe("merged cells", () => {
  const header = [
    ["id", "Q1", null, "Q2"],
    [null, "in", "out", "in", "out"],
    [1, 2, 3, 4, 5],
  ];
  const columns = ["id", "Q1/in", "Q1/out", "Q2/in", "Q2/out"];

  test("name each of their columns in a header of several rows", async () => {
    const sheet = { rows: header, merges: ["A1:A2", "B1:C1", "D1:E1"] };
    expect(await read(sheet, { header: 2 })).toMatchObject({ columns, lines: [3] });
    expect((await read(sheet, { header: 2, firstColumn: "C" })).columns).toEqual(columns.slice(2));
  });

  test.each([[[]], [["id"]], [["Q1/in"]]])("such a header is found under a title, expecting %j", async (expected) => {
    const sheet = { rows: [["Flows"], ...header], merges: ["A1:E1", "A2:A3", "B2:C2", "D2:E2"] };
    expect((await read(sheet, { header: 2 }, { expected })).columns).toEqual(columns);
  });

  test("give their value to each of their rows, once", async () => {
    const rows = [["team", "a", "b"], ["IT", 1], [null, 2], null, ["HR", "both"]];
    expect((await read({ rows, merges: ["B5:C5", "A2:A4"] })).records).toEqual([
      { team: "IT", a: "1" },
      { team: "IT", a: "2" },
      { team: "IT" },
      { team: "HR", a: "both" },
    ]);
  });

  test("are all found in a list that spans blocks", async () => {
    const rows = Array.from({ length: 24_000 }, (_, at) => [at % 2 === 0 ? at : null]);
    const merges = rows.flatMap(([value], at) => (value === null ? [] : [`A${at + 1}:A${at + 2}`]));
    const { records } = await read({ rows, merges }, { header: false });
    expect(records.map((record) => record.column_1)).toEqual(rows.map((_, at) => String(at - (at % 2))));
  });
});

describe("a pivot", () => {
  const rows = [
    ["user", "team", "read", "write", "read"],
    ["ada", "IT", "x", null, 2],
    ["bo", "HR", null, "x"],
    ["cy", "HR"],
  ];

  test("gathers filled cells and their headers", async () => {
    expect((await read({ rows }, { pivot: { fromColumn: "C", keys: "rights" } })).records).toEqual([
      { user: "ada", team: "IT", rights: ["read", "read"], values: ["x", "2"] },
      { user: "bo", team: "HR", rights: ["write"], values: ["x"] },
      { user: "cy", team: "HR" },
    ]);
  });

  test("must fit the table", async () => {
    expect(await outcomeOf(read({ rows }, { pivot: { fromColumn: "F" } }))).toMatch(/table ends before it/);
    expect(await outcomeOf(read({ rows }, { pivot: { fromColumn: "C", keys: "team" } }))).toMatch(/"team" already/);
  });
});

describe("choosing sheets", () => {
  const sheets = [
    {
      name: "Old",
      state: "hidden",
      rows: [
        ["id", "name"],
        [0, "Cy"],
      ],
    },
    { name: "Chart", kind: "chartsheet" },
    { name: "Stock list", rows: TABLE },
    { name: "Notes", rows: [["id"], ["see above"]] },
    { name: "Empty" },
    { name: "2024", rows: [["Leavers in 2024"], null, ["Name", "ID"], ["Di", 3]] },
  ];

  test.each([
    [undefined, "Stock list"],
    [1, "Old"],
    ["stock_list", "Stock list"],
    ["2024", "2024"],
  ])("%j is %s", async (sheet, name) => {
    expect((await read(sheets, { sheet })).found.sheet).toBe(name);
  });

  test.each([
    ["Stok list", /Did you mean "Stock list"\? Its sheets: "Old" \(hidden\), "Chart"/],
    [7, /no sheet number 7/],
    [2, /"Chart" is not a sheet of cells/],
  ])("%j is an error", async (sheet, message) => expect(await outcomeOf(read(sheets, { sheet }))).toMatch(message));

  test("* is those with the macro's columns, and reports the others", async () => {
    expect(await read(sheets, { sheet: "*" }, { expected: ["id", "name"] })).toMatchObject({
      records: [{ id: "0", name: "Cy" }, ...RECORDS, { Name: "Di", ID: "3" }],
      found: { sheets: ["Old", "Stock list", "2024"], sheetsLeftOut: ["Chart", "Notes", "Empty"] },
    });
    expect(await outcomeOf(read(sheets, { sheet: "*" }, { expected: ["mail"] }))).toMatch(/no sheet with.*\(mail\)/);
  });
});

test("the size of batches changes nothing", async () => {
  const bytes = await xlsx({ rows: [TABLE[0], ...numbered(300)], merges: ["B5:B250"] });
  const settings = { skipEndLines: 3, pivot: { fromColumn: "B" } };
  const whole = await readWith(excel, bytes, settings);
  expect(whole.records).toHaveLength(297);
  await holds(
    fc.asyncProperty(fc.integer({ min: 1, max: 2000 }), async (batchBytes) => {
      expect(await readWith(excel, bytes, settings, { batchBytes })).toEqual(whole);
    }),
    15,
  );
});
