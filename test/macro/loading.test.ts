import path from "node:path";
import { Type } from "@sinclair/typebox";
import { describe, expect, test } from "vitest";
import { defineAction } from "../../src/actions/definition.js";
import { BUILT_IN } from "../../src/macro/definitions.js";
import { readMacro } from "../../src/macro/load.js";
import { fillPath, resolvePath } from "../../src/macro/paths.js";
import { faultAt } from "../../src/macro/places.js";
import { MacroError, SettingError, UsageError } from "../../src/values/errors.js";
import { folderWith } from "../support/command.js";

const read = (text, options = {}, definitions = BUILT_IN) => readMacro({ text, file: "m.json" }, options, definitions);
const readKeys = (keys, ...rest) => read(JSON.stringify({ version: 1, ...keys }), ...rest);
const placed = ({ line, column, message }) => `${line}:${column} ${message}`;

describe("the text of a macro", () => {
  test("may have a byte-order mark, comments and trailing commas", async () => {
    const folder = folderWith({ "sub/m.json": '\uFEFF// one\n{ /* two */ "version": 1, "title": "é", "gates": [], }' });
    const { macro, faults } = await readMacro(folder.at("sub/m.json"), {}, BUILT_IN);
    expect(faults).toEqual([]);
    expect(macro).toMatchObject({ folder: folder.at("sub"), settings: { version: 1, title: "é", gates: [] } });
  });

  test.each([
    [" \n", "m.json:1:1: The macro is empty."],
    ["// nothing", "m.json:1:11: Not valid JSON: expected a value."],
    ["[]", "m.json:1:1: A macro is an object"],
    ['{\r\n"version": 1\r\n  "title": "" }', "m.json:3:3: Not valid JSON: expected a comma"],
    ["{ version: 1 }", "m.json:1:3: Not valid JSON: keys and text need double quotes."],
    ['{ "title": "\\d" }', "m.json:1:12: Not valid JSON: a backslash in text must be doubled"],
    ['\uFEFF{ "version": 2, "novelty": 1 }', "m.json:1:14: This macro is of version 2"],
    ['{ "version": 2 }', "upgrade"],
    ["[".repeat(100_000), "m.json:1:201: The macro is nested deeper than the limit of 200"],
  ])("%# cannot be gone on with", async (text, message) => {
    await expect(read(text)).rejects.toThrow(MacroError);
    await expect(read(text)).rejects.toThrow(message);
  });

  test.each([
    ["none.json", "it does not exist"],
    [".", "it is a folder"],
    ["latin.json", "it is not text in UTF-8"],
  ])("%s cannot be read", async (name, reason) => {
    const folder = folderWith({ "latin.json": Buffer.from('{ "title": "é" }', "latin1") });
    const error = await readMacro(folder.at(name), {}, BUILT_IN).catch((thrown) => thrown);
    expect(error).toEqual(new UsageError(`Cannot read the macro ${folder.at(name)}: ${reason}.`));
  });

  test("has ordinary keys named like object internals", async () => {
    const text = '{ "version": 1, "config": { "__proto__": "a" }, "attributes": { "__proto__": {}, "toString": {} } }';
    const { macro, faults } = await read(text);
    expect(faults).toEqual([]);
    expect(Object.keys(structuredClone(macro).settings.attributes)).toEqual(["__proto__", "toString"]);
    expect([...macro.config]).toEqual([["__proto__", "a"]]);
    expect((await read('{ "version": 1, "__proto__": {} }')).faults[0].message).toMatch(/^Unknown key "__proto__"/);
  });
});

