// One record through one or two actions.
const one = (name, before, transform, after, rest = {}) => ({
  name,
  macro: { transform, ...rest },
  input: `${Object.keys(before)}\n${Object.values(before).map((text) => `"${text.replaceAll('"', '""')}"`)}\n`,
  records: [after],
});
const on = (action, options) => ({ action, attribute: "v", ...options });
const scan = (name, v, options, after) => one(`scan: ${name}`, { v }, [on("scan", options)], after);
const list = { attributes: { v: { multivalued: true } } };
const dates = { attributes: { v: { type: "date" }, w: { type: "date" } } };
const roles = {
  tables: {
    roles: {
      records: [
        { label: "Admin", id: "r1" },
        { label: "Guest", id: "r2" },
      ],
    },
  },
};

// The answers are Java 17's, with setLenient(false).
const javaDates = [
  ["12/24/2019 4:23:30 PM", "MM/dd/yyyy h:mm:ss a", "en", "20191224162330"],
  ["24/12/2019 16:23:30", "dd/MM/yyyy HH:mm:ss", "en", "20191224162330"],
  ["04 Feb 2016", "dd MMM yyyy", "en", "20160204000000"],
  ["4 février 2016", "d MMMM yyyy", "fr", "20160204000000"],
  ["1/2/2020", "dd/MM/yyyy", "en", "20200201000000"],
  ["04-FEB-2016", "dd-MMM-yyyy", "en", "20160204000000"],
  ["2001-07-04T12:08:56.235-0700", "yyyy-MM-dd'T'HH:mm:ss.SSSZ", "en", "20010704190856"],
  ["03/04/59", "dd/MM/yy", "en", "19590403000000"],
  ["3/4/15", "d/M/y", "en", "20150403000000"],
  ["Jan  1 2020", "MMM d yyyy", "en", "20200101000000"],
  ["29/02/2023", "dd/MM/yyyy", "en", null],
  ["17:20 AM 01/01/2020", "hh:mm a dd/MM/yyyy", "en", null],
];

const dateCase = ([v, format, locale, d]) =>
  one(`to-date: ${v} as ${format}`, { v }, [on("to-date", { into: "d", format, locale, onError: "empty" })], { v, d });

