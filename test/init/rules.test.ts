// The types, checks and gates that init takes from data and from schemas.
import { expect, test } from "vitest";
import { folderWith } from "../support/command.js";
import { initAndRun } from "./support.js";

const table = (columns) =>
  [Object.keys(columns), ...Object.values(columns)[0].map((_, at) => Object.values(columns).map((all) => all[at]))]
    .map((row) => `${row.join(";")}\n`)
    .join("");

test("a column is typed only where that keeps its meaning", () => {
  const { macro, records } = initAndRun(
    "in.csv",
    table({
      zip: ["01234", "75001"],
      price: ["2.50", "3.10"],
      pay: ["1.234,50", "980,25"],
      born: ["24/12/2019", "01/02/2020"],
      due: ["12/24/2019", "01/02/2020"],
      seen: ["3 févr. 2020", "14 août 2021"],
      active: ["TRUE", "false"],
      count: ["NULL", "7"],
    }),
  );
  expect(macro.source.emptyValues).toEqual(["NULL"]);
  expect(records).toMatchObject([
    {
      zip: "01234",
      price: "2.50",
      pay: 1234.5,
      born: "2019-12-24",
      due: "2019-12-24",
      seen: "2020-02-03",
      active: true,
    },
    { zip: "75001", price: "3.10", pay: 980.25, born: "2020-02-01", due: "2020-01-02", active: false, count: 7 },
  ]);
});

test("what could be read in two ways stays text, and is flagged", () => {
  const columns = { day: ["01/02/2020", "03/04/2020"], amount: ["1.234", "2.500"] };
  const { macro, notes, records } = initAndRun("in.csv", table(columns));
  expect(notes).toMatch(/"day": Day and month are ambiguous.*\n.*"amount": Its numbers are ambiguous/);
  expect(macro.attributes.day.description).toContain("dd/MM/yyyy or MM/dd/yyyy");
  expect(records[0]).toEqual({ day: "01/02/2020", amount: "1.234" });
});

test("a slip is announced by its line, and rejected with a warning", () => {
  const { notes, status, rejects } = initAndRun("in.csv", table({ id: [..."abcdef"], age: [1, 2, "secret", 4, 5, 6] }));
  expect(notes).toContain('"age": 1 of 6 values is not a number (line 4) and will be rejected.');
  expect(notes).not.toContain("secret");
  expect([status, rejects.length]).toEqual([0, 1]);
});

test("the gates fail a later file that has gone wrong", () => {
  const { folder, run } = initAndRun("in.csv", "id,age\na,1\nb,2\n");
  folder.write("later.csv", "id,age\na,1\na,2\n");
  expect(run("later.csv").status).toBe(1);
});

const SQL = `
  CREATE TABLE teams (name text);
  CREATE TABLE public.staff (
    id varchar(3) NOT NULL, pay numeric(6,2) CHECK (pay > 0), hired date, status char(1) CHECK (status IN ('A', 'L'))
  );
  ALTER TABLE ONLY public.staff ADD CONSTRAINT staff_key PRIMARY KEY (id);`;
const TABLE_SCHEMA = {
  fields: [
    { name: "id", constraints: { maxLength: 3 } },
    { name: "pay", type: "number", constraints: { minimum: 1 } },
    { name: "hired", type: "date" },
    { name: "status", constraints: { enum: ["A", "L"] } },
  ],
  primaryKey: "id",
};
const STAFF = `ID;Pay;Hired;Status
E1;1.200,50;24.12.2019;A
E1;1,00;24.12.2019;A
E222;1,00;24.12.2019;A
E3;0,00;24.12.2019;A
E4;1,00;24.12.2019;X
E5;;;
E6;1,00;31.02.2019;L
`;

test.each([
  ["CREATE TABLE", SQL, ["--table", "staff"]],
  ["Table Schema", TABLE_SCHEMA, []],
])("a %s gives the rules, and the data their spelling", (_name, schema, more) => {
  const args = ["--from-schema", "schema", ...more];
  const { folder, macro, notes } = initAndRun("in.csv", STAFF, { args, files: { schema } });
  expect(notes).toContain('"hired": 1 value will be rejected as no date (line 8).');
  folder.write("macro.json", { ...macro, gates: [{ metric: "rejected", max: 5 }] });
  expect(folder.rediscover(["run", "macro.json"]).stdout).toBe("id,pay,hired,status\nE1,1200.5,2019-12-24,A\nE5,,,\n");
});

test("a schema alone gives a macro that is valid, and names the tables left out", () => {
  const folder = folderWith({ "schema.sql": SQL });
  const { stdout, stderr } = folder.rediscover(["init", "--from-schema", "schema.sql"]);
  folder.write("macro.json", stdout);
  expect(stderr).toContain('for "teams", and not "staff"');
  expect(folder.rediscover(["check", "macro.json"]).status).toBe(0);
});
