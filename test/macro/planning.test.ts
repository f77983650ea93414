import { describe, expect, test } from "vitest";
import { InputError, MacroError } from "../../src/values/errors.js";
import { runMacro } from "../support/actions.js";

const errorOf = (macro, input) => runMacro(macro, input).then(undefined, (error) => error);
const onlyId = { action: "map", fields: [{ name: "id", attribute: "id" }] };
const upperName = { action: "compute", into: "name", value: "{dataset.name.toUpperCase()}" };

describe("names", () => {
  test.each([
    [
      "an action works in place however it spells a declared name",
      { attributes: { name: {} }, transform: [{ action: "mask", attribute: "NAME" }] },
      ["id,name", "1,***", "1,***"],
    ],
    [
      "or a name that was used before",
      {
        transform: [
          upperName,
          { action: "update", attribute: "Name", value: "{dataset.name}!", when: "source.line > 2" },
        ],
      },
      ["id,name", "1,ADA", "1,BO!"],
    ],
    ["a name that map left out is free", { transform: [onlyId, upperName] }, ["id,name", "1,ADA", "1,BO"]],
    [
      "also to rename to",
      { transform: [onlyId, { action: "rename", attribute: "id", to: "name" }, upperName] },
      ["name", "1", "1"],
    ],
    [
      "so is that of an ignored column",
      { attributes: { id: {} }, otherAttributes: "ignore", transform: [upperName] },
      ["id,name", "1,ADA", "1,BO"],
    ],
    [
      "an ignored column that is put back has its place in the source",
      { attributes: { name: {} }, otherAttributes: "ignore", transform: [{ action: "use", attributes: ["id"] }] },
      ["id,name", "1,Ada", "1,Bo"],
    ],
    [
      "use brings back what map left out",
      { transform: [onlyId, { action: "use", attributes: ["name"] }, upperName] },
      ["id,name", "1,ADA", "1,BO"],
    ],
    [
      "all attributes are those of the column list",
      { select: { query: "SELECT id FROM dataset" }, reject: [{ action: "reject-duplicates" }] },
      ["id", "1"],
    ],
    ["or those of map", { transform: [onlyId, { action: "reject-duplicates" }] }, ["id", "1"]],
  ])("%s", async (_, macro, lines) => {
    expect((await runMacro(macro, ["id,name", "1,Ada", "1,Bo"])).lines).toEqual(lines);
  });

  const needs = (...names) => names.map((attribute) => ({ action: "reject-empty", attribute }));

  test.each([
    [{ attributes: { phone1: {} }, reject: needs("phnoe1") }, MacroError, 'Did you mean "phone1"?'],
    [{ transform: [{ action: "sequence", into: "number" }, ...needs("numbr")] }, MacroError, 'Did you mean "number"?'],
    [{ transform: [{ action: "rename", attribute: "id", to: "no" }, ...needs("id")] }, MacroError, 'renamed to "no"'],
    [
      {
        attributes: { hired: { type: "date" } },
        transform: [{ action: "add-time", attribute: "hierd", amount: 1, unit: "days" }],
      },
      MacroError,
      'Did you mean "hired"?',
    ],
    [{ reject: needs("phone1", "phone2") }, InputError, '"phone2"'],
    [{ reject: needs("phnoe1") }, InputError, "phone1"],
  ])("%j does not fit", async (macro, kind, message) => {
    const error = await errorOf(macro, ["id,phone1,hired", "1,2,"]);
    expect(error).toBeInstanceOf(kind);
    expect(error.message).toContain(message);
  });
});

test("a sensitive column is masked under each of its names", async () => {
  const attributes = { pay: { sensitivity: "PII" }, amount: { from: "pay", type: "number" } };
  const { rejects, stats } = await runMacro({ attributes }, ["pay", "4711", "hidden"]);
  expect(rejects).toMatchObject([{ pay: "***", amount: "***" }]);
  expect(JSON.stringify([rejects, stats.attributes])).not.toMatch(/4711|hidden/);
});

test("all faults come together, in the order of the text", async () => {
  const macro = {
    gates: [{ metric: "invalid", attribute: "a", pattern: "[", max: 0 }],
    attributes: { a: { type: "date", format: "dd/mm/yyyy" }, b: { type: "number" } },
    select: { query: "a LIKE" },
    reject: [{ action: "reject-emtpy" }, { action: "reject-matching", attribute: "a", pattern: "(" }],
    transform: [
      { action: "add-time", attribute: "b", amount: 1, unit: "days", when: "process.exit()" },
      { action: "lookup", attribute: "a", table: "none", match: "x", take: "y" },
      { action: "compute", into: "c", value: "{config.none}" },
      { action: "add-time", attribute: "c", amount: 1, unit: "days" },
    ],
    output: { routes: [{ when: "1 +", path: "x.csv" }] },
  };
  const { faults } = await errorOf(macro, ["a,b"]);
  const text = JSON.stringify({ version: 1, ...macro });
  const places = [
    '"["',
    '"dd/mm/yyyy"',
    '"a LIKE"',
    '"reject-emtpy"',
    '"("',
    '"b","amount"',
    '"process',
    '"none"',
    '"{config',
    '"1 +"',
  ];
  expect(faults.map(({ column }) => column)).toEqual(places.map((place) => text.indexOf(place) + 1));
});
