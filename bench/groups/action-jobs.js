// What each action is timed doing, on the columns of data/values.js.
import { codeOf } from "../data/values.js";
import { times, wordOf } from "../data/text.js";

const asDate = { attributes: { time: { type: "date" } } };
const asList = { attributes: { list: { multivalued: true } } };
const smallTable = { tables: { codes: { records: times(100, (n) => ({ code: codeOf(n), label: wordOf(n) })) } } };
const largeTable = { tables: { codes: { source: { path: "codes.csv" } } } };
const lookup = { attribute: "code", into: "label", table: "codes", match: "code", take: "label" };
const tagging = (count) => ({
  attributes: ["text"],
  into: "tags",
  rules: times(count, (n) => ({ find: wordOf(n), add: [`topic/${n % 200}`] })),
});

/**
 * The action, its options, and more of the macro. Beside that may stand a `label`, a `limit` on the ratio, and
 * `rejects`: the file, "few" or "distinct", of which the action keeps only 100 records.
 */
export const ACTION_JOBS = [
  ["reject-empty", { attribute: "text" }],
  ["reject-bad-date", { attribute: "time", format: "yyyy-MM-dd'T'HH:mm:ss" }],
  ["reject-matching", { attribute: "text", pattern: ".*\\d{4}.*" }],
  ["reject-not-matching", { attribute: "code", pattern: "[A-Z]-\\d+" }],
  ["reject-values", { attribute: "code", values: ["none", "n/a"], ignoreCase: true }],
  ["reject-other-values", { attribute: "code", values: times(100, codeOf) }, { rejects: "distinct" }],
  ["reject-duplicates", { attributes: ["code"] }, { rejects: "few" }],
  ["reject-unless", { condition: { sql: "amount >= 0 AND code LIKE 'K-%'" } }],
  ["reject-unknown", { attribute: "code", table: "codes", match: "code" }, { ...smallTable, rejects: "distinct" }],
  ["filter", { condition: "dataset.code.startsWith('K')" }],

  ["default", { attribute: "sparse", value: "none" }],
  ["update", { attribute: "code", value: "{dataset.code.toLowerCase()}" }],
  ["fill-down", { attributes: ["sparse"] }],
  ["compute", { into: "label", value: "{dataset.code}: {dataset.text.toUpperCase()}" }],
  ["replace-values", { attribute: "code", values: Object.fromEntries(times(50, (n) => [codeOf(n), wordOf(n)])) }],
  ["flag", { attribute: "code", into: "even", pattern: ".*[02468]" }],
  ["convert", { attribute: "amount", type: "number" }],
  ["rename", { attribute: "code", to: "key" }],
  ["ignore", { attributes: ["code"] }],
  ["use", { attributes: ["code"] }, { attributes: { code: { ignored: true } } }],
  ["map", { fields: ["text", "code", "amount", "time", "dn", "html"].map((name) => ({ name, attribute: name })) }],
  ["sequence", { into: "number" }],
  ["uuid", { into: "uuid" }, { label: "at random" }],
  ["uuid", { into: "uuid", attributes: ["code"] }, { label: "from a value" }],
  ["lookup", { ...lookup, onMissing: "keep" }, smallTable],
  ["lookup", lookup, { ...largeTable, label: "in a table as long as the file", limit: 5 }],
  ["collect", { attributes: ["code", "text"], path: "collected.csv" }],
  ["mask", { attribute: "code", method: "keep-last" }, { label: "keep-last" }],
  ["mask", { attribute: "code", method: "hash", key: "key" }, { config: { key: "made-up key" }, label: "hash" }],

  ["normalize", { attribute: "text", case: "lower" }],
  ["split", { attribute: "text", into: "words", separator: " " }],
  ["split-dn", { attribute: "dn", into: "path" }],
  ["extract", { attribute: "text", into: "first", until: " " }],
  ["replace-text", { attribute: "text", find: "\\band\\b", with: "&", regex: true }],
  ["strip-html", { attribute: "html" }],
  ["tag", tagging(20)],
  ["tag", tagging(5000), { label: "with 5,000 rules", limit: 5 }],
  ["scan", { attribute: "code", find: "A-NNNN", format: "mask", function: "cut", into: "prefix" }],

  ["to-date", { attribute: "time", format: "yyyy-MM-dd'T'HH:mm:ss" }],
  ["time-between", { attribute: "time", into: "age", unit: "days" }, asDate],
  ["add-time", { attribute: "time", amount: 1, unit: "months" }, asDate],
  ["add-date", { into: "loaded" }],

  ["list-clean", { attribute: "list" }, asList],
  ["list-append", { attribute: "list", value: "all" }, asList],
  ["list-filter", { attribute: "list", drop: "value == 'staff'" }, asList],
  ["list-replace", { attribute: "list", value: "{value.toUpperCase()}" }, asList],
  ["explode", { attributes: ["list"] }, asList],
];
