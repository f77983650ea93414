import { describe, expect, test } from "vitest";
import { InputError, MacroError } from "../../src/values/errors.js";
import { runMacro, valuesAfter } from "../support/actions.js";

const lookup = (options) => ({ action: "lookup", attribute: "v", table: "t", match: "key", take: "id", ...options });
const inline = (...rows) => ({ tables: { t: { records: rows.map(([key, id]) => ({ key, id })) } } });
const roles = inline(["Zoé", "r1"], ["Guest", "r2"], ["Guest", "r2"], ["Nobody", ""], ["", "x"], ["", "y"]);
const list = { attributes: { v: { multivalued: true } } };

test.each([
  [
    "passes over empty keys and harmless repeats",
    {},
    roles,
    ["Guest", "Zoe\u0301", "Nobody", ""],
    ["r2", "r1", null, null],
  ],
  ["rejects a miss", {}, roles, ["guest", "Guest"], ["r2"]],
  ["works backwards", { match: "id", take: "key" }, roles, ["r1"], ["Zoé"]],
  ["ignoreCase", { ignoreCase: true }, roles, ["ZOÉ"], ["r1"]],
  ["keeps a miss", { onMissing: "keep" }, { ...roles, ...list }, ["x||Guest"], [["x", null, "r2"]]],
  ["empties a miss", { onMissing: "empty" }, { ...roles, ...list }, ["x|Guest"], [[null, "r2"]]],
  ["takes the column's type", {}, inline(["a", 1]), ["a"], [1]],
  ["keeps a miss of another type as text", { onMissing: "keep" }, inline(["a", 1]), ["a", "b"], ["1", "b"]],
  [
    "compares numbers by value",
    {},
    { ...inline(["007", "Bond"]), attributes: { v: { type: "number" } } },
    ["7"],
    ["Bond"],
  ],
  [
    "takes lists",
    { onMissing: "empty" },
    inline(["a", ["x", "y"]], ["b", ["z"]]),
    ["a", "b", "c"],
    [["x", "y"], ["z"], null],
  ],
  [
    "joins the lists of a list",
    {},
    { ...inline(["a", ["x", "y"]], ["b", ["z"]]), ...list },
    ["b|a"],
    [["z", "x", "y"]],
  ],
])("lookup %s", async (_, options, macro, before, after) => {
  expect(await valuesAfter(lookup(options), before, macro)).toEqual(after);
});

test("lookup finds each row of a long table, whatever its values", async () => {
  const idOf = (n) => (n % 5 === 0 ? null : n > 5000 && n % 7 === 0 ? `😀${n}` : `id${n}`);
  const rows = Array.from({ length: 9000 }, (_, n) => n);
  const files = { "t.csv": ["key,id,row", ...rows.map((n) => `é${n},${idOf(n) ?? ""},${n}`)].join("\n") };
  const tables = { t: { source: { path: "t.csv" }, attributes: { row: { type: "number" } } } };
  const transform = [lookup({ take: "row", into: "row" }), lookup()];
  const { records } = await runMacro({ tables, transform }, ["v", ...rows.map((n) => `é${n}`)], { files, to: "jsonl" });
  expect(records).toEqual(rows.map((n) => ({ v: idOf(n), row: n })));
});

test("a table with undeclared columns is named where they are refused", async () => {
  const tables = { t: { source: { path: "t.csv" }, attributes: { key: {}, id: {} }, otherAttributes: "fail" } };
  const run = runMacro({ tables, transform: [lookup()] }, ["v", "a"], { files: { "t.csv": "key,id,more\na,b,c\n" } });
  await expect(run).rejects.toThrow(/The table "t" has columns .*"more"/);
});

test.each(["reject", "keep", "empty"])("lookup counts its misses with onMissing %s", async (onMissing) => {
  const { lines, stats } = await runMacro({ ...roles, transform: [lookup({ into: "id", onMissing })] }, [
    "v",
    "Guest",
    "x",
    "y",
  ]);
  expect(lines.slice(0, 2)).toEqual(["v,id", "Guest,r2"]);
  expect(stats.actions[0].counts.misses).toBe(2);
});

describe("a table", () => {
  const fromFile = (content, table = {}, options = {}) =>
    runMacro({ tables: { t: { source: { path: "t.csv" }, ...table } }, transform: [lookup(options)] }, ["v", "a"], {
      files: { "t.csv": content },
    });

  test("has its own attributes and selection", async () => {
    const table = {
      attributes: { key: { from: "Code" }, id: { from: 2, type: "number" } },
      select: { query: "id < 5" },
    };
    expect((await fromFile("Code;No\na;9\na;01\n", table)).lines).toEqual(["v", "1"]);
  });

  test.each([
    ["key,id\na,1\nb,2,3\n", {}, /t\.csv.*\b3\b/],
    ["key,id\na,x\n", { attributes: { id: { type: "number" } } }, /t\.csv.*\b2\b/],
    ["key,ident\na,1\n", {}, /"id"/],
    ["key,id\na,1\nb,2\nb,3\n", {}, /t\.csv.*ambiguous: its rows 2 and 3 both match "b"/],
    ["key,id\nb,2\nb,3\n", { attributes: { key: { sensitivity: "PII" } } }, /both match the same value/],
  ])("in a file that holds %j is an error", async (content, table, message) => {
    await expect(fromFile(content, table)).rejects.toThrow(InputError);
    await expect(fromFile(content, table)).rejects.toThrow(message);
  });

  test.each([
    [{ ignoreCase: true }, inline(["a", "1"], ["A", "2"]), "is ambiguous"],
    [{ table: "tt" }, roles, 'There is no table "tt". Did you mean "t"?'],
    [{ take: "idd" }, roles, 'has no column "idd". Did you mean "id"?'],
    [{}, { tables: { t: {} } }, 'either "source" or "records"'],
    [{}, { tables: { t: { records: [], source: { path: "t.csv" } } } }, 'either "source" or "records"'],
  ])("in the macro can be at fault: %j", async (options, macro, message) => {
    const error = await valuesAfter(lookup(options), ["a"], macro).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(MacroError);
    expect(error.message).toContain(message);
  });
});
