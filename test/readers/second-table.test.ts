import ExcelJS from "exceljs";
import { expect, test } from "vitest";
import { replay } from "../support/command.js";

const STAFF = "name,team,pay\nAda,IT,10\nBo,HR,20\nEd,HR,5\n";
const MANY = STAFF + "Cy,IT,30\n".repeat(60_000);
const CODED = "id,pay\nE1,10\nE2,20\nE3,5\n";

test.each([
  ["words over the figures", `${STAFF}\ndept,head,budget\nIT,Ada,200\n`, 6],
  ["a title", `${STAFF}\nDepartments\ndept,head,budget\nIT,Ada,200\n`, 7],
  ["empty cells for a blank line", `${STAFF},,\ndept,head,budget\nIT,Ada,200\n`, 6],
  ["a name in common", "name,team\nAda,IT\n\nteam,site\nIT,York\n", 4],
  ["the names in another order", `${STAFF}team,name,pay\nIT,Cy,30\n`, 5],
  ["the names in another order, far down", `${MANY}pay,name,team\n30,Cy,IT\n`, 60_005],
  ["many records above it", `${MANY}\ndept,head,budget\nIT,Ada,200\n`, 60_006],
  ["a digit in a name, under codes", `${CODED}\nQ1,budget\nIT,200\n`, 6],
])("a second table with %s is refused by its line", (_name, input, line) => {
  const { status, stderr } = replay({}, input, { args: ["-o", "out.csv"] });
  expect(stderr).toContain(`in.csv, line ${line}: this looks like the header of a second table`);
  expect(status).toBe(3);
});

test.each([
  ["a blank line", `${STAFF}\nCy,IT,30\n`, {}, 4],
  ["a word under a single figure", "name,age\nAda,30\n\nBo,old\n", {}, 2],
  ["a placeholder after one", `${STAFF}\nCy,IT,n/a\n`, {}, 4],
  ["a word after a record of two lines", `${STAFF}"Cy\nLee",IT,30\nDi,HR,secret\n`, {}, 5],
  ["the same header again", `${STAFF}\n${STAFF}`, {}, 6],
  ["a word beside a code like the others", `${CODED}\nE104,secret\n`, {}, 4],
  ["skipEndLines", `${STAFF}\ndept,head,budget\nIT,Ada,200\n`, { skipEndLines: 2 }, 3],
  ["skipFooter off", `${STAFF}\nCy,IT,secret\n`, { skipFooter: false }, 4],
])("with %s there is one table", (_name, input, source, kept) => {
  expect(replay({ source }, input).stats.records.kept).toBe(kept);
});

test("in a sheet, lastRow ends the first table", async () => {
  const workbook = new ExcelJS.Workbook();
  const rows = [["name", "pay"], ["Ada", 10], ["Bo", 20], [], ["Budgets"], ["dept", "budget"], ["IT", 200]];
  workbook.addWorksheet("Q1").addRows(rows);
  const bytes = Buffer.from(await workbook.xlsx.writeBuffer());
  expect(replay({}, bytes, { name: "in.xlsx" }).stderr).toContain('in.xlsx, sheet "Q1", line 6: this looks like');
  expect(replay({ source: { lastRow: 3 } }, bytes, { name: "in.xlsx" }).stdout).toBe("name,pay\nAda,10\nBo,20\n");
});
