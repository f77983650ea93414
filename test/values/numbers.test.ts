import Big from "big.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SettingError } from "../../src/values/errors.js";
import { numberParser } from "../../src/values/local-numbers.js";
import { numberWriter } from "../../src/values/number-pattern.js";
import { compareNumbers, digitCounts, numberText, parsePlainNumber, toDouble } from "../../src/values/numbers.js";
import { Failure } from "../../src/values/value.js";
import { holds } from "../support/property.js";

test.each([
  ["en", "1,234,567.50", 1234567.5],
  ["en", " +007 ", 7],
  ["en", "-0.0", 0],
  ["en", "\u22121,234", -1234],
  ["en", ".5", 0.5],
  ["en", "5.", 5],
  ["en", "1.5E+3", 1500],
  ["en", "0e999999999999", 0],
  ["en", "１２", 12],
  ["en", "0.30000000000000004", 0.30000000000000004],
  ["en", "9007199254740992", 2 ** 53],
  ["en", "9,007,199,254,740,993", { digits: "9007199254740993" }],
  ["en", "0.10000000000000000010", { digits: "0.1000000000000000001" }],
  ["en", "1e400", { digits: "1".padEnd(401, "0") }],
  ["en", "\u00a0", null],
  ["de", "1.234,5", 1234.5],
  ["de", "1.234", 1234],
  ["de", "1,5e3", 1500],
  ["fr", "1 234,5", 1234.5],
  ["fr", "1\u00a0234\u202f567,5", 1234567.5],
  ["de-CH", "1'234\u2019567.5", 1234567.5],
  ["en-IN", "1,23,45,678.5", 12345678.5],
  ["en-IN", "12,345,678", 12345678],
  ["es", "1.234,5", 1234.5],
  ["pt_BR", "-1.234,5", -1234.5],
])("in %s, %s is a number", (locale, text, number) => {
  expect(numberParser(locale)(text)).toEqual(number);
});

test.each([
  ...["12,5", "1,2345", "1234,567", "0,123", ",123", "1,,234", "1,234,", "1.234,567", "12,34,567", "1 234", "1.2.3"]
    .concat(["-", ".", "--1", "1e", "0x10", "NaN", "Infinity", "1_000"])
    .map((text) => ["en", text, /locale en, which writes 1,234\.5$/]),
  ["de", "1.5", /1\.234,5/],
  ["de", "0.125", /1\.234,5/],
  ["fr", "1.5", /1 234,5/],
  ["fr", "12 34", /1 234,5/],
  ["en", "(12)", /minus sign/],
  ["en", "12-", /minus sign/],
  ["en", "$12", /currency/],
  ["en", "1e999999999", /1000 digits/],
  ["en", "1e-999999999", /1000 digits/],
  ["en", `1e${"9".repeat(500)}`, /1000 digits/],
  ["en", "7".repeat(1001), /1000 digits/],
  ["en", "7".repeat(1e6), /1000 digits/],
])("failure %# names its cause", (locale, text, reason) => {
  expect(numberParser(locale)(text)).toEqual({ reason: expect.stringMatching(reason), found: text });
});

const digits = fc.string({ unit: fc.constantFrom(..."00123456789"), minLength: 1, maxLength: 20 });
const decimals = fc.tuple(fc.constantFrom("", "-"), digits, digits).map(([sign, a, b]) => `${sign}${a}.${b}`);

test("no digit is lost, and order is exact", () => {
  const isExact = (a, b) => {
    expect(numberText(parsePlainNumber(a))).toBe(new Big(a).toFixed());
    expect(compareNumbers(parsePlainNumber(a), parsePlainNumber(b))).toBe(new Big(a).cmp(b));
  };
  holds(fc.property(decimals, decimals, isExact), 1000);
  expect(compareNumbers({ digits: "9007199254740993" }, 2 ** 53)).toBe(1);
});

test("the short way to read agrees with the long one", () => {
  const parse = numberParser();
  const outcome = (text) => (parse(text) instanceof Failure ? "failure" : parse(text));
  const texts = fc.array(fc.constantFrom(..."019,,.-", "123", ",000"), { maxLength: 7 }).map((all) => all.join(""));
  holds(
    fc.property(texts, (text) => void expect(outcome(text)).toEqual(outcome(` ${text}`))),
    3000,
  );
});

test("amounts are written as JavaScript writes them", () => {
  const cents = fc.oneof(fc.integer({ min: -200, max: 200 }), fc.integer({ min: -2e11, max: 2e11 }));
  holds(
    fc.property(
      cents,
      fc.constantFrom(1, 100, 1000),
      (count, unit) => numberText(count / unit) === String(count / unit),
    ),
    2000,
  );
});

test("text, doubles and digit counts", () => {
  expect([1e21, -1.5e-7, -0].map(numberText)).toEqual(["1000000000000000000000", "-0.00000015", "0"]);
  expect(toDouble(parsePlainNumber("1e400"))).toBe(Number.MAX_VALUE);
  const counts = [0, -120, 12.5, -0.05].map((number) => Object.values(digitCounts(number)).join());
  expect(counts).toEqual(["1,0", "3,0", "3,1", "2,2"]);
});

test.each([
  ["1234567.891", "#,##0.00", "1,234,567.89"],
  ["2.675", "0.00", "2.68"],
  ["999.995", "#,##0.00", "1,000.00"],
  ["-2.5", "0", "-3"],
  ["-0.001", "0.00", "0.00"],
  ["0", "#.##", "0"],
  ["0.5", "#.00", ".50"],
  ["1.5", "0.0##", "1.5"],
  ["42", "00000", "00042"],
  ["0.1234", "0.0%", "12.3%"],
  ["-1234", "$#,##0", "-$1,234"],
  ["-1234", "#,##0;(#,##0)", "(1,234)"],
  ["7", "'#'0 'o''clock'", "#7 o'clock"],
  ["12345678", "#,##,##0", "1,23,45,678"],
  ["9007199254740993.125", "#,##0.00", "9,007,199,254,740,993.13"],
  ["1234.5", "#,##0.00", "1.234,50", "de"],
  ["12345", "0.00E+00", "1.23E+04"],
  ["12345", "0.00E0", "1.23E4"],
  ["123456789", "000-00-0000", "123-45-6789"],
])("%s as %s is %s", (text, pattern, written, locale) => {
  expect(numberWriter(pattern, locale)(parsePlainNumber(text))).toBe(written);
});

test("a pattern rounds as decimals do, also beside a half", () => {
  const digits = fc.tuple(fc.integer({ min: -1e13, max: 1e13 }), fc.integer({ min: 0, max: 13 }));
  const tails = fc.constantFrom("", "5", "49", "4999", "4999999999", "5000000001");
  holds(
    fc.property(digits, tails, fc.integer({ min: 1, max: 6 }), ([units, dropped], tail, places) => {
      const exact = new Big(`${Math.trunc(units / 10 ** dropped)}.${tail}0e-${places}`);
      const written = numberWriter(`0.${"0".repeat(places)}`)(parsePlainNumber(exact.toFixed()));
      expect(written).toBe(exact.round(places, Big.roundHalfUp).toFixed(places));
    }),
    2000,
  );
});

test("a pattern that cannot keep the digits, or cannot work, says so", () => {
  expect(numberWriter("0000-0000")({ digits: "9007199254740993" }).reason).toMatch(/15 digits/);
  expect(() => numberWriter("0;0;0;0;0")).toThrow(SettingError);
});
