import { expect, test } from "vitest";
import { MacroError } from "../../src/values/errors.js";
import { runMacro, valuesAfter } from "../support/actions.js";

const convert = (options) => ({ action: "convert", attribute: "v", ...options });
const declared = (v) => ({ attributes: { v } });
const UUID = "6ba7b810-9dad-11d1-80b4-00c04fd430c8";

test.each([
  [{ type: "number", locale: "de" }, {}, ["1.234,5", ""], [1234.5, null]],
  [{ type: "number", default: 0 }, {}, ["x", ""], [0, null]],
  [{ type: "number", default: "" }, {}, ["x"], [null]],
  [{ type: "number", default: -1 }, { multivalued: true }, ["1|x||2"], [[1, -1, null, 2]]],
  [{ type: "number", min: 0, max: "9.5" }, {}, ["-1", "3", "1e30"], [0, 3, 9.5]],
  [{ type: "number", emptyIf: 0 }, {}, ["0.00", "1"], [null, 1]],
  [{ type: "number", default: 0, min: 1, emptyIf: 1 }, {}, ["x", "2"], [null, 2]],
  [{ type: "integer", default: 7 }, {}, ["12.0", "12.5"], [12, 7]],
  [{ type: "boolean", default: false }, {}, ["Y", "?"], [true, false]],
  [{ type: "boolean", emptyIf: false }, {}, ["no", "yes"], [null, true]],
  [{ type: "date", format: "dd/MM/yyyy", emptyIf: "31/12/9999" }, {}, ["31/12/9999"], [null]],
  [{ type: "date", format: "dd/MM/yyyy", min: "2000-01-01" }, {}, ["01/02/1999"], ["20000101000000"]],
  [{ type: "date", zone: "Asia/Tokyo" }, {}, ["2024-03-15 09:00"], ["20240315000000"]],
  [{ type: "string" }, { type: "number" }, ["02.50"], ["2.5"]],
  [{ type: "string", emptyIf: "n/a" }, {}, ["n/a", "N/A"], [null, "N/A"]],
  [{ type: "string", format: "#,##0.00", locale: "de" }, { type: "number" }, ["1234.5"], ["1.234,50"]],
  [{ type: "string", format: "d MMM HH:mm", zone: "+02:00" }, { type: "date" }, ["2024-03-15T23:00"], ["16 Mar 01:00"]],
  [{ type: "uuid" }, {}, [`{${UUID.toUpperCase()}}`, UUID.replaceAll("-", "")], [UUID, UUID]],
])("convert with %j", async (options, declaration, before, after) => {
  expect(await valuesAfter(convert(options), before, declared(declaration))).toEqual(after);
});

test("into leaves the attribute as it was, and no digit is lost", async () => {
  const transform = [convert({ type: "integer", into: "n", max: "9007199254740993" })];
  const { lines } = await runMacro({ transform }, ["v", "09007199254740994"]);
  expect(lines).toEqual(["v,n", "09007199254740994,9007199254740993"]);
});

test.each([
  ["integer", "1", "1.5", /"1.5" is not a whole number/],
  ["uuid", UUID, UUID.slice(1), /is not a UUID/],
])("what is no %s is rejected", async (type, good, bad, detail) => {
  const { rejects } = await runMacro({ transform: [convert({ type })] }, ["v", good, bad]);
  expect(rejects).toMatchObject([{ _line: 3, _events: ["convert:v"], _detail: expect.stringMatching(detail) }]);
});

test.each([
  [{ type: "integer", default: 1.5 }, {}, '"default" must fit the type'],
  [{ type: "number", min: 2, max: 1 }, {}, '"min" is above "max"'],
  [{ type: "string", max: 3 }, {}, "only for numbers and dates"],
  [{ type: "uuid", format: "iso" }, {}, 'no "format"'],
  [{ type: "string", format: "0.00" }, { type: "date" }, "writes a number"],
  [{ type: "number" }, { type: "date" }, "A date does not convert to a number"],
])("%j is a fault", async (options, declaration, message) => {
  const error = await valuesAfter(convert(options), ["1"], declared(declaration)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(MacroError);
  expect(error.message).toContain(message);
});
