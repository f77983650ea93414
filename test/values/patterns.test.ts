import { describe, expect, test } from "vitest";
import { InputError, SettingError } from "../../src/values/errors.js";
import { compileLiteral, compilePattern, escapePattern, replacer } from "../../src/values/patterns/index.js";
import JAVA_ANSWERS from "./java-patterns.json";

const found = (pattern, text) => [...pattern.findAll(text)].map(({ start, groups }) => [start, ...groups]);

// Each row is a pattern, a text, and what Java 17 says: whether it matches, and where each find starts, with its groups.
test.each(JAVA_ANSWERS)("%j on %j answers as Java does", (source, text, matches, finds) => {
  const pattern = compilePattern(source);
  expect(pattern.matches(text)).toBe(matches);
  expect(found(pattern, text)).toEqual(finds.map((parts) => parts.map((part) => part ?? undefined)));
});

test.each([
  ["(a", "a ( is not closed"],
  ["a)", "a ) closes nothing"],
  ["[a", "a [ is not closed"],
  ["[^]", "a [ is not closed"],
  ["*.csv", "a * does not repeat anything"],
  ["a{,3}", "a { does not repeat anything"],
  ["a{3,2}", "runs backwards"],
  ["[z-a]", "runs backwards"],
  ["[a&&]", "&& needs characters"],
  ["[[:alpha:]]", "\\p{Alpha}"],
  ["\\p{Nope}", "\\p{Nope} is not a known class"],
  ["\\x{110000}", "is not a character"],
  ["\\G", "\\G is not supported"],
  ["\\y", "\\y is not supported"],
  ["[\\b]", "\\b is not supported"],
  ["a\\", "ends too soon"],
  ["(?g)a", '"g" is not one of the flags'],
  ["(?P<n>a)", "(?<name>"],
  ["(?<n>a)(?<n>b)", "two groups are named n"],
  ["\\1(a)", "\\1 does not refer to a group"],
  ["(a*)?b\\1|\\1", "may be empty or left out"],
  ["(a)(?i)\\1", "only if the whole pattern does"],
  ["(?<=a++)b", "a lookbehind cannot hold"],
  ["(a)(?<=\\1)", "a lookbehind cannot hold"],
  ["(".repeat(5000), "nests more than 200"],
])("%j is refused", (source, reason) => {
  expect(() => compilePattern(source)).toThrow(reason);
  expect(() => compilePattern(source)).toThrow(expect.objectContaining({ name: "SettingError", setting: source }));
});

test("a match gives its place and its groups by name", () => {
  const pattern = compilePattern("(?<first_name>\\w+)(?: (?<__proto__>\\w+))?");
  const match = pattern.find("- Ada!", 1);
  expect(pattern.groupNames).toEqual(["first_name", "__proto__"]);
  expect([match.start, match.end, match.named("first_name"), match.named("__proto__")]).toEqual([
    2,
    5,
    "Ada",
    undefined,
  ]);
  expect(pattern.match("Ada King").named("__proto__")).toBe("King");
  expect([pattern.match("Ada!"), pattern.find("Ada", 4), pattern.finds("!a!")]).toEqual([undefined, undefined, true]);
});

test("ignoreCase covers every script", () => {
  expect(compilePattern("élan ж", { ignoreCase: true }).matches("ÉLAN Ж")).toBe(true);
});

test("an escaped text matches only itself", () => {
  const text = "a.b*(c)[d]{1}|^$\\Q?+/";
  expect(found(compilePattern(escapePattern(text)), `x${text}`)).toEqual([[1, text]]);
});

test("no match starts inside a surrogate pair", () => {
  expect(found(compilePattern("(?!x)"), "😀x").map(([start]) => start)).toEqual([0, 3]);
});

describe("no value hangs", () => {
  const many = "a".repeat(20_000);

  test.each([
    ["(a+)+b", many],
    ["(?i)(a|aa)*b", many],
    ["^(\\w+\\s?)*$", `${many}!\n`],
    ["\\b(\\w+)+!", `${many} é`],
    [".*.*.*.*b", many],
    ["\\s+$", `${" ".repeat(300_000)}x`],
    ["(a{1,2000})*b", "a".repeat(100)],
    [`${"a?".repeat(40)}${"a".repeat(40)}b`, "a".repeat(40)],
  ])("%s", (source, text) => {
    const pattern = compilePattern(source);
    expect([pattern.matches(text), pattern.finds(text), found(pattern, text)]).toEqual([false, false, []]);
  });

  test("a long value still gives its groups", () => {
    expect(compilePattern("(é+)+(\\p{Lu})").match(`${"é".repeat(5000)}Z`).groups[2]).toBe("Z");
  });

  test("nor in a literal", () => {
    expect(compileLiteral("(a+)+b", "i").finds(`${many}😀`)).toBe(false);
    expect(compileLiteral("(a+)+.", "").find(`${many}😀`).end).toBe(many.length + 1);
  });

  test("lookaround works on a long value", () => {
    expect(compilePattern("(?=.*\\d)(?:\\w+ ?)+").matches(`${many}1`)).toBe(true);
  });

  test("a pattern that has to backtrack is stopped and named, without the value", () => {
    const stopped = expect.objectContaining({
      constructor: InputError,
      message: expect.stringMatching(/^The pattern "\(a\+\)\+\\1b" ran away on a value of 60 characters/),
    });
    expect(() => compilePattern("(a+)+\\1b").matches("a".repeat(60))).toThrow(stopped);
  });
});

describe("literals", () => {
  test("keep JavaScript's meaning", () => {
    expect(found(compileLiteral("(?<n>é)\\k<n>\\s[^]$", "gi"), "Éé\u00a0\n")).toEqual([[0, "Éé\u00a0\n", "É"]]);
    expect(compileLiteral("^a$", "m").matches("a\nb")).toBe(false);
    expect(compileLiteral("\\\\p{2}\\{", "").matches("\\pp{")).toBe(true);
  });

  test.each([
    ["\\p{L}", "", "needs the flag u"],
    ["\\Aa", "", "JavaScript has no \\A"],
    ["a", "y", "the flag y"],
    ["(a", "", "unterminated group"],
  ])("/%s/%s is refused", (source, flags, reason) => {
    expect(() => compileLiteral(source, flags)).toThrow(reason);
  });
});

describe("replacements", () => {
  const pattern = compilePattern("(?<word>[a-z]+)(\\d)?");

  test.each([
    ["$1-$2-$0", "ab--ab"],
    ["${word}$<word>$&", "ababab"],
    ["$10", "ab0"],
    ["\\$1 $$ \\\\ 5$", "$1 $ \\ 5$"],
  ])("%s", (replacement, expected) => {
    expect(replacer(pattern, replacement)(pattern.find("ab"))).toBe(expected);
  });

  test("a group that is not there is a fault", () => {
    expect(() => replacer(pattern, "$3")).toThrow(SettingError);
    expect(() => replacer(pattern, "${ward}")).toThrow('Did you mean "word"?');
  });
});
