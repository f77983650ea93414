import { expect, test } from "vitest";
import { runMacro } from "../support/actions.js";

const DECOMPOSED = "Zoe\u0301";
const on = (action, options) => ({ action, attribute: "v", ...options });
const declared = (v) => ({ attributes: { v } });
const list = declared({ multivalued: true });
const table = (...codes) => ({ tables: { t: { records: codes.map((code) => ({ code })) } } });
const foreignKey = on("reject-unknown", { table: "t", match: "code" });

test.each([
  ["reject-empty: nothing, or spaces", on("reject-empty"), {}, ["a", "0"], ["", " ", "\u00a0\t"]],
  ["reject-empty: an empty item", on("reject-empty"), list, ["a|b"], ["", "a||b"]],
  ["reject-empty: zero and false are values", on("reject-empty"), declared({ type: "boolean" }), ["no"], [""]],
  [
    "reject-empty: a date that means none",
    on("reject-empty"),
    declared({ type: "date", format: "filetime" }),
    [],
    ["0"],
  ],
  ["reject-values", on("reject-values", { values: ["Zoé", 1] }), {}, ["zoé", "", "01"], ["Zoé", DECOMPOSED, "1"]],
  ["reject-values: ignoreCase", on("reject-values", { values: ["Zoé"], ignoreCase: true }), {}, ["Zoe"], ["ZOÉ"]],
  ["reject-values: any item", on("reject-values", { values: ["x"] }), list, ["a||b"], ["a|x"]],
  [
    "reject-values: numbers by value",
    on("reject-values", { values: ["007", 2.5] }),
    declared({ type: "number" }),
    ["70"],
    ["7", "2.50"],
  ],
  [
    "reject-values: dates as ISO, as written, or as the source has them",
    on("reject-values", { values: ["1900-01-01", "19700101000000", "31/12/9999"] }),
    declared({ type: "date", format: "dd/MM/yyyy", multivalued: true }),
    ["02/01/1900|01/01/2000"],
    ["01/01/1900", "01/01/1970", "01/01/2000||31/12/9999"],
  ],
  ["reject-other-values", on("reject-other-values", { values: ["a"] }), {}, ["a", ""], ["A", "constructor"]],
  ["reject-other-values: ignoreCase", on("reject-other-values", { values: ["a"], ignoreCase: true }), {}, ["A"], ["b"]],
  ["reject-other-values: every item", on("reject-other-values", { values: ["a", "b"] }), list, ["b||a"], ["a|c"]],
  ["reject-unknown", foreignKey, table("Zoé", "Zoé", "", null), [DECOMPOSED, ""], ["zoé"]],
  ["reject-unknown: a column of numbers", foreignKey, table(7), ["007"], ["8", "x"]],
  ["reject-unknown: a column of lists", foreignKey, { ...list, ...table(["a", "b"], ["c"]) }, ["b|c"], ["a|d"]],
  ["reject-unless", { action: "reject-unless", condition: "dataset.v.length > 1" }, {}, ["ab"], ["a", ""]],
  ["reject-unless: SQL", { action: "reject-unless", condition: { sql: "v <> 'x'" } }, {}, ["a"], ["x", ""]],
  ["reject-duplicates", { action: "reject-duplicates", attributes: ["v"] }, {}, ["Zoé", "zoé", "", ""], [DECOMPOSED]],
  [
    "reject-duplicates: ignoreCase",
    { action: "reject-duplicates", attributes: ["v"], ignoreCase: true },
    {},
    ["Zoé", "", ""],
    ["ZOÉ"],
  ],
  [
    "reject-duplicates: by value",
    { action: "reject-duplicates", attributes: ["v"] },
    declared({ type: "number" }),
    ["7"],
    ["7.0"],
  ],
  ["when", on("reject-values", { values: ["a"], when: "dataset.n == '1'" }), {}, ["a"], ["a"]],
])("%s", async (_, check, macro, passing, failing) => {
  const input = ["n,v", ...[...passing, ...failing].map((value, n) => `${n},"${value}"`)];
  const { rejects } = await runMacro({ ...macro, reject: [{ ...check, event: "no" }] }, input);
  const expected = failing.map((_, n) => [String(passing.length + n), ["no"]]);
  expect(rejects.map(({ n, _events }) => [n, _events])).toEqual(expected);
});

test("reject-duplicates takes all attributes by default, and names the first one's line", async () => {
  const { rejects, lines } = await runMacro({ reject: [{ action: "reject-duplicates" }] }, [
    "a,b",
    "1,23",
    "12,3",
    "1,4",
    "12,3",
  ]);
  expect(lines).toEqual(["a,b", "1,23", "12,3", "1,4"]);
  expect(rejects).toMatchObject([{ _line: 5, _detail: expect.stringMatching(/line 3\b/) }]);
});

test("the detail has the value and the reason", async () => {
  const { rejects } = await runMacro({ ...table("a"), reject: [foreignKey] }, ["v", "x"]);
  expect(rejects[0]._events).toEqual(["reject-unknown:v"]);
  expect(rejects[0]._detail).toContain('"x" is not in column code of the table t');
});

test.each(["reject", "transform"])("a filter in %s raises no event", async (stage) => {
  const macro = { [stage]: [{ action: "filter", condition: "dataset.v == 'a'" }] };
  const { lines, stats } = await runMacro(macro, ["n,v", "1,a", "2,b", "3,"]);
  expect(lines).toEqual(["n,v", "1,a"]);
  expect(stats.records).toMatchObject({ read: 3, filtered: 2, rejected: 0, kept: 1 });
  expect(stats.events).toEqual({});
});