export default [
  ...javaDates.map(dateCase),
  dateCase(["132223104000000000", "filetime", "en", "20200101000000"]),
  {
    name: "a value that does not convert is rejected, not emptied",
    macro: { transform: [on("to-date", { format: "dd/MM/yyyy" })] },
    input: "v\nsoon\n01/02/2003\n",
    stdout: "v\n20030201000000\n",
    rejects: [[2, "to-date:v"]],
  },
  one(
    "time-between",
    { v: "2024-01-31", w: "2024-03-01" },
    [on("time-between", { to: "w", into: "n", unit: "days" })],
    { v: "20240131000000", w: "20240301000000", n: 30 },
    dates,
  ),
  one(
    "add-time keeps to the month",
    { v: "2024-01-31", w: "" },
    [on("add-time", { into: "w", amount: 1, unit: "months" })],
    { v: "20240131000000", w: "20240229000000" },
    dates,
  ),
  one(
    "no zone shifts a calendar day",
    { v: "2024-03-01", w: "" },
    [on("add-time", { into: "w", amount: 1, unit: "months" })],
    { v: "20240301000000", w: "20240401000000" },
    { attributes: { v: { type: "date", zone: "Europe/Paris" }, w: { type: "date" } } },
  ),
  one("add-date", { v: "x" }, [{ action: "add-date", into: "at", of: "now" }], { v: "x", at: "20270104000000" }),
  one(
    "if, else",
    { k: "b", v: "" },
    [
      on("default", { value: "A", when: "dataset.k == 'a'" }),
      on("default", { value: "not {dataset.k}" }),
      on("default", { value: "Z" }),
    ],
    { k: "b", v: "not b" },
  ),
  one("normalize", { v: "François_O'Weiß^ Łuk 東京" }, [on("normalize")], { v: "FrancoisOWeiss Luk 東京" }),
  one(
    "split-dn starts from the end",
    { v: "cn=Doe\\, Zo\\C3\\A9, ou=IT, dc=acme, dc=com" },
    [
      on("split-dn", { into: "p" }),
      { action: "compute", into: "org", value: "{dataset.p.get(1)}" },
      { action: "ignore", attributes: ["v"] },
    ],
    { p: ["com", "acme", "IT", "Doe, Zoé"], org: "acme" },
  ),
  one("extract consumes, from the end", { v: "a/b/c" }, [on("extract", { into: "t", until: "/", fromEnd: true })], {
    v: "a/b",
    t: "c",
  }),
  one(
    "rename, flag and replace-values",
    { v: "A", z: "1" },
    [
      on("rename", { to: "s" }),
      { action: "flag", attribute: "s", into: "on", values: ["A"] },
      { action: "replace-values", attribute: "s", values: { A: "active" } },
    ],
    { s: "active", z: "1", on: true },
  ),
  one(
    "convert clamps and defaults",
    { v: "250", w: "n/a" },
    [on("convert", { type: "integer", max: 100 }), { action: "convert", attribute: "w", type: "number", default: 0 }],
    { v: 100, w: 0 },
  ),
  one("strip-html", { v: "<b>Tom &amp; Co</b><script>x()</script>" }, [on("strip-html")], { v: "Tom & Co" }),
  one("replace-text takes a literal literally", { v: "a.b.c" }, [on("replace-text", { find: ".", with: "$&" })], {
    v: "a$&b$&c",
  }),
  one(
    "tag",
    { v: "An Apple, a pineapple and a pear" },
    [
      {
        action: "tag",
        attributes: ["v"],
        into: "k",
        rules: [
          { find: "apple", add: ["fruit", "Food/Fruit"] },
          { find: "pine", add: ["tree"] },
          { find: "pear", add: ["fruit"] },
        ],
      },
    ],
    { v: "An Apple, a pineapple and a pear", k: ["fruit", "Food/Fruit"] },
  ),
  one(
    "lookup on a list",
    { v: "Guest|Admin" },
    [on("lookup", { table: "roles", match: "label", take: "id" })],
    { v: ["r2", "r1"] },
    { ...list, ...roles },
  ),
  one(
    "map",
    { v: "x", w: "" },
    [
      { action: "sequence", into: "n", start: 7 },
      {
        action: "map",
        fields: [
          { name: "No", attribute: "n" },
          { name: "W", attribute: "w", default: "none" },
          { name: "T", value: "hr-{dataset.v}" },
          { name: "E" },
        ],
      },
    ],
    { No: 7, W: "none", T: "hr-x", E: null },
  ),
  one(
    "list actions",
    { v: "a||bb|a|c" },
    [
      on("list-clean"),
      on("list-append", { value: "c", unique: true }),
      on("list-filter", { drop: { pattern: "b+" } }),
      on("list-replace", { value: "{value.toUpperCase()}", condition: "value != 'c'" }),
    ],
    { v: ["A", "c"] },
    list,
  ),
  {
    name: "explode",
    macro: {
      attributes: { k: { multivalued: true }, v: { multivalued: true } },
      transform: [{ action: "explode", attributes: ["k", "v"] }],
    },
    input: "id,k,v\n1,a|b,x|y\n",
    stdout: "id,k,v\n1,a,x\n1,b,y\n",
    stats: { records: { kept: 1, written: 2 } },
  },
  {
    name: "keys, required values and precision",
    macro: { attributes: { a: { key: true }, b: { key: true }, c: { precision: 2 } } },
    input: "a,b,c\n1,23,x\n12,3,x\n1,23,y\n,4,x\n5,5,xyz\n",
    stdout: "a,b,c\n1,23,x\n12,3,x\n",
    rejects: [
      [4, "duplicate-key"],
      [5, "required:a"],
      [6, "bad-type:c"],
    ],
  },
  {
    name: "a foreign key from a file",
    macro: {
      tables: { t: { source: { path: "teams.csv" } } },
      reject: [on("reject-unknown", { table: "t", match: "code" })],
    },
    input: "v\nIT\nXX\n",
    files: { "teams.csv": "code\nIT\n" },
    stdout: "v\nIT\n",
    rejects: [[3, "reject-unknown:v"]],
  },
  {
    name: "a pattern matches the whole value and cannot hang",
    macro: { reject: [on("reject-not-matching", { pattern: "(?i)(a+)+b" })] },
    input: `v\nAAB\naabx\n${"a".repeat(10_000)}\n`,
    stdout: "v\nAAB\n",
    rejects: [
      [3, "reject-not-matching:v"],
      [4, "reject-not-matching:v"],
    ],
  },
  scan("copy", "617-555-0100", { find: "617", function: "copy", into: "t" }, { v: "617-555-0100", t: "617" }),
  scan("change once", "a-b-c", { find: "-", function: "change", with: "+" }, { v: "a+b-c" }),
  scan(
    "change from the right",
    "a-b-c-d",
    { find: "-", function: "change", with: "+", direction: "right", occurrences: 2 },
    { v: "a-b+c+d" },
  ),
  scan(
    "change every mask",
    "12-34 and 56-78",
    { find: "NN-NN", format: "mask", function: "change", with: "#", occurrences: "all" },
    { v: "# and #" },
  ),
  scan(
    "cut what is to the right",
    "555 ext 12",
    { find: " ext ", function: "cut", into: "t", capture: "right", retain: "neither" },
    { v: "555", t: "12" },
  ),
  scan(
    "flag a word only",
    "INCA LTD",
    { find: "INC", level: "word", function: "flag", with: "Y", into: "t" },
    { v: "INCA LTD", t: null },
  ),
  scan(
    "between",
    "abc -abc* abc",
    { find: "abc", between: ["-", "*"], function: "change", with: "X", occurrences: 0 },
    { v: "abc -X* abc" },
  ),
  scan(
    "start of text",
    "  Mr Bo",
    { find: "mr", caseSensitive: false, position: "text-start", function: "flag", with: "Y", into: "t" },
    { v: "  Mr Bo", t: "Y" },
  ),
  scan(
    "justify first",
    " a   b ",
    { justify: "right-adjust", width: 5, find: "a b", function: "copy", into: "t" },
    { v: "  a b", t: "a b" },
  ),
];
