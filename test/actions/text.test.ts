import { describe, expect, test } from "vitest";
import { outcomeOf, runMacro } from "../support/actions.js";

const LIST = { attributes: { v: { multivalued: true } } };

describe("checks by pattern", () => {
  test.each([
    ["reject-matching", ["v", "1a", '""']],
    ["reject-not-matching", ["v", "12", '""']],
  ])("%s needs the whole value, and passes an empty one", async (action, kept) => {
    const { lines } = await runMacro({ reject: [{ action, attribute: "v", pattern: "\\d+" }] }, [
      "v",
      "12",
      "1a",
      '""',
    ]);
    expect(lines).toEqual(kept);
  });

  test.each([
    ["reject-matching", "a|1", '"1" matches the pattern \\d+'],
    ["reject-not-matching", "1||a", '"a" does not match the pattern \\d+'],
  ])("%s fails a list for one item", async (action, v, detail) => {
    expect(await outcomeOf(action, { pattern: "\\d+" }, { v }, LIST)).toContain(detail);
  });

  test("a typed value is judged as it was read", async () => {
    const number = { attributes: { v: { type: "number" } } };
    expect(await outcomeOf("reject-not-matching", { pattern: "\\d{3}" }, { v: "007" }, number)).toEqual({ v: 7 });
  });
});

test.each([
  [{ values: ["A", "B"] }, "B", true],
  [{ values: ["A"] }, "a", false],
  [{ values: ["A"], ignoreCase: true }, "a", true],
  [{ values: ["A"] }, "", false],
  [{ values: ["A"] }, "x|A", true],
  [{ pattern: "a+" }, "x|aa", true],
  [{ pattern: "a+" }, "aab", false],
  [{ pattern: "é", ignoreCase: true }, "É", true],
  [{ pattern: ".*" }, "", false],
])("flag %j of %j is %j", async (options, v, t) => {
  const macro = v.includes("|") ? LIST : {};
  expect(await outcomeOf("flag", { into: "t", ...options }, { v }, macro)).toMatchObject({ t });
});

test.each([
  ["normalize", {}, "Ærø Þór Đặng İpek STRAẞE ﬁn Ａ", "AEro THor Dang Ipek STRASSE fin A"],
  ["normalize", {}, "Zoe\u0301-O'Neil_2\u00a0x² 😀\ufe0f", "ZoeONeil2 x "],
  ["normalize", {}, "Йо\u0308 Αθήνα हिन्दी ガーデン 한국 𠮷٣", "Йо\u0308 Αθήνα हिन्दी ガーデン 한국 𠮷٣"],
  ["normalize", {}, "-!", null],
  ["normalize", { case: "lower" }, "İÇ Ж", "ic ж"],
  ["normalize", { case: "upper" }, "weiß", "WEISS"],
  ["replace-text", { find: "a.", with: "$1\\" }, "a.abA.a.", "$1\\abA.$1\\"],
  ["replace-text", { find: "é", with: "e", ignoreCase: true }, "Éé", "ee"],
  ["replace-text", { find: "(?<n>\\d)-(\\d)", with: "$2-${n}", regex: true }, "1-2 3-4", "2-1 4-3"],
  ["replace-text", { find: "x*", with: "-", regex: true }, "a😀", "-a-😀-"],
  ["replace-text", { find: "a", with: "" }, "aa", null],
  ["replace-text", { find: "a", with: "o" }, "<a>a", "<o>o"],
  [
    "replace-text",
    { find: "a", with: "o", textOnly: true },
    `<a t="a>a">a &amp; a < a</a><!--a--><style>a{}</style>a`,
    `<a t="a>a">o &amp; o < o</a><!--a--><style>a{}</style>o`,
  ],
  ["replace-text", { find: "&amp;", with: "and", textOnly: true }, "<b>x &amp; y</b>", "<b>x and y</b>"],
  ["strip-html", {}, "&lt;b&gt; &#233;&#x1F600;&nbsp;&euro; R&D &nope;", "<b> é😀\u00a0€ R&D &nope;"],
  ["strip-html", {}, `<!DOCTYPE html><STYLE>p{}</STYLE><a title="a>b">x</a><!-- <i> --><script>1<2</script>y`, "xy"],
  ["strip-html", {}, "<p>one</p><p>two<br/>three </p><ul><li>f<b>ou</b>r</ul>", "one two three four"],
  ["strip-html", {}, "1 < 2 and a<b", "1 < 2 and a<b"],
  ["strip-html", {}, "a<b &amp; c=1", "a<b &amp; c=1"],
  ["strip-html", {}, "x<script>never closed", "x"],
  ["strip-html", {}, "<br>", null],
])("%s %j on %j", async (action, options, v, after) => {
  expect(await outcomeOf(action, options, { v })).toEqual({ v: after });
});

test.each([
  ["normalize", {}, "é||b!", ["e", null, "b"]],
  ["replace-text", { find: "a", with: "b" }, "a|c", ["b", "c"]],
  ["strip-html", {}, "<script>a|<i>b", [null, "b"]],
  ["split", { separator: "/" }, "a/b||c", ["a", "b", null, "c"]],
  ["split-dn", {}, "cn=a,dc=b|cn=c", ["b", "a", "c"]],
])("%s works on each item of a list, into another attribute", async (action, options, v, t) => {
  const items = v.split("|").map((item) => item || null);
  expect(await outcomeOf(action, { into: "t", ...options }, { v }, LIST)).toEqual({ v: items, t });
});

