import fc from "fast-check";
import { expect, test } from "vitest";
import { characterCount, joinList, keyOf, splitList, textOf } from "../../src/values/text.js";
import { holds } from "../support/property.js";

const at = (millis) => ({ millis, zone: "UTC" });

test("every value has a text", () => {
  const values = [null, true, 1e21, { digits: "9007199254740993" }, at(-1), ["a|b", null, 2]];
  const texts = ["", "true", "1000000000000000000000", "9007199254740993", "19691231235959", "a\\|b||2"];
  expect(values.map(textOf)).toEqual(texts);
});

test("keys are equal only for equal values", () => {
  expect(keyOf("Zoe\u0301")).toBe(keyOf("Zoé"));
  expect(keyOf("ZOÉ")).not.toBe(keyOf("Zoé"));
  expect(keyOf(["ZOE\u0301", "STRASSE", "ΟΔΟΣ"], true)).toBe(keyOf(["Zoé", "Straße", "οδοσ"], true));
  expect(keyOf(["a", "b"])).not.toBe(keyOf(["a|b"]));
  expect(new Set([-1000, -999, -1, 0, 1].map((millis) => keyOf(at(millis)))).size).toBe(5);
});

test("characters are code points", () => {
  expect(["", "Zoé", "😀a😀", "\ud800"].map(characterCount)).toEqual([0, 3, 3, 1]);
});

test.each([
  [" a ||b| ", ["a", null, "b", null]],
  ["a\\|b|c", ["a|b", "c"]],
  ["ACME\\ada|\\\\host\\share\\", ["ACME\\ada", "\\\\host\\share\\"]],
  ["C:\\\\|D:", ["C:\\", "D:"]],
])("%s is split", (text, items) => {
  expect(splitList(text, "|")).toEqual(items);
});

test("a backslash as the separator escapes nothing", () => {
  expect(splitList("a\\\\b", "\\")).toEqual(["a", null, "b"]);
});

test("a joined list splits into the same items", () => {
  const items = fc.array(fc.string({ unit: fc.constantFrom(..."a|:\\"), maxLength: 5 }), { minLength: 1 });
  const readsBack = (all, separator) => {
    expect(splitList(joinList(all, separator), separator)).toEqual(all.map((item) => item || null));
  };
  holds(fc.property(items, fc.constantFrom("|", "::", "|:|"), readsBack), 2000);
});
