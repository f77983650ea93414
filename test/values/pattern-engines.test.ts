import fc from "fast-check";
import { expect, test } from "vitest";
import { SettingError } from "../../src/values/errors.js";
import { safeLengths } from "../../src/values/patterns/backtracking.js";
import { compileLiteral, compilePattern } from "../../src/values/patterns/index.js";
import { parseJava } from "../../src/values/patterns/java-syntax.js";
import { linearEngine } from "../../src/values/patterns/linear-engine.js";
import { parseLiteral } from "../../src/values/patterns/literal-syntax.js";
import { nativeEngine } from "../../src/values/patterns/native-engine.js";
import { screenOf } from "../../src/values/patterns/screening.js";
import { holds } from "../support/property.js";

const words = (list) => fc.constantFrom(...list.split(" "));
const run = (part, constraints) => fc.array(part, constraints).map((parts) => parts.join(""));
const texts = run(fc.constantFrom(..."aabAB1 .éÉж😀\n\r"), { maxLength: 8 });

function patterns(sets, anchors, openers) {
  const quantifier = fc.constantFrom("", "", "*", "+", "?", "*?", "+?", "{2}", "{1,3}");
  const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));
  const atom = fc.oneof(
    { arbitrary: joined(words(sets), quantifier), weight: 4 },
    { arbitrary: words(anchors), weight: 1 },
  );
  const flat = run(atom, { minLength: 1, maxLength: 3 });
  const body = fc.oneof(flat, joined(flat, fc.constant("|"), flat));
  return run(fc.oneof(atom, joined(words(openers), body, fc.constant(")"), quantifier)), {
    minLength: 1,
    maxLength: 3,
  });
}

function expectAgreement(syntax, samples, comparesParts) {
  for (const whole of [true, false]) {
    const [native, linear] = [nativeEngine(syntax, whole), linearEngine(syntax, whole)];
    const parts = (engine, text) => (whole ? engine.first(text, 0) : [...engine.all(text)]);
    for (const text of samples) {
      if (!linear.suits(text)) expect(native.test(text) && linear.rulesOut(text)).toBe(false);
      else if (comparesParts) expect(parts(linear, text)).toEqual(parts(native, text));
      else expect(linear.test(text)).toBe(native.test(text));
    }
  }
}

test("both engines give a Java pattern the same answers", () => {
  const sets = String.raw`a b A é . \w \S \R [ab] [^a] [\w&&[^b]] \p{Lu} 😀`;
  const sources = patterns(sets, String.raw`^ $ \b \B \z \Z (?i) (?iu) (?m) (?s)`, "( (?: (?i:");
  holds(
    fc.property(sources, fc.array(texts, { minLength: 10 }), (source, samples) => {
      const syntax = parseJava(source, false);
      expectAgreement(syntax, samples, !syntax.partsDiffer);
    }),
    60,
  );
});

test("both engines give a literal the same answers", () => {
  const sources = patterns(String.raw`a b A é . \w \S [ab] [^a] 😀`, String.raw`^ $ \b`, "( (?:");
  holds(
    fc.property(
      sources,
      fc.constantFrom("", "i", "m", "s", "iu"),
      fc.array(texts, { minLength: 10 }),
      (source, flags, samples) => {
        expectAgreement(
          parseLiteral(source, flags),
          samples,
          !parseJava(source, false).partsDiffer && !source.includes(")?"),
        );
      },
    ),
    60,
  );
});

test("the screen lets through every text in which the pattern finds something", () => {
  const middles = patterns(String.raw`a A é 1 \. \w [ab] 😀`, String.raw`^ $ \b (?iu)`, "( (?: (?i: (?= (?!");
  const wildcards = fc.constantFrom("", ".*", "(?s).*", ".+?", "[^a]*");
  holds(
    fc.property(wildcards, middles, wildcards, fc.array(texts, { minLength: 10 }), (before, middle, after, samples) => {
      const syntax = parseJava(before + middle + after, false);
      const mayMatch = screenOf(syntax);
      expect(samples.filter((text) => nativeEngine(syntax, false).test(text) && !mayMatch(text))).toEqual([]);
    }),
    200,
  );
});

test("the screen stops a text without a required sign, or without what is between the wildcards", () => {
  const passing = (source) => ["a@b", "1 2", "ab"].filter(screenOf(parseJava(source, false)));
  expect(passing(String.raw`\w+@\w+`)).toEqual(["a@b"]);
  expect(passing(String.raw`.*\d\s\d.*`)).toEqual(["1 2"]);
});

test("any text is a pattern that runs, or a fault in the macro", () => {
  const pieces = String.raw`a é 😀 1 , - ^ $ . | * + ? { } {2} ( ) (? (?: (?= (?<! (?> (?<n> (?i) (?x) # [ ] [^ && \ \1 \k<n> \Q \E \p{L} \P \x \u \0 \c \b \W`;
  holds(
    fc.property(run(words(pieces), { maxLength: 7 }), texts, fc.boolean(), (source, text, isLiteral) => {
      let pattern;
      try {
        pattern = isLiteral ? compileLiteral(source, "") : compilePattern(source);
      } catch (error) {
        return error instanceof SettingError;
      }
      const all = [...pattern.findAll(text)];
      return all.length > 0 === pattern.finds(text) && (!pattern.matches(text) || all.length > 0);
    }),
    2000,
  );
});

test.each([
  [String.raw`[^@ ]+@[^@ ]+\.[a-z]+`, 1000],
  [String.raw`[\w+-]+(\.[\w+-]+)*@([a-z0-9-]+\.)+[a-z]{2,7}`, 250],
  [String.raw`(\S+) (\S+) (\S+) \[([^\]]+)\] "(\S+) (\S+) (\S+)" (\d{3}) (\d+|-)`, 2000],
  [String.raw`(?=.*\d)(?=.*[a-z]).{8,}`, 10_000],
  [String.raw`(\d{1,3}\.){3}\d{1,3}`, 10_000_000],
])("%s runs natively on %i characters", (source, length) => {
  expect(safeLengths(parseJava(source, false).tree, "u", false)(length)).toBe(true);
});

test.each([
  ["(a+)+b", 30],
  ["(a|a)*b", 30],
  ["(a*)*b", 30],
  ["(a|b|ab)*c", 60],
  ["(é|\\p{L})*b", 30],
  ["(?:a?){30}a{30}b", 30],
  ["(?=(a+)+b)", 30],
  ["(?<=b(a+)+)", 30],
  ["(.*,){11}x", 60],
  ["a*a*a*b", 1000],
  ["(a|b)*", 10_000_000],
])("%s does not run natively on %i characters", (source, length) => {
  expect(safeLengths(parseJava(source, false).tree, "u", false)(length)).toBe(false);
});