test.each([
  ["split", { separator: "::" }, " a ::::b:c::", ["a", null, "b:c", null]],
  ["split", { separator: "." }, "a\\.b", ["a\\", "b"]],
  ["split", { separator: "/" }, "a", ["a"]],
  ["split", { separator: "/" }, " ", null],
  ["split", { separator: "/" }, "", null],
  ["split-dn", {}, "cn=Doe\\, Jo, ou=IT", ["IT", "Doe, Jo"]],
  ["split-dn", { order: "leaf-first" }, "cn=Jo,ou=IT", ["Jo", "IT"]],
  ["split-dn", { onError: "empty" }, "Jo", null],
])("%s %j of %j", async (action, options, v, t) => {
  expect(await outcomeOf(action, { into: "t", ...options }, { v })).toEqual({ v: v || null, t });
});

test.each([
  ["split-dn", { into: "t" }, "Jo", '"Jo" is not a distinguished name'],
  ["split", { into: "t", separator: "/" }, "/".repeat(1_000_000), "limit of 1000000 items"],
  ["replace-text", { find: "a", with: "b".repeat(10_000) }, "a".repeat(10_000), "limit of 33554432 characters"],
])("%s rejects what it cannot handle", async (action, options, v, detail) => {
  expect(await outcomeOf(action, options, { v })).toContain(detail);
});

describe("extract", () => {
  test.each([
    [{ count: 2 }, "a😀cd", "cd", "a😀"],
    [{ count: 9 }, "abc", null, "abc"],
    [{ count: 2, fromEnd: true }, "ab😀d", "ab", "😀d"],
    [{ count: 1, skip: 1 }, "a😀c", "c", "a"],
    [{ count: 1, skip: 1, fromEnd: true }, "a😀c", "a", "c"],
    [{ count: 1, consume: false }, "abc", "abc", "a"],
    [{ until: "::" }, "a::b::c", "b::c", "a"],
    [{ until: "::", fromEnd: true, skip: 1 }, "a::b ::c", "a::b", "c"],
    [{ until: "/" }, "/a", "a", null],
    [{ until: "/", skip: 1 }, "abc", "abc", null],
    [{ until: "/", orAll: true }, "abc", null, "abc"],
    [{ until: "/" }, "", null, null],
  ])("%j of %j leaves %j and takes %j", async (options, before, v, t) => {
    expect(await outcomeOf("extract", { into: "t", ...options }, { v: before })).toEqual({ v, t });
  });

  test.each([
    ["a/b", ["b"], ["a"]],
    ["a/b||c", ["b", null, "c"], ["a", null, null]],
  ])("keeps the lists from %j parallel", async (before, v, t) => {
    expect(await outcomeOf("extract", { into: "t", until: "/" }, { v: before }, LIST)).toEqual({ v, t });
  });
});

describe("tag", () => {
  const tagsOf = async (rules, record, options = {}) => {
    const macro = { attributes: { t: { multivalued: true } } };
    const settings = { attribute: undefined, attributes: ["v"], into: "t", rules, ...options };
    return (await outcomeOf("tag", settings, { t: "", ...record }, macro)).t;
  };

  test.each([
    [{ find: "café" }, ["CAFÉ!", "le cafe\u0301"], ["cafés", "décafé", "café_1", "𝐀café"]],
    [{ find: "new york" }, ["(New York)", "new new york", "New \tYork", "new\u00a0york"], ["new yorker", "new"]],
    [{ find: "C++" }, ["c++, go"], ["c", "abc++"]],
    [{ find: "IT", caseSensitive: true }, ["IT desk"], ["it is"]],
    [{ find: "colou?r", regex: true }, ["COLORS", "colour"], ["colo"]],
    [{ find: "^\\d+$", regex: true }, ["12"], ["a12"]],
    [{ find: "\\bQ\\d", regex: true, caseSensitive: true }, ["in Q1"], ["q1", "IQ1"]],
  ])("%j", async (rule, hits, misses) => {
    const rules = [{ ...rule, add: ["k"] }];
    for (const v of hits) expect(await tagsOf(rules, { v }), v).toEqual(["k"]);
    for (const v of misses) expect(await tagsOf(rules, { v }), v).toBeNull();
  });

  const rules = [
    { find: "red wine", add: ["drink", "red"] },
    { find: "red", add: ["red", "colour"] },
  ];

  test.each([
    ["add", "red wine", ["old", "colour", "drink", "red"]],
    ["replace", "red wine", ["drink", "red", "colour"]],
    ["replace", "water", ["old", "colour"]],
  ])("mode %s on %j", async (mode, v, tags) => {
    expect(await tagsOf(rules, { v, t: "old|colour" }, { mode })).toEqual(tags);
  });

  test("looks in each attribute, but not across them", async () => {
    expect(await tagsOf(rules, { w: "red", v: "wine" }, { attributes: ["v", "w"] })).toEqual(["red", "colour"]);
  });

  test("tells thousands of rules apart", async () => {
    const many = Array.from({ length: 5000 }, (_, n) => ({ find: `item ${n}`, add: [`k${n}`] }));
    expect(await tagsOf(many, { v: "Item 4999 and item 49" })).toEqual(["k49", "k4999"]);
  });
});

test.each([
  ["reject-matching", { pattern: "(a" }, "a ( is not closed"],
  ["flag", { into: "t" }, 'either "values" or "pattern"'],
  ["flag", { into: "t", values: ["a"], pattern: "a" }, 'either "values" or "pattern"'],
  ["extract", { into: "t" }, 'either "count" or "until"'],
  ["extract", { into: "t", count: 1, until: "/" }, 'either "count" or "until"'],
  ["replace-text", { find: "a", with: "$1", regex: true }, "a group that the pattern lacks"],
])("%s %j is a fault in the macro", async (action, options, message) => {
  await expect(outcomeOf(action, options, { v: "a" })).rejects.toThrow(message);
});
