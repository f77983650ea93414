import fc from "fast-check";
import { expect, test } from "vitest";
import { ITEM_MARK } from "../../src/engine/batches/batch.js";
import { allRows, ByteSink } from "../../src/engine/batches/spans.js";
import { Counts } from "../../src/statistics/counts.js";
import { holds } from "../support/property.js";

/** A null stands for a list. */
function add(counts, texts) {
  const sink = new ByteSink();
  const write = (text) =>
    text === null ? (sink.write("xa"), (sink.bytes[sink.length - 2] = ITEM_MARK)) : sink.write(text);
  const spans = Int32Array.from(texts.flatMap((text) => [sink.length, (write(text), sink.length)]));
  const codes = new Int32Array(texts.length).fill(-1);
  return { ...counts.addRows(sink.marked(spans), allRows(texts.length), codes), codes };
}

// Texts of all lengths around the sixteen bytes that a slot holds, which differ in one place or only in length.
const text = fc
  .tuple(fc.nat(19), fc.nat(19), fc.constantFrom("a", "b", "\0", "é"))
  .map(([length, at, other]) => Array.from({ length }, (_, index) => (index === at ? other : "a")).join(""));

test("short and long texts are counted and coded as a Map would", () =>
  holds(
    fc.property(fc.array(fc.array(fc.option(text, { freq: 400 }), { size: "large" }), { minLength: 2 }), (slices) => {
      const counts = new Counts();
      const expected = new Map();
      const codeOf = new Map();
      for (const slice of slices) {
        const { hasLists, count, sum, codes } = add(counts, slice);
        expect(hasLists).toBe(slice.includes(null));
        if (hasLists) continue;
        const filled = slice.filter(Boolean);
        expect([count, sum]).toEqual([filled.length, filled.join("").length]);
        for (const value of filled) expected.set(value, (expected.get(value) ?? 0) + 1);
        for (const [row, value] of slice.entries()) if (!codeOf.has(value)) codeOf.set(value, codes[row]);
        expect([...codes]).toEqual(slice.map((value) => codeOf.get(value)));
      }
      expect(new Set(codeOf.values()).size).toBe(codeOf.size);
      expect(new Map([...counts.top(Infinity)].map(({ value, count }) => [value, count]))).toEqual(expected);
    }),
  ));

test("more texts than the slots take are counted too", () => {
  const counts = new Counts();
  const texts = Array.from({ length: 70_000 }, (_, number) => `v${number}`);
  for (let round = 0; round < 3; round++)
    for (let first = 0; first < texts.length; first += 500) add(counts, texts.slice(first, first + 500));
  expect(counts.distinct).toBe(texts.length);
  expect(new Set([...counts.top(Infinity)].map(({ count }) => count))).toEqual(new Set([3]));
});
