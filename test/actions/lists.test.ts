import { describe, expect, test } from "vitest";
import { runMacro, valuesAfter } from "../support/actions.js";

const on = (action, options) => ({ action, attribute: "v", ...options });
const texts = { attributes: { v: { multivalued: true } } };
const numbers = { attributes: { v: { multivalued: true, type: "number" } } };

test.each([
  ["list-clean", on("list-clean"), texts, ["é||b|e\u0301|B", "|", ""], [["é", "b", "B"], null, null]],
  ["list-clean: empties", on("list-clean", { empties: false }), texts, ["a|||a"], [["a", null, null]]],
  ["list-clean: duplicates", on("list-clean", { duplicates: false }), texts, ["a||a"], [["a", "a"]]],
  ["list-clean: numbers", on("list-clean"), numbers, ["0|1|1.0"], [[0, 1]]],
  ["list-clean: a single value", on("list-clean"), {}, ["a|a", " "], ["a|a", null]],
  ["list-append", on("list-append", { value: "a" }), texts, ["a|b", ""], [["a", "b", "a"], ["a"]]],
  [
    "list-append: unique",
    on("list-append", { value: "a", unique: true }),
    texts,
    ["a|a", "b"],
    [
      ["a", "a"],
      ["b", "a"],
    ],
  ],
  [
    "list-append: a list, or nothing",
    on("list-append", { value: "{dataset.v}" }),
    texts,
    ["a|b", ""],
    [["a", "b", "a", "b"], null],
  ],
  ["list-append: keeps the type", on("list-append", { value: "{dataset.n}" }), numbers, ["7"], [[7, 0]]],
  ["list-append: to a single value", on("list-append", { value: "b" }), {}, ["a"], [["a", "b"]]],
  ["list-filter: keep", on("list-filter", { keep: "value > 1" }), numbers, ["1|2||3", "0"], [[2, 3], null]],
  ["list-filter: drop", on("list-filter", { drop: "value == dataset.n" }), texts, ["0|1", "0|1"], [["1"], ["0"]]],
  ["list-filter: SQL", on("list-filter", { keep: { sql: "value LIKE 'a%'" } }), texts, ["ab|ba"], [["ab"]]],
  ["list-filter: a whole match", on("list-filter", { keep: { pattern: "b+" } }), texts, ["bb|abb|"], [["bb"]]],
  ["list-filter: a single value", on("list-filter", { drop: { pattern: "b" } }), {}, ["a", "b"], ["a", null]],
  ["list-replace", on("list-replace", { value: "<{value}>" }), texts, ["a||b", ""], [["<a>", null, "<b>"], null]],
  ["list-replace: keeps the type", on("list-replace", { value: "{value}0" }), numbers, ["1|2"], [[10, 20]]],
  [
    "list-replace: condition",
    on("list-replace", { value: "{dataset.v.size()}", condition: "value == null || value == dataset.n" }),
    texts,
    ["0||1"],
    [["3", "3", "1"]],
  ],
  [
    "list-replace: an item that fails rejects the record",
    on("list-replace", { value: "{value}x" }),
    numbers,
    ["1", ""],
    [null],
  ],
])("%s", async (_, action, macro, before, after) => {
  expect(await valuesAfter(action, before, macro)).toEqual(after);
});

test.each([{}, { keep: "true", drop: "true" }])("list-filter cannot have %j", async (options) => {
  await expect(valuesAfter(on("list-filter", options), ["a"])).rejects.toThrow('needs either "keep" or "drop"');
});

describe("explode", () => {
  const attributes = { k: { multivalued: true }, v: { multivalued: true } };
  const explode = { action: "explode", attributes: ["k", "v"] };

  test("gives one row for empty lists, and rejects uneven ones", async () => {
    const { lines, events, stats } = await runMacro({ attributes, transform: [explode] }, [
      "n,k,v",
      "1,a|b,|y",
      "2,,",
      "3,a|b,x",
    ]);
    expect(lines).toEqual(["n,k,v", "1,a,", "1,b,y", "2,,"]);
    expect(events).toEqual([[4, "explode:k,v"]]);
    expect(stats.records).toMatchObject({ read: 3, rejected: 1, kept: 2, written: 3 });
  });

  test("is rejected by one row, and filtered by all", async () => {
    const transform = [
      explode,
      { action: "filter", condition: "dataset.k != 'a'" },
      on("reject-values", { values: ["bad"] }),
    ];
    const { lines, stats } = await runMacro({ attributes, transform }, [
      "n,k,v",
      "1,a|b,x|y",
      "2,a|a,x|y",
      "3,b|c,x|bad",
    ]);
    expect(lines).toEqual(["n,k,v", "1,b,y"]);
    expect(stats.records).toMatchObject({ read: 3, filtered: 1, rejected: 1, kept: 1, written: 1 });
  });
});