describe("faults", () => {
  test("are all listed, in order, each at its line and column", async () => {
    const { faults } = await read(`{
  "version": 1, "titel": "x",
  "reject": [{ "action": "reject-emtpy", "attribute": "id" }],
  "select": { "skip": 1, "skip": 2, "max": -1 },
  "tables": { "a/b": { "records": [{ "id": 9007199254740993, "pay": 2.50, "big": 1e21 }], "sorce": {} } },
}`);
    expect(faults.map(placed)).toEqual([
      '2:17 Unknown key "titel" in the macro. Did you mean "title"?',
      '3:26 Unknown action "reject-emtpy". Did you mean "reject-empty"?',
      '4:26 The key "skip" is repeated. Keep one of them.',
      '4:44 "max" must be a whole number from 0.',
      "5:44 This number would lose digits. Put it in double quotes.",
      '5:91 Unknown key "sorce" in "a/b". Did you mean "source"?',
    ]);
  });

  const check = (action) => ({ reject: [action] });
  const step = (action) => ({ transform: [action] });
  test.each([
    [{ version: undefined }, 'The macro needs "version": 1.'],
    [{ version: "1" }, '"version" must be 1, not text.'],
    [{ reject: {} }, '"reject" must be a list, not an object.'],
    [check("reject-empty"), 'Item 1 of "reject" must be an object with "action", not text.'],
    [check({ attribute: "a" }), 'Item 1 of "reject" needs "action", the name of what to do.'],
    [
      check({ acton: "filter" }),
      'Item 1 of "reject" needs "action", the name of what to do. Is "acton" meant to be that?',
    ],
    [check({ action: 7 }), '"action" must be the name of an action. "rediscover actions" lists them.'],
    [check({ action: "zzz" }), 'Unknown action "zzz". "rediscover actions" lists them all.'],
    [
      check({ action: "rename", attribute: "a", to: "b" }),
      '"rename" is not a check, so it cannot stand in "reject". Move it to "transform".',
    ],
    [check({ action: "reject-empty" }), '"reject-empty" needs "attribute": text.'],
    [check({ action: "reject-empty", attribute: "" }), '"attribute" must not be empty.'],
    [
      check({ action: "reject-empty", attributes: ["a"] }),
      'Unknown key "attributes" in "reject-empty". Did you mean "attribute"?',
    ],
    [
      check({ action: "reject-empty", attribute: "a", onError: "empty" }),
      'Unknown key "onError" in "reject-empty". Expected action, attribute, description, when or event.',
    ],
    [
      check({ action: "filter", condition: true }),
      '"condition" must be text or an object with "sql", not true or false.',
    ],
    [check({ action: "filter", condition: { SQL: "a" } }), 'Unknown key "SQL" in "condition". Did you mean "sql"?'],
    [step({ action: "ignore", attributes: [] }), '"attributes" must not be empty.'],
    [step({ action: "ignore", attributes: ["a", null] }), 'Item 2 of "attributes" must be text, not null.'],
    [step({ action: "list-filter", attribute: "a", keep: { pattern: 1 } }), '"pattern" must be text, not a number.'],
    [
      step({ action: "list-filter", attribute: "a", keep: { patern: "x" } }),
      'Unknown key "patern" in "keep". Did you mean "pattern"?',
    ],
    [step({ action: "mask", attribute: "a", key: 24681357 }), '"key" must be text, not a number.'],
    [step({ action: "map", fields: [{ value: "x" }] }), 'Item 1 of "fields" needs "name": text.'],
    [
      { attributes: { "a\nb": { type: "numbr" } } },
      '"type" must be "string", "number", "boolean" or "date", not "numbr". Did you mean "number"?',
    ],
    [{ attributes: { a: { from: 0 } } }, '"from" must be text or a whole number from 1.'],
    [{ gates: [{ metric: "read", max: "2" }] }, '"max" must be a number from 0 or text such as "2%".'],
    [{ source: { format: "cvs" } }, expect.stringMatching(/^"format" must be "csv".*not "cvs". Did you mean "csv"\?$/)],
    [{ source: { delimeter: ";" } }, 'Unknown key "delimeter" in "source". Did you mean "delimiter"?'],
    [{ source: { format: "csv", trim: "no" } }, '"trim" must be true or false, not text.'],
  ])("%j", async (keys, message) => {
    expect((await readKeys(keys)).faults.map((fault) => fault.message)).toEqual([message]);
  });

  test("leave a macro that can still be planned, with everything in its position", async () => {
    const sound = { action: "ignore", attributes: ["a"] };
    const { macro } = await readKeys({
      version: 0,
      attributes: { a: { type: "date", requird: true }, b: 1 },
      transform: [null, { action: "compute", into: "x" }, sound],
      gates: [{ metric: "red" }, { metric: "kept", min: 1 }],
      output: { result: "out.csv", merge: { key: [1] }, routes: [{ path: "x" }] },
    });
    expect(macro.settings).toEqual({
      version: 1,
      attributes: { a: { type: "date" } },
      transform: [{ action: "" }, { action: "", into: "x" }, sound],
      gates: [
        { metric: "read", min: 0 },
        { metric: "kept", min: 1 },
      ],
      output: { result: "out.csv" },
    });
  });

  test("are placed at the setting within a part, or at the nearest part that exists", async () => {
    const { macro } = await read(
      '{ "version": 1, "transform": [\n{ "action": "update", "value": "{a}", "attribute": "a" }] }',
    );
    const columnOf = (...place) => faultAt(macro, place[0], "", place[1]).column;
    expect(faultAt(macro, ["transform", 0], "Oh.")).toEqual({ file: "m.json", line: 2, column: 1, message: "Oh." });
    expect(columnOf(["transform", 0], "a")).toBe(52);
    expect(columnOf(["transform", 0], "{a")).toBe(32);
    expect(columnOf(["transform", 0], "value")).toBe(23);
    expect(columnOf(["transform", 0, "when"], "absent")).toBe(1);
  });
});

