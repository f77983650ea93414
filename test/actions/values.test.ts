import { describe, expect, test } from "vitest";
import { MacroError } from "../../src/values/errors.js";
import { runMacro, valuesAfter } from "../support/actions.js";

const on = (action, options) => ({ action, attribute: "v", ...options });
const declared = (v) => ({ attributes: { v } });
const list = declared({ multivalued: true });
const number = declared({ type: "number" });
const secret = { config: { secret: "Jefe" } };
// Test case 2 of RFC 4231.
const HMAC = ["what do ya want for nothing?", "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"];

test.each([
  ["default", on("default", { value: "x" }), {}, ["a", ""], ["a", "x"]],
  ["default: a number stays one", on("default", { value: 5 }), number, ["0", ""], [0, 5]],
  ["default: a list stays one", on("default", { value: "x" }), list, ["a|b", ""], [["a", "b"], ["x"]]],
  ["default: fails only where it is needed", on("default", { value: "n{dataset.n}" }), number, ["1"], [1]],
  ["update", on("update", { value: "<{dataset.v}>" }), {}, ["a", ""], ["<a>", "<>"]],
  ["update: to empty", on("update", { value: "", when: "dataset.v == 'a'" }), {}, ["a", "b"], [null, "b"]],
  ["update: keeps the type", on("update", { value: "{dataset.v}0" }), number, ["4"], [40]],
  ["update: onError", on("update", { value: "{dataset.v}x", onError: "empty" }), number, ["4"], [null]],
  ["compute: keeps the type", { action: "compute", into: "v", value: "{dataset.v * 2}" }, number, ["4"], [8]],
  [
    "compute: type",
    { action: "compute", into: "v", value: "{dataset.v > 4}", type: "boolean" },
    number,
    ["4"],
    [false],
  ],
  ["compute: a number", { action: "compute", into: "v", value: "{dataset.v}0", type: "number" }, {}, ["04"], [40]],
  ["fill-down", { action: "fill-down", attributes: ["v"] }, number, ["", "0", "", "2", ""], [null, 0, 0, 2, 2]],
  [
    "replace-values: once, and whole values only",
    on("replace-values", { values: { a: "b", b: "a", é: "", x: null, ["__proto__"]: 1 } }),
    {},
    ["a", "b", "ab", "A", "e\u0301", "x", "__proto__", "toString", ""],
    ["b", "a", "ab", "A", null, null, "1", "toString", null],
  ],
  ["replace-values: ignoreCase", on("replace-values", { values: { a: "b" }, ignoreCase: true }), {}, ["A"], ["b"]],
  ["replace-values: each item", on("replace-values", { values: { a: "b" } }), list, ["a||c"], [["b", null, "c"]]],
  [
    "replace-values: numbers",
    on("replace-values", { values: { "-1": null, 7: "8" } }),
    number,
    ["-1", "7.0"],
    [null, 8],
  ],
  ["sequence", { action: "sequence", into: "v" }, {}, ["a", "a"], [1, 2]],
  [
    "sequence: start and when",
    { action: "sequence", into: "v", start: 0, when: "dataset.n != '1'" },
    number,
    ["", "", ""],
    [0, null, 1],
  ],
  ["mask: redact", on("mask"), list, ["a|bcde", ""], [["***", "***"], null]],
  ["mask: keep-last", on("mask", { method: "keep-last" }), number, ["001234", "1234"], ["**1234", "****"]],
  ["mask: count", on("mask", { method: "keep-last", count: 1 }), {}, ["😀a😀"], ["**😀"]],
  ...["secret", "config.secret", "{config.secret}"].map((key) => [
    `mask: hash with the key ${key}`,
    on("mask", { method: "hash", key }),
    secret,
    [HMAC[0], ""],
    [HMAC[1], null],
  ]),
])("%s", async (_, action, macro, before, after) => {
  expect(await valuesAfter(action, before, macro)).toEqual(after);
});

test.each([
  [on("default", { value: "soon" }), number, "soon"],
  [on("replace-values", { values: { 1: "one" } }), number, 'The attribute is a number, and "one" is not.'],
  [on("replace-values", { values: { true: "yes" } }), declared({ type: "boolean" }), 'and "yes" is not.'],
  [on("replace-values", { values: { "": "x" } }), {}, 'The action "default" sets them.'],
  [on("replace-values", { values: { a: "1", A: "2" }, ignoreCase: true }), {}, '"a" and "A" are equal here'],
  [on("rename", { to: "n" }), {}, 'There already is an attribute "n".'],
  [{ action: "map", fields: [{ name: "a" }, { name: "a" }] }, {}, 'Two fields are named "a".'],
  [{ action: "map", fields: [{ name: "a", attribute: "v", value: "" }] }, {}, "but not both"],
  [on("mask", { count: 2 }), {}, '"count" needs "method": "keep-last".'],
  [on("mask", { key: "secret" }), secret, '"key" needs "method": "hash".'],
  [on("mask", { method: "hash" }), secret, "must name an entry of config"],
  [on("mask", { method: "hash", key: "k" }), { config: { k: "" } }, "--set k="],
])("%j is a fault", async (action, macro, message) => {
  const error = await valuesAfter(action, ["1"], macro).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(MacroError);
  expect(error.message).toContain(message);
});

