import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/values/limits.js";
import { runMacro } from "../support/actions.js";
import { replay } from "../support/command.js";

const on = (action, options) => ({ action, attribute: "v", ...options });
const times = (count, action) => Array.from({ length: count }, () => action);
const list = { attributes: { v: { multivalued: true } } };
const many = times(2000, "a").join("|");
const wide = { justify: "left-trim", width: 1e6 };
const table = { tables: { t: { records: [{ key: "a", all: times(1000, "x") }] } } };

test.each([
  ["a template that doubles", times(30, on("update", { value: "{dataset.v}{dataset.v}" })), {}, "producedCharacters"],
  ["a list that doubles", times(30, on("list-append", { value: "{dataset.v}" })), list, "producedItems"],
  [
    "a list of long texts that doubles",
    [on("update", { value: "{space(1e6)}" }), ...times(15, on("list-append", { value: "{dataset.v}" }))],
    list,
    "producedCharacters",
  ],
  ["long items from list-replace", [on("list-replace", { value: "{space(1e6)}" })], list, "producedCharacters"],
  ["from replace-text", [on("replace-text", { find: "a", with: "b".repeat(1e5) })], list, "producedCharacters"],
  ["from scan", [on("scan", { find: "a", function: "change", with: "b".repeat(1e5) })], list, "producedCharacters"],
  ["from padding", [on("scan", { find: "x", function: "change", with: "", ...wide })], list, "producedCharacters"],
  [
    "lists for each item",
    [on("lookup", { table: "t", match: "key", take: "all" })],
    { ...list, ...table },
    "producedItems",
  ],
  [
    "too many occurrences to scan",
    [
      on("update", { value: "{space(2e6)}" }),
      on("scan", { find: " ", function: "change", with: "", occurrences: "all" }),
    ],
    {},
    "producedItems",
  ],
  ["work for each item", [on("list-filter", { keep: "value.repeat(1e7).length > 0" })], list, "expressionWork"],
])("%s rejects its record alone, and names the limit", async (_, transform, macro, limit) => {
  const guarded = transform.map((action) => ({ ...action, when: "dataset.n == '1'" }));
  const { lines, rejects } = await runMacro({ ...macro, transform: guarded }, ["n,v", `1,${many}`, "2,b"]);
  expect(lines).toEqual(["n,v", "2,b"]);
  expect(rejects).toMatchObject([{ _detail: expect.stringContaining(`limit of ${LIMITS[limit]}`) }]);
});

test("explode cannot multiply rows past the limit", async () => {
  const attributes = { a: { multivalued: true }, b: { multivalued: true }, c: { multivalued: true } };
  const transform = ["a", "b", "c"].map((name) => ({ action: "explode", attributes: [name] }));
  const run = runMacro({ attributes, transform }, ["a,b,c", times(3, many).join()]);
  await expect(run).rejects.toThrow(/limit of 2,?000,?000/);
});

describe("with a heap of 512 MB", () => {
  const env = { NODE_OPTIONS: "--max-old-space-size=512" };
  const numbers = ["v", ...Array.from({ length: 2000 }, (_, n) => n)].join("\n");
  const grown = (part, count) => `{(dataset.v + '${part}').repeat(${count}).toUpperCase()}`;

  test.each([
    ["texts of two bytes a character", [on("update", { value: grown("€", 4e6) })]],
    ["texts inside lists", [on("list-append", { value: grown("a", 4e6) })]],
    ["several steps", [..."abcdef"].map((into) => ({ action: "compute", into, value: grown(into, 1e4) }))],
  ])("%s are refused before they fill it", (_, transform) => {
    const { status, stderr } = replay({ transform }, numbers, { env });
    expect([status, stderr]).toEqual([3, expect.stringContaining("limit of 256 MB")]);
  });

  test("so is a source value with too many items", () => {
    const { status, stderr } = replay(list, `v\n${"ab|".repeat(2 * LIMITS.producedItems)}\n`, { env });
    expect([status, stderr]).toEqual([
      3,
      expect.stringContaining(`"v" has more than the limit of ${LIMITS.producedItems}`),
    ]);
  });
});

test("any number of ordinary steps may work on long texts", async () => {
  const transform = times(200, on("scan", { find: "x", function: "change", with: "y" }));
  const texts = Array.from({ length: 100 }, (_, n) => `${n}`.padEnd(5000, "a"));
  expect((await runMacro({ transform }, ["v", ...texts])).lines).toEqual(["v", ...texts]);
});

test("a text is rewritten in thousands of places", async () => {
  const transform = [on("strip-html"), on("normalize"), on("replace-text", { find: "e", with: "io" })];
  const { lines } = await runMacro({ transform }, ["v", "é<b>a".repeat(9000)]);
  expect(lines).toEqual(["v", "ioa".repeat(9000)]);
});
