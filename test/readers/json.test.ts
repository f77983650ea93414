import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NUMBER_MARK } from "../../src/engine/batches/batch.js";
import { inputOf } from "../../src/readers/input.js";
import { json } from "../../src/readers/json/index.js";
import { LIMITS } from "../../src/values/limits.js";
import { endsAlikeInAnyBatches, mutated } from "../support/mutation.js";
import { holds } from "../support/property.js";
import { readWith } from "../support/reader.js";

const read = (text, settings = {}, name = "in.json") => readWith(json, text, settings, { name });
const ids = ({ records }) => records.map(({ id }) => id).join();
const faults = (result) => result.faults.map(({ line, raw }) => [line, raw]);

describe("values", () => {
  test.each([
    ['{"a":9007199254740993,"b":2.50,"c":-1E+400}', { a: "9007199254740993", b: "2.50", c: "-1E+400" }],
    ['{"a":true,"b":false,"c":null,"d":"","e":[],"f":{}}', { a: "true", b: "false" }],
    [String.raw`{"caf\u00e9":"\ud83d\ude00\n\"\\\/"," a ":" b "}`, { café: '😀\n"\\/', " a ": " b " }],
    ['{"a":{"b":{"c":1}},"t":["p"],"u":[1,null,"x|y"]}', { "a.b.c": "1", t: ["p"], u: ["1", null, "x|y"] }],
    ['{"p":[{"a":1},null,{"b":2,"a":3}]}', { "p.a": ["1", null, "3"], "p.b": [null, null, "2"] }],
    ['{"p":[{"t":[1,2]},{},{"t":[3]}]}', { "p.t": ["1", "2", null, "3"] }],
    ['{"p":[1,{"a":2}]}', { p: ["1", null], "p.a": [null, "2"] }],
    ['{"xy":[[1, 2],[\n  3,[4]\n]]}', { xy: ["[1, 2]", "[3,[4]]"] }],
    ['{"a.b":1,"a":{"b":2},"c":3,"c":4}', { "a.b": ["1", "2"], c: ["3", "4"] }],
    ['{"__proto__":{"constructor":1}}', { "__proto__.constructor": "1" }],
  ])("%s", async (text, record) => expect((await read(text)).records).toEqual([record]));

  test("NaN and the infinities are text, as in Parquet", async () => {
    const { records } = await read('{"a":NaN,"b":[Infinity,-Infinity]}');
    expect(records).toEqual([{ a: "NaN", b: ["Infinity", "-Infinity"] }]);
  });

  test("a key without a value still has its column", async () => {
    expect((await read('{"a":null,"b":[]}\n{"c":{}}')).columns).toEqual(["a", "b", "c"]);
  });

  test("a number is a typed cell, and a string of digits is not", async () => {
    const context = { expected: [], batchBytes: 1024, found() {}, blank() {} };
    const marks = [];
    for await (const { bytes, spans } of json.read(inputOf("in", Buffer.from('{"a":1,"b":"1"}')), {}, context)) {
      marks.push(bytes[spans[0]], bytes[spans[2]]);
    }
    expect(marks).toEqual([NUMBER_MARK, 0x31]);
  });

  test("any strings read back as JSON.stringify wrote them", () => {
    const text = fc.string({ unit: "binary", minLength: 1 });
    const records = fc.array(fc.dictionary(text, text, { noNullPrototype: true }), { minLength: 1 });
    return holds(
      fc.asyncProperty(records, fc.constantFrom(0, 2), async (written, indent) => {
        expect((await read(JSON.stringify(written, null, indent))).records).toEqual(written);
      }),
    );
  });
});

describe("finding the records", () => {
  test.each([
    ['{"id":1}\r\n\r\n{"id":2}\r{"id":3}', {}, [1, 3, 4]],
    ['[{"id":1},{"id":2},\n{"id":3}]', {}, [1, 1, 2]],
    ['{\n "id": 1\n}\n{\n "id": 2\n}{"id":3}\n', {}, [1, 4, 6]],
    ['[{"id":1}]\n[{"id":2},{"id":3},]', {}, [1, 2, 2]],
    ['# export\n{"id":1}\n{"id":2}\n{"id":3}\ntotal', { skipLines: 1, skipEndLines: 1 }, [2, 3, 4]],
    ['{"x":{"d":[{"id":9}]},"s":"]",\n"d":[{"id":1},{"id":2},{"id":3}],"n":3}', { records: "/d" }, [2, 2, 2]],
    ['{"a/b":[0,{"~":[{"id":1}]}]}\n{"a/b":[0,{"~":[{"id":2},{"id":3}]}]}', { records: "/a~1b/1/~0" }, [1, 2, 2]],
  ])("%j", async (text, settings, lines) => {
    const result = await read(text, settings);
    expect([ids(result), result.lines, result.faults]).toEqual(["1,2,3", lines, []]);
  });

  test("blank lines are counted", async () => expect((await read('\n{"id":1}\n \n\n{"id":2}\n')).blank).toBe(3));

  test("an empty array, or JSON Lines without a line, has no records", async () => {
    expect((await read("[ ]")).records).toEqual([]);
    expect((await read("", {}, "in.jsonl")).records).toEqual([]);
  });
});

