import { Adder } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Range } from "../../src/statistics/range.js";
import { holds } from "../support/property.js";

function rangeOf(numbers) {
  const range = new Range();
  for (const number of numbers) range.add(number);
  return range;
}

test("the sum is exact, however much the sizes differ", () => {
  const numbers = fc
    .tuple(fc.integer(), fc.integer({ min: -40, max: 40 }))
    .map(([units, power]) => units * 10 ** power);
  holds(
    fc.property(fc.array(numbers, { size: "medium" }), (values) => {
      const rest = new Adder();
      for (const term of rangeOf(values).state.sum) rest.add(term * 2 ** 64);
      for (const value of values) rest.add(-value);
      expect(Math.abs(+rest)).toBe(0);
    }),
  );
});

test("small values survive large ones that cancel", () => {
  expect(rangeOf([1e40, 1e20, 5, -1e40, -1e20]).summary().mean).toBe(1);
});
