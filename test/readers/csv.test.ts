import { describe, expect, test } from "vitest";
import { csv } from "../../src/readers/csv/index.js";
import { LIMITS } from "../../src/values/limits.js";
import { readWith } from "../support/reader.js";

/** The columns and records with a slash between cells, and then each malformed line. */
async function shown(text, { expected = [], name, ...settings } = {}) {
  const { columns, records, faults } = await readWith(csv, text, settings, { expected, name });
  const rows = [columns, ...records.map((record) => columns.map((column) => record[column] ?? ""))];
  return [...rows.map((row) => row.join("/")), ...faults.map(({ line, raw }) => `${line}! ${raw}`)];
}

function table(cases) {
  test.each(cases)("%s", async (_name, text, settings, outcome) => {
    if (outcome instanceof RegExp) await expect(shown(text, settings)).rejects.toThrow(outcome);
    else expect(await shown(text, settings)).toEqual(outcome);
  });
}

describe("fields", () => {
  // prettier-ignore
  table([
    ["stray quotes", 'a,b\n"big" nail,pipe 2"\n""teal"","x, ""y"""', {}, ["a/b", '"big" nail/pipe 2"', '"teal"/x, "y"']],
    ["spaces", 'a , b\n " x " , y ', {}, ["a/b", " x /y"]],
    ["spaces kept", "a,b\n x , y ", { trim: false }, ["a/b", " x / y "]],
    ["an open quote costs one line", 'a,b\n1,"x\n2,y\n3,"z"\n', {}, ["a/b", "2/y", "3/z", '2! 1,"x']],
    ["a quote that closes too late", 'a,b\n1,"x\n2,y",3\n', {}, ["a/b", '2! 1,"x', '3! 2,y",3']],
    ["raw text keeps its doubled quotes", 'a,b\n"x""y",1,2\n3,4', {}, ["a/b", "3/4", '2! "x""y",1,2']],
    ["empty fields at the end", "a,b\n1,2,,\n", {}, ["a/b", "1/2"]],
    ["padding", "a,b\n1\n2,3,4", { ragged: "pad" }, ["a/b", "1/", "3! 2,3,4"]],
    ["escapes", 'a,b\nx\\,y\\\nz,"C:\\temp\\\\\\""', { escape: "\\" }, ["a/b", 'x,y\nz/C:\\temp\\"']],
    ["no quotes", 'a,b\n"x,y"', { quote: false }, ["a/b", '"x/y"']],
    ["comments", "# a; b; c\na,b\n# x\n1,2", { comment: "#" }, ["a/b", "1/2"]],
    ["a row delimiter", "a;b~\n1;x\ny~\n2;z\n", { rowDelimiter: "~" }, ["a/b", "1/x\ny", "2/z"]],
    ["an empty value in one column", 'a\n""\n\nx', {}, ["a", "", "x"]],
    ["a page break", "a,b\n\f1,2\n\f\n\x1a", {}, ["a/b", "1/2"]],
    ["marks that clash", "a", { delimiter: '"' }, /"delimiter" must differ from "quote"/],
    ["a tab written with two backslashes", "a", { delimiter: "\\t" }, /backslash too many/],
  ]);
});

describe("the delimiter", () => {
  // prettier-ignore
  table([
    ["tabs", "a\tb\nx, y\tz; w", {}, ["a/b", "x, y/z; w"]],
    ["U+0001", "a\x01b\n1\x012", {}, ["a/b", "1/2"]],
    ["decimal commas", "a;b\n1,5;2,5\n3,5;4,5", {}, ["a/b", "1,5/2,5", "3,5/4,5"]],
    ["decimal commas without a header", "1,5;2,5\n3,5;4,5", { header: false }, ["column_1/column_2", "1,5/2,5", "3,5/4,5"]],
    ["a comma in every line", "Name, first;Pay\nDoe, J;1", {}, ["Name, first/Pay", "Doe, J/1"]],
    ["a comma in the title", "Staff, May\nid;pay\n1;2,5\n2;3,5", {}, ["id/pay", "1/2,5", "2/3,5"]],
    ["lists under a ragged header", "id,tags\n1,a|b,x\n2,c|d\n3,e|f", {}, ["id/tags", "2/c|d", "3/e|f", "2! 1,a|b,x"]],
    ["others inside quotes", '"a;b;c",d\n"1;2;3",4', {}, ["a;b;c/d", "1;2;3/4"]],
    ["a sep line", '"sep=:"\r\na:b\r\n1:2,3', {}, ["a/b", "1/2,3"]],
    ["one column of lists", "tags\na|b\nc|d", { expected: ["tags"] }, ["tags", "a|b", "c|d"]],
    ["one column of decimal commas", "pay\n1,5\n2\n3,25", {}, ["pay", "1,5", "2", "3,25"]],
    ["one column with a ragged row", "id\n1\n2,3\n4", {}, ["id", "1", "4", "3! 2,3"]],
    ["one column of a TSV file", "name\nDoe, J", { name: "a.tsv", expected: ["name"] }, ["name", "Doe, J"]],
    ["two that fit", "a,b;c\nd,e;f", {}, /delimiter is ambiguous.*"delimiter"/],
    ["two that fit, and the macro's names", "a,b;c\nd,e;f", { expected: ["c"] }, ["a,b/c", "d,e/f"]],
  ]);
});

