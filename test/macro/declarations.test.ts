import { describe, expect, test } from "vitest";
import { InputError, MacroError } from "../../src/values/errors.js";
import { runMacro } from "../support/actions.js";

const declaring = (attributes, rest) => ({ attributes, ...rest });

describe("declarations", () => {
  test.each([
    ["from a name", declaring({ id: { from: "emp no" } }), ["x,EMP_NO", "a,1"], ["x,id", "a,1"], []],
    ["from a position", declaring({ b: { from: 1 }, a: { from: 2 } }), ["a,b", "1,2"], ["b,a", "1,2"], []],
    ["one column twice", declaring({ a: {}, n: { from: "a", type: "number" } }), ["a", "01"], ["a,n", "01,1"], []],
    ["the macro's spelling", declaring({ first_name: {} }), ["First-Name", "Ada"], ["first_name", "Ada"], []],
    ["optional", declaring({ b: { optional: true } }), ["a", "1"], ["a,b", "1,"], []],
    [
      "ignored",
      declaring({ a: { ignored: true, required: true } }),
      ["a,b", "1,2", ",3"],
      ["b", "2"],
      [[3, "required:a"]],
    ],
    ["required, and only spaces", declaring({ a: { required: true } }), ["a,b", '" ",1'], ["a,b"], [[2, "required:a"]]],
    ["others ignored", declaring({ b: {} }, { otherAttributes: "ignore" }), ["a,b", "1,2"], ["b", "2"], []],
    ["others, of which there are none", declaring({ a: {} }, { otherAttributes: "fail" }), ["a", "1"], ["a", "1"], []],
    [
      "key",
      declaring({ a: { key: true }, b: { key: true, type: "number" } }),
      ["a,b", "1,23", "12,3", "1,23.0", ",4", ",4"],
      ["a,b", "1,23", "12,3"],
      [
        [4, "duplicate-key"],
        [5, "required:a"],
        [6, "required:a"],
      ],
    ],
    [
      "a rejected record claims no key",
      declaring({ a: { key: true }, b: { required: true } }),
      ["a,b", "1,", "1,x"],
      ["a,b", "1,x"],
      [[2, "required:b"]],
    ],
    ["precision of text", declaring({ a: { precision: 2 } }), ["a", "😀é", "abc"], ["a", "😀é"], [[3, "bad-type:a"]]],
    [
      "precision and scale of numbers",
      declaring({ a: { type: "number", precision: 3, scale: 1 } }),
      ["a", "-12.50", "1234", "1.25"],
      ["a", "-12.5"],
      [
        [3, "bad-type:a"],
        [4, "bad-type:a"],
      ],
    ],
    [
      "a bad type is not also missing",
      declaring({ a: { type: "number", required: true } }, { reject: [{ action: "reject-empty", attribute: "a" }] }),
      ["a", "x", "1"],
      ["a", "1"],
      [[2, "bad-type:a"]],
    ],
    [
      "separator",
      declaring({ a: { multivalued: true, separator: "/" } }),
      ["a,b", "x / y|z,1"],
      ["a,b", "x|y\\|z,1"],
      [],
    ],
    [
      "the source's separator",
      declaring({ a: { multivalued: true } }, { source: { separator: "+" } }),
      ["a", "x+y"],
      ["a", "x|y"],
      [],
    ],
    [
      "persistent, before skip and required",
      declaring({ a: { persistent: true, required: true, type: "number" } }, { select: { skip: 1 } }),
      ["a,b", "01,x", ",y", "2,z", ",w"],
      ["a,b", "1,y", "2,z", "2,w"],
      [],
    ],
  ])("%s", async (_, macro, input, lines, events) => {
    expect(await runMacro(macro, input)).toMatchObject({ lines, events });
  });

  test("a persistent value stays within its file", async () => {
    const { lines } = await runMacro(declaring({ a: { persistent: true } }), {
      "1.csv": "a,b\nx,1\n",
      "2.csv": "b,a\n2,\n",
    });
    expect(lines).toEqual(["a,b", "x,1", ",2"]);
  });

  test.each([
    [declaring({ c: {} }), ["a,b", "1,2"], InputError, '"c"'],
    [declaring({ c: { from: 3 } }), ["a,b", "1,2"], InputError, "column 3"],
    [declaring({ "a b": {} }), ["a-b,A_B", "1,2"], InputError, "several columns"],
    [declaring({ a: {} }, { otherAttributes: "fail" }), ["a,b", "1,2"], InputError, '"b"'],
    [declaring({ a: { scale: 1 } }), ["a", "1"], MacroError, '"scale" needs "type": "number"'],
  ])("%j does not fit %j", async (macro, input, kind, message) => {
    const error = await runMacro(macro, input).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(kind);
    expect(error.message).toContain(message);
  });
});

describe("select", () => {
  const input = ["n,v", "1,a", "2,b", "x,a", "4,a", "5,a"];
  const attributes = { n: { type: "number" } };

  test.each([
    [{ skip: 3 }, ["n,v", "4,a", "5,a"], { skipped: 3, rejected: 0 }],
    [{ max: 2 }, ["n,v", "1,a", "2,b"], { rejected: 0, kept: 2 }],
    [{ skip: 1, max: 3, query: "v = 'a'" }, ["n,v", "4,a"], { filtered: 1, rejected: 1, kept: 1 }],
    [{ query: "v = 'b'" }, ["n,v", "2,b"], { filtered: 4, rejected: 0 }],
    [{ query: "n > 4" }, ["n,v", "5,a"], { filtered: 3, rejected: 1 }],
    [{ query: "SELECT *, upper(v) AS up FROM dataset WHERE v = 'b'" }, ["n,v,up", "2,b,B"], { kept: 1 }],
    [{ query: "SELECT *, upper(v) AS v FROM dataset WHERE v = 'b'" }, ["n,v", "2,B"], { kept: 1 }],
    [{ query: "SELECT upper(v) AS up, n FROM dataset WHERE v = 'b'" }, ["up,n", "B,2"], { kept: 1 }],
  ])("%j", async (select, expected, counts) => {
    const { lines, stats } = await runMacro({ attributes, select }, input);
    const { read, skipped, filtered, rejected, kept } = stats.records;
    expect(lines).toEqual(expected);
    expect(stats.records).toMatchObject(counts);
    expect(skipped + filtered + rejected + kept).toBe(read);
  });
});
