import { expect, test } from "vitest";
import { LIMITS } from "../../src/values/limits.js";
import { Failure } from "../../src/values/value.js";
import { faultOf, holdsFor, javascript, sql } from "./record.js";

const items = (count) => `'x'.repeat(${count}).split('')`;
const past = (limit) => new Failure(expect.stringContaining(`limit of ${limit}`));

test.each([
  ["dataset.name.repeat(1e9)", LIMITS.producedCharacters],
  ["dataset.name.padStart(Infinity)", LIMITS.producedCharacters],
  ["lpad(dataset.name, 1e12, 'ab')", LIMITS.producedCharacters],
  ["space(1e10)", LIMITS.producedCharacters],
  [`${items(1e4)}.join('y'.repeat(1e6))`, LIMITS.producedCharacters],
  [`${items(99)}.reduce(text => text + text)`, LIMITS.producedCharacters],
  ["'x'.repeat(1e5).replaceAll('x', '$`')", LIMITS.producedCharacters],
  ["replace(repeat('x', 1e5), 'x', space(1e5))", LIMITS.producedCharacters],
  ["'x'.repeat(1e7).split('')", LIMITS.producedItems],
  [`${items(99)}.reduce(list => list.concat(list), [1])`, LIMITS.producedItems],
  [`${items(2000)}.flatMap((item, index, all) => all)`, LIMITS.producedItems],
  [`${items(1e4)}.some((a, i, all) => all.some(b => all.some(c => false)))`, LIMITS.expressionWork],
  [`${items(1e4)}.map(item => item.repeat(3e7))`, LIMITS.expressionWork],
  [`${items(1e6)}.map((a, i, all) => [${"a,".repeat(1000)}])`, LIMITS.expressionWork],
  [`${items(99)}.reduce(list => [list, list], 0).flat(Infinity)`, LIMITS.producedItems],
  [`JSON.stringify(${items(99)}.reduce(list => [list, list], 0))`, LIMITS.expressionWork],
  [`${items(1e5)}.reduce(list => [list]) + ''`, LIMITS.nesting],
  ["JSON.parse('['.repeat(1e6))", LIMITS.nesting],
  ["dataset.age ** 1e9", LIMITS.numberDigits],
  [`${items(99)}.reduce(n => n * n, dataset.age)`, LIMITS.numberDigits],
])("%s is refused", (expression, limit) => expect(javascript(expression)).toEqual(past(limit)));

test.each([
  ["parentheses", () => javascript(`${"(".repeat(300)}1${")".repeat(300)}`)],
  ["more than the parser's stack", () => javascript("[".repeat(100_000))],
  ["methods", () => javascript(`dataset.name${".trim()".repeat(50_000)}`)],
  ["SQL parentheses", () => sql("(".repeat(100_000))],
  ["SQL cases", () => sql("CASE ".repeat(1000))],
  ["SQL sums", () => sql(`${"age + ".repeat(1000)}1`)],
  ["SQL negations", () => sql(`${"NOT ".repeat(1000)}active`)],
])("nesting is limited: %s", (_, compile) =>
  expect(faultOf(compile)?.message).toContain("nested deeper than the limit"),
);

test("nesting just below the limits works", () => {
  expect(javascript(`${"upper(".repeat(190)}dataset.name${")".repeat(190)}`)).toBe("ADA");
  expect(sql(`${"upper(".repeat(LIMITS.sqlNesting)}name${")".repeat(LIMITS.sqlNesting)}`)).toBe("ADA");
});

test("long chains and lists are not nesting", () => {
  const numbers = Array.from({ length: 2000 }, (_, index) => 2000 - index);
  expect(holdsFor(numbers.map((number) => `dataset.age == ${number}`).join(" || "))).toBe(true);
  expect(sql(numbers.map((number) => `age = ${number}`).join(" OR "))).toBe(true);
  expect(sql(`age IN (${numbers})`)).toBe(true);
});

test("no pattern hangs", () => {
  const text = "dataset.one.repeat(10000)";
  expect(
    javascript(`[/(a+)+b/.test(${text}), ${text}.search('(a+)+b'), ${text}.replace(/(a|aa)+b/g, '').length]`),
  ).toEqual([false, -1, 10000]);
  expect(sql("repeat(one, 10000) LIKE '%a%a%a%a%a%a%a%b'")).toBe(false);
});