describe("a damaged record costs no other, and adds no column", () => {
  const damaged = [
    ...["{oops", '{"x":', '{"x":[', '{"x":"open', '{"x":1,}', '{"x":01}', '{"x":-NaN}', "{'x':1}", "42", "[1,2]"],
    ...[String.raw`{"x":"\ud800"}`, String.raw`{"x":"\q"}`, `${'{"x":'.repeat(201)}1${"}".repeat(201)}`],
  ];

  test.each([...damaged, '{"x":1} and more'])("on a line: %.30s", async (line) => {
    const result = await read(`${line}\n{"id":1}\n${line}\n{"id":2}\n${line}`, {}, "in.jsonl");
    expect([ids(result), result.columns]).toEqual(["1,2", ["id"]]);
    expect(faults(result)).toEqual([1, 3, 5].map((number) => [number, line]));
  });

  test.each(damaged)("in an array: %.30s", async (item) => {
    const result = await read(`[\n  {"id":1},\n  ${item},\n  {"id":2}\n]`);
    expect([ids(result), result.lines, result.columns]).toEqual(["1,2", [2, 4], ["id"]]);
    expect(result.faults).toMatchObject([{ line: 3, event: "malformed", raw: expect.stringContaining(item) }]);
  });

  test("in an array on one line", async () => {
    const result = await read('[{"id":1},{"x":oops,"y":["]"]},null,{"id":2},{"x":}]');
    expect([ids(result), result.faults.map(({ raw }) => raw)]).toEqual([
      "1,2",
      ['{"x":oops,"y":["]"]}', "null", '{"x":}'],
    ]);
  });

  test("among indented objects", async () => {
    const broken = '{\n  "x": "open,\n  "y": [\n    {"id": 9}\n  ]\n}';
    const result = await read(`${broken}\n{\n  "id": 1\n}\n`);
    expect([ids(result), result.lines, faults(result)]).toEqual(["1", [7], [[1, broken]]]);
  });
});

test.each([
  ['[{"id":1},{"id":2}', {}, /truncated/],
  ['[{"id":1},{"id":', {}, /truncated/],
  ['{"d":[{"id":1}],"next":"ab', { records: "/d" }, /truncated/],
  ['{"d":[\n{"id":1},\n{"id":2}\n', {}, /truncated/],
  ['{\n"id":1\n}\n{\n"id":', {}, /truncated/],
  ['[{"id":1}] and more', {}, /line 1: .* text follows its end/],
  ["id,name\n1,Ada\n", {}, /is not JSON/],
  ["<a/>", { records: "/d" }, /not JSON/],
  ["", {}, /is empty/],
  ['{"data":{"items":[]}}', { records: "/items" }, /no array at "\/items".*arrays at "\/data\/items"/],
  ['{"d":{"id":1}}', { records: "/d" }, /no array at "\/d"/],
  ["[]", { records: "data.items" }, /not a JSON Pointer/],
  [`{${Array.from({ length: 20_000 }, (_, n) => `"k${n}":1`)}}`, {}, /limit of 16384 columns/],
  [`{"${"k".repeat(5000)}":1}`, {}, /limit of 4096 characters/],
])("refuses %.40s", (text, settings, message) => expect(read(text, settings)).rejects.toThrow(message));

describe("where each record has a key of its own", () => {
  const lines = (count) => Array.from({ length: count }, (_, n) => `{"k${n}":1}\n`).join("");

  test("the file is refused past the limit", () =>
    expect(read(lines(16_000))).rejects.toThrow(/keep bringing new names, past the limit of 4096 columns/));

  test("a larger record raises the limit", () => {
    const large = `{${Array.from({ length: 4000 }, (_, n) => `"w${n}":1`)}}\n`;
    return expect(read(large + lines(100))).resolves.toBeDefined();
  });
});

describe("on mutated input", () => {
  const records = [{ id: 1.5e30, a: { b: 'é"😀' }, t: [true, null, [2]] }, { p: [{ x: 1 }, { y: "z" }] }, {}];
  const pieces = [...'{}[]",:\\\n\r -e0é', "\\u", "null"];

  test("the outcome is clear, and the same for any size of batch", () => {
    const lines = records.map((record) => JSON.stringify(record)).join("\r\n");
    const indented = records.map((record) => JSON.stringify(record, null, 1)).join("\n");
    const texts = [lines, indented, JSON.stringify(records), JSON.stringify(records, null, 2)];
    return holds(endsAlikeInAnyBatches(json, mutated(texts, pieces)), 400);
  });

  test("so it is with a pointer", () => {
    const texts = [0, 2].map((indent) => JSON.stringify({ m: { d: [1] }, d: records, n: "x" }, null, indent));
    return holds(endsAlikeInAnyBatches(json, mutated(texts, pieces), fc.constant({ records: "/d" })), 200);
  });

  test("a line is sound exactly if JSON.parse takes it", () => {
    const lines = mutated([JSON.stringify(records[0]).replace("😀", "")], [...'[]",:\\ -+.e0', "\\u", "null"]);
    const parses = (line) => {
      try {
        return JSON.parse(line.replace(/}\s*,\s*$/, "}")).constructor === Object;
      } catch {
        return line.trim() === "";
      }
    };
    return holds(
      fc.asyncProperty(lines, async (line) => {
        expect((await read(`{}\n${line}\n{}\n`)).faults.length === 0).toBe(parses(line));
      }),
      400,
    );
  });
});

test.each([
  ["items", `{"a":[${"1,".repeat(LIMITS.recordValues)}1]}`],
  ["keys", `{${'"a":1,'.repeat(LIMITS.recordValues)}"a":1}`],
  ["empty items in parallel lists", `{"a":[${Array.from({ length: 1001 }, (_, n) => `{"k${n}":1}`).join()}]}`],
])("a record of too many %s is malformed", async (_, record) => {
  const result = await read(`${record}\n{"id":1}\n`);
  expect(result.faults.map(({ detail }) => detail)).toEqual(["it has more than the limit of 1000000 values"]);
  expect(result.columns).toEqual(["id"]);
});
