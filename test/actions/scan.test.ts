import { expect, test } from "vitest";
import { outcomeOf, runMacro } from "../support/actions.js";

const scan = (options, record, macro) => outcomeOf("scan", options, record, macro);
const all = { occurrences: "all" };
const mask = { format: "mask", ...all };
const word = { level: "word", ...all };

test.each([
  [{}, "a a a", "# a a"],
  [{ occurrences: 2 }, "a a a", "# # a"],
  [{ occurrences: 0 }, "a a A", "# # A"],
  [{ with: "" }, "a", null],
  [{ find: ".", with: "$&" }, "a.b", "a$&b"],
  [{ find: "é", caseSensitive: false, ...all }, "Éé", "##"],
  [{ direction: "right", occurrences: 2 }, "a a a", "a # #"],
  [{ find: "aa", ...all }, "aaaaa", "##a"],
  [{ find: "aa", direction: "right", ...all }, "aaaaa", "a##"],
  [{ find: "AN-N", ...mask }, "é1-2 11-2 𝐀3-4 e\u03015-6", "# 11-2 # #"],
  [{ find: "\\AN\\\\.", ...mask }, "A1\\. B1\\. A1\\x", "# B1\\. A1\\x"],
  [{ find: "AA", format: "mask", direction: "right" }, "𝐀𝐁𝐂", "𝐀#"],
  [{ position: "beginning", ...all }, "aaa", "#aa"],
  [{ position: "beginning" }, " a", " a"],
  [{ position: "end" }, "a a", "a #"],
  [{ position: "end" }, "a ", "a "],
  [{ position: "text-start", direction: "right" }, " \u3000a a", " \u3000# a"],
  [{ position: "text-end" }, "a a\u3000 ", "a #\u3000 "],
  [word, "a ab ba a,a a\u3000a", "# ab ba a,a #\u3000#"],
  [{ ...word, wordDelimiter: "," }, "a a,a,a", "a a,#,#"],
  [{ ...word, startDelimiter: "(", endDelimiter: ")" }, "x a (a) )a( (ab)", "x a (#) )a( (ab)"],
  [{ ...word, startDelimiter: "=" }, "x a =a =a.", "x a =# =a."],
  [{ between: ["<<", ">"], ...all }, "a<<a a>a<<a>a<<a", "a<<# #>a<<#>a<<a"],
  [{ between: ["'"], ...all }, "a'a'a'a'a", "a'#'a'#'a"],
  [{ between: ["(", ")"], direction: "right" }, "(a)(a a)a", "(a)(a #)a"],
  [{ between: ["(", ")"], position: "text-end", level: "word" }, "(a a )a", "(a # )a"],
  [{ between: ["x"], caseSensitive: false }, "aXAx", "aX#x"],
  [{ justify: "left-trim" }, " \u3000x  y ", "x  y"],
  [{ justify: "left-trim", width: 4 }, " 😀y", "😀y  "],
  [{ justify: "right-trim", width: 5 }, "x  y  ", " x  y"],
  [{ justify: "left-adjust", width: 4 }, " x \u3000y", "x y "],
  [{ justify: "right-adjust", width: 2 }, " x  y", "x y"],
  [{ justify: "left-pack", find: "xy" }, " x y\u3000z", "#z"],
  [{ justify: "right-pack", width: 3 }, "x y ", " xy"],
  [{ justify: "right-trim", width: 3 }, "", null],
])("change with %j makes %j into %j", async (options, before, v) => {
  expect(await scan({ function: "change", find: "a", with: "#", ...options }, { v: before })).toEqual({ v });
});

test.each([
  ["copy", undefined, undefined, "L-R", "-"],
  ["copy", "left", undefined, "L-R", "L"],
  ["copy", "right", undefined, "L-R", "R"],
  ["copy", "all", undefined, "L-R", "L-R"],
  ["copy", "left", "both", "L-R", "L-"],
  ["copy", "right", "target", "LR", "-R"],
  ["copy", "all", "source", "L-R", "LR"],
  ["copy", "left", "neither", "LR", "L"],
  ["cut", undefined, undefined, "LR", "-"],
  ["cut", "left", undefined, "-R", "L"],
  ["cut", "right", undefined, "L-", "R"],
  ["cut", "all", undefined, null, "L-R"],
  ["cut", "value", "both", "L-R", "-"],
  ["cut", "value", "neither", "LR", null],
  ["cut", "left", "target", "R", "L-"],
  ["cut", "right", "both", "L-", "-R"],
  ["cut", "right", "neither", "L", "R"],
  ["cut", "all", "source", "-", "LR"],
])("%s of %s with retain %s leaves %j and gives %j", async (name, capture, retain, v, t) => {
  const options = { function: name, find: "-", into: "t", capture, retain };
  expect(await scan(options, { v: "L-R", t: "old" })).toEqual({ v, t });
});

test.each([
  [{ function: "flag", with: "Y" }, "ab", "ab", "Y"],
  [{ function: "flag", with: "Y", justify: "left-trim" }, " b", "b", "old"],
  [{ function: "change", with: "#" }, "ab", "ab", "#b"],
  [{ function: "cut" }, "b", "b", "old"],
  [{ function: "copy" }, "", null, "old"],
  [{ function: "copy", caseSensitive: false }, "A", "A", "A"],
])("%j on %j leaves %j, and %j in into", async (options, before, v, t) => {
  expect(await scan({ find: "a", into: "t", ...options }, { v: before, t: "old" })).toEqual({ v, t });
});

test("a list is scanned item by item", async () => {
  const list = { attributes: { v: { multivalued: true } } };
  const cut = { function: "cut", find: "a", into: "t" };
  expect(await scan(cut, { v: "ab||c|a" }, list)).toEqual({ v: ["b", null, "c", null], t: ["a", null, null, "a"] });
  expect(await scan(cut, { v: "b|c" }, list)).toEqual({ v: ["b", "c"], t: null });
});

test("the statistics count the records with a hit", async () => {
  const action = { action: "scan", description: "Dashes", attribute: "v", find: "-", function: "change", with: "" };
  const { stats } = await runMacro({ transform: [{ ...action, ...all }] }, ["v", "a-b-c", "d", "a-b-c"]);
  expect(stats.actions[0]).toMatchObject({ description: "Dashes", counts: { hits: 2 } });
});

test.each([
  [{ function: "change" }, 'needs "with"'],
  [{ function: "flag", into: "t" }, 'needs "with"'],
  [{ function: "flag", with: "Y" }, 'needs "into"'],
  [{ function: "cut" }, 'needs "into"'],
  [{ function: "change", with: "", capture: "left" }, '"capture" has an effect only'],
  [{ function: "change", with: "", retain: "both" }, '"retain" has an effect only'],
  ...Object.entries({
    with: "x",
    occurrences: 2,
    wordDelimiter: ",",
    startDelimiter: "(",
    endDelimiter: ")",
    width: 3,
  }).map(([option, value]) => [{ function: "copy", into: "t", [option]: value }, `"${option}" has an effect only`]),
  [{ function: "copy", into: "t", format: "mask", find: "N\\" }, "lone backslash"],
])("%j is a fault in the macro", async (options, message) => {
  await expect(scan({ find: "a", ...options }, { v: "a" })).rejects.toThrow(message);
});