describe("the header", () => {
  const staff = "id,name\n1,Ada\n2,Bo\n";
  const clean = ["id/name", "1/Ada", "2/Bo"];
  const titles = [
    "Staff\n",
    "Staff,\n,\n",
    "Staff, as of January\n\n",
    "\n\nAcme Ltd\nExported: 4 January\n\n",
    '"Staff, all sites"\n',
    "Staff list for May,,,\n",
    "# export of the staff\n",
    "Acme, Staff, January 2027\n",
  ];
  for (const expected of [[], ["id"], ["ID", "name"]]) {
    table(titles.map((title) => [`${JSON.stringify(title)} given [${expected}]`, title + staff, { expected }, clean]));
  }

  // prettier-ignore
  table([
    ["repeats and gaps", "a,a,,a_2,column_3\n1,2,3,4,5", {}, ["a/a_3/column_3_2/a_2/column_3", "1/2/3/4/5"]],
    ["a separator after every line", "a,b,\n1,2,\n3,4", {}, ["a/b", "1/2", "3/4"]],
    ["a nameless last column in use", "a,b,\n1,2,\n3,4,5", {}, ["a/b/column_3", "1/2/", "3/4/5"]],
    ["a nameless first column", ",name\n0,Ada\n1,Bo", {}, ["column_1/name", "0/Ada", "1/Bo"]],
    ["nameless row labels", ",name\nx,Ada\ny,Bo", {}, ["column_1/name", "x/Ada", "y/Bo"]],
    ["a header alone", "a,b\n", {}, ["a/b"]],
    ["a title and a header alone", "Staff list for May\na,b\n", {}, ["a/b"]],
    ["a blank line after it", "name,town\n\nAda,Lyon\nBo,Oslo", {}, ["name/town", "Ada/Lyon", "Bo/Oslo"]],
    ["a first record without numbers", "id,qty\nx,none\n1,2", {}, ["id/qty", "x/none", "1/2"]],
    ["years", "land,2020,2021\nFR,1,2", {}, ["land/2020/2021", "FR/1/2"]],
    ["a title that names a column", "Team,Audit\nid,team,name\n1,x,y", { expected: ["team"] }, ["id/team/name", "1/x/y"]],
    ["a name as a value", "key,kind\n7,id\n8,x", { expected: ["id"] }, ["key/kind", "7/id", "8/x"]],
    ["a title over one column", "Staff list for May\n\nid\n1\n2", { expected: ["id"] }, ["id", "1", "2"]],
    ["a title or a header", "Staff\nname,town\nAda,Lyon", {}, /ambiguous.*"skipLines".* 0 for the first.* 1 for/],
    ["a title over years", "Sales,,\nland,2020,2021\nFR,1,2", {}, /ambiguous/],
    ["records above it", `7,Cy\n${staff}`, { expected: ["id", "name"] }, /ambiguous/],
    ["skipLines settles it", "Staff\nname,town\nAda,Lyon", { skipLines: 1 }, ["name/town", "Ada/Lyon"]],
    ["none", "1,Ada\n2,Bo", {}, /no header.*"header"/],
    ["none, as told", "1,Ada,\n2,\n3,Cy,", { header: false }, ["column_1/column_2", "1/Ada", "2/", "3/Cy"]],
    ["numbers, as told", "1,Ada\n2,Bo", { header: true }, ["1/Ada", "2/Bo"]],
    ["an open quote", 'a,"b,c\nx,y,z\nu,v,w', {}, /line 1: a quote in the header/],
    ["an empty file", "\n , \n", {}, /empty/],
    ["all skipped", "a\n", { skipLines: 3 }, /empty without the lines/],
    ["too many columns", "a,".repeat(LIMITS.columns) + "a", {}, /limit of 16384 columns/],
  ]);

  test("what was found is reported", async () => {
    const { found, blank, lines } = await readWith(csv, "Staff\n\nid;name\n1;Ada\n;\n");
    expect(found).toEqual({ encoding: "UTF-8", delimiter: ";", titleLines: 2 });
    expect({ blank, lines }).toEqual({ blank: 2, lines: [4] });
  });
});

describe("the limit on a record", () => {
  const options = { batchBytes: 1 << 19 };

  test("a quote that closes past it costs one line", async () => {
    const rows = `2,${"x".repeat(1 << 20)}\n`.repeat(33);
    const { records, faults } = await readWith(csv, `a,b\n1,"open\n${rows}3,pipe 2"\n`, {}, options);
    expect(faults).toMatchObject([{ line: 2, raw: '1,"open' }]);
    expect([records.length, records.at(-1)]).toEqual([34, { a: "3", b: 'pipe 2"' }]);
  });

  test("a field below it that has no letter is read", async () => {
    const { records } = await readWith(csv, `a,b\n1,"${'""'.repeat(12e6)}"\n2,x\n`, {}, options);
    expect(records.map(({ b }) => b.length)).toEqual([12e6, 1]);
  });

  test("a header's cell has a limit of its own", async () => {
    const read = (length) => readWith(csv, `a,${"b".repeat(length)}\n1,2\n`, {}, options);
    expect((await read(LIMITS.headingCharacters)).records).toHaveLength(1);
    await expect(read(LIMITS.headingCharacters + 1)).rejects.toThrow(/name is longer than the limit of 65536/);
  });

  test("a line past it is refused", async () => {
    const text = `a,b\n1,2\n3,${"x".repeat(LIMITS.recordBytes)}\n`;
    await expect(readWith(csv, text, {}, options)).rejects.toThrow(/line 3.*32 MB/);
  });
});