test("a key that stands in the action is refused, and not repeated", async () => {
  const error = await valuesAfter(on("mask", { method: "hash", key: "hunter2" }), ["a"], secret).catch(
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(MacroError);
  expect(error.message).not.toMatch(/hunter2|Jefe/);
});

test("a value that does not fit its attribute's type rejects the record", async () => {
  const { rejects } = await runMacro({ ...number, transform: [on("update", { value: "{dataset.w}" })] }, [
    "v,w",
    "1,2",
    "1,x",
  ]);
  expect(rejects).toMatchObject([{ _line: 3, _events: ["update:v"], _detail: expect.stringContaining('"x"') }]);
});

test.each([
  [
    "compute goes last, or keeps its place",
    [
      { action: "compute", into: "c", value: 3 },
      { action: "compute", into: "a", value: 0 },
    ],
    ["a,b,c", "0,2,3"],
  ],
  [
    "rename",
    [
      { action: "rename", attribute: "a", to: "z" },
      { action: "update", attribute: "b", value: "{dataset.z}" },
    ],
    ["z,b", "1,1"],
  ],
  [
    "ignore",
    [
      { action: "ignore", attributes: ["a"] },
      { action: "update", attribute: "b", value: "{dataset.a}" },
    ],
    ["b", "1"],
  ],
  [
    "use",
    [
      { action: "ignore", attributes: ["a", "b"] },
      { action: "use", attributes: ["b", "a"] },
    ],
    ["a,b", "1,2"],
  ],
  ["mask: into", [{ action: "mask", attribute: "a", into: "m" }], ["a,b,m", "1,2,***"]],
  [
    "map reads the attributes as they were",
    [
      {
        action: "map",
        fields: [
          { name: "a", attribute: "b" },
          { name: "b", value: "{dataset.a}" },
          { name: "c", default: "x" },
        ],
      },
    ],
    ["a,b,c", "2,1,x"],
  ],
])("%s", async (_, transform, lines) => {
  expect((await runMacro({ transform }, ["a,b", "1,2"])).lines).toEqual(lines);
});

test("fill-down starts afresh in each file, and sequence goes on", async () => {
  const transform = [
    { action: "fill-down", attributes: ["v"] },
    { action: "sequence", into: "n" },
  ];
  const { lines } = await runMacro({ transform }, { "1.csv": "n,v\n0,a\n0,\n", "2.csv": "n,v\n0,\n" });
  expect(lines).toEqual(["n,v", "1,a", "2,a", "3,"]);
});

describe("uuid", () => {
  test("is random for equal records", async () => {
    const values = await valuesAfter({ action: "uuid", into: "v" }, ["a", "a"]);
    expect(values[0]).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
    expect(values[1]).not.toBe(values[0]);
  });

  test("follows from the attributes, each in its place", async () => {
    const input = ["n,a,b", "1,Zoé,x", "2,Zoe\u0301,x", "3,Zo,éx", "4,,Zoé|x", "5,,"];
    const { records } = await runMacro({ transform: [{ action: "uuid", into: "id", attributes: ["a", "b"] }] }, input, {
      to: "jsonl",
    });
    // From Python's uuid.uuid5.
    expect(records.map(({ id }) => id)).toEqual([
      "90b7dabd-b5f8-5b7f-aa7f-375ef9aa6e6d",
      "90b7dabd-b5f8-5b7f-aa7f-375ef9aa6e6d",
      "a8ef8e5c-56e1-5f74-8182-7ed2ca2804fa",
      "6a3980f2-1c9f-5b73-8d59-175a0df682ce",
      null,
    ]);
  });
});

test("collect writes each combination once, in order, from the records that reach it", async () => {
  const macro = {
    config: { name: "teams" },
    reject: [{ action: "reject-empty", attribute: "n" }],
    transform: [{ action: "collect", attributes: ["team", "site"], path: "out/{config.name}.csv" }],
  };
  const { folder } = await runMacro(macro, ["n,site,team", "1,b,IT", ",a,XX", "2,a,HR", "3,b,IT", "4,a,IT"]);
  expect(folder.read("out/teams.csv")).toBe("team,site\nIT,b\nHR,a\nIT,a\n");
});
