// A merge into a workbook keeps what it holds, or refuses.
import fs from "node:fs";
import ExcelJS from "exceljs";
import { expect, test } from "vitest";
import { folderWith } from "../support/command.js";

async function storedWorkbook(transform = []) {
  const output = { result: "all.xlsx", merge: { key: ["id"] } };
  const folder = folderWith({ "macro.json": { version: 1, transform, output } });
  const merge = (stdin) => folder.rediscover(["run", "macro.json"], { stdin });
  const open = () => new ExcelJS.Workbook().xlsx.readFile(folder.at("all.xlsx"));
  merge("id,name\na,true\nb,Bo\n");
  return { path: folder.at("all.xlsx"), merge, open, workbook: await open() };
}

test("the text true stays text beside a boolean, in a column of unknown type", async () => {
  const convert = { action: "convert", attribute: "name", type: "boolean", default: "yes", when: "dataset.id != 'a'" };
  const { merge, open } = await storedWorkbook([convert]);
  expect(merge("id,name\nc,Cy\n").status).toBe(0);
  expect((await open()).worksheets[0].getColumn(2).values.slice(2)).toEqual(["true", true, true]);
});

test("a boolean as LibreOffice saves it stays one", async () => {
  const { path, merge, open, workbook } = await storedWorkbook();
  workbook.worksheets[0].getCell("B3").value = { formula: "TRUE()", result: true };
  await workbook.xlsx.writeFile(path);
  expect(merge("id,name\nc,<f>\n").status).toBe(0);
  expect(merge("id,name\nd,Di\n").status).toBe(0);
  expect((await open()).worksheets[0].getColumn(2).values.slice(2)).toEqual(["true", true, "<f>", "Di"]);
});

const cell = (settings) => (sheet) => Object.assign(sheet.getCell("B3"), settings);

test.each([
  ["a formula", cell({ value: { formula: "A3", result: "b" } })],
  ["comments", cell({ note: "ask HR" })],
  ["a link", cell({ value: { text: "Bo", hyperlink: "https://example.com/" } })],
  ["a validation rule", cell({ dataValidation: { type: "list", formulae: ['"Bo,Cy"'] } })],
  [
    "coloured or marked",
    cell({ style: { fill: { type: "pattern", pattern: "solid", fgColor: { argb: "FFFFFF00" } } } }),
  ],
  ["coloured or marked", cell({ style: { font: { strike: true } } })],
  ["a number format", cell({ value: 0.5, style: { numFmt: "hh:mm" } })],
  ["a named range", cell({ name: "boss" })],
  ['"Staff" was added or renamed', (sheet) => (sheet.name = "Staff")],
  ['"Sheet2" was added or renamed', (sheet) => sheet.workbook.addWorksheet("Sheet2").addRow(["id", "name"])],
])("what would be lost is refused: %s", async (message, edit) => {
  const { path, merge, workbook } = await storedWorkbook();
  edit(workbook.worksheets[0]);
  await workbook.xlsx.writeFile(path);
  const before = fs.readFileSync(path);
  const { status, stderr } = merge("id,name\nc,Cy\n");
  expect(stderr).toContain(message);
  expect(status).toBe(3);
  expect(fs.readFileSync(path)).toEqual(before);
});