describe("the definitions of plugins", () => {
  const shout = defineAction({ ...BUILT_IN.actions[0], name: "shout", options: { times: Type.Integer() } });
  const tape = { ...BUILT_IN.readers[0], format: "tape", options: { reel: Type.Integer() } };
  const definitions = { ...BUILT_IN, actions: [...BUILT_IN.actions, shout], readers: [...BUILT_IN.readers, tape] };

  test("are part of the schema", async () => {
    const { faults } = await readKeys(
      {
        source: { reel: 1, delimiter: ";" },
        tables: { t: { source: { format: "csv", reel: 1 } } },
        reject: [{ action: "shout", times: "twice" }],
      },
      {},
      definitions,
    );
    expect(faults.map((fault) => fault.message)).toEqual([
      'Unknown key "reel" in "csv". It belongs to the format tape.',
      '"times" must be a whole number, not text.',
    ]);
  });
});

describe("config", () => {
  const keys = { config: { region: "eu", day: "" } };

  test("is overridden by name", async () => {
    const { macro } = await readKeys(keys, { set: { day: "monday" } });
    expect(Object.fromEntries(macro.config)).toEqual({ region: "eu", day: "monday" });
    await expect(readKeys(keys, { set: { regoin: "us" } })).rejects.toEqual(
      new UsageError('Cannot set "regoin": it is not in the config of m.json. Did you mean "region"?'),
    );
  });

  test("fills in paths, which start from the macro", async () => {
    const { macro } = await readMacro({ text: JSON.stringify({ version: 1, ...keys }), folder: "jobs" }, {}, BUILT_IN);
    expect(resolvePath(macro, "../{config.region}/{1-2}.csv")).toBe(path.resolve("eu/{1-2}.csv"));
    expect(resolvePath(macro, "-")).toBe("-");
    expect(fillPath("{config.a}", new Map([["a", "$&{config.a}"]]))).toBe("$&{config.a}");
    for (const text of ["{config.regoin}", "{dataset.team}.csv", "{config.day}"]) {
      expect(() => fillPath(text, macro.config)).toThrow(SettingError);
    }
  });
});
