// Actions, expressions, gates and outputs working together on a library's loans.
const LOANS = [
  "card,title,due,fine,shelves",
  "C17,Émile,2026-11-30,12.5,fiction|french",
  "C02,,2027-02-10,100,maps",
  "STAFF,Walden,,3,",
  "",
].join("\n");
const attributes = { due: { type: "date" }, shelves: { multivalued: true } };
const onLoans = (name, macro, expected) => ({ name, macro: { attributes, ...macro }, input: LOANS, ...expected });
const only = (attribute) => ({ action: "map", fields: [{ name: "got", attribute }] });
const got = (values) => ({ records: values.map((value) => ({ got: value })) });

const queries = [
  ["fine >= 12.5", ["C17", "C02"]],
  ["title = NULL OR card LIKE 'S%'", ["C02", "STAFF"]],
  ["NOT title = 'Walden'", ["C17"]],
  ["SELECT * FROM dataset WHERE 'maps' IN (shelves)", ["C02"]],
  ["due < now() AND format(due, 'MM') = '11'", ["C17"]],
];

const templates = [
  ["{{{dataset.card.slice(0, 1)}}} {dataset.title}", ["{C} Émile", "{C} ", "{S} Walden"]],
  ["{dataset.shelves.size()}:{dataset.shelves.get(1)}", ["2:french", "1:", "0:"]],
  ["{dataset.due > now() ? 'open' : dataset.card.replace(/[A-Z]{1}/, '}')}", ["}17", "open", "}TAFF"]],
];

const escapes = ["globalThis.process", "require('os')", "dataset.card.constructor", "dataset.fine += 1"];

// Each chain of actions leaves its answer in `x`.
const chains = [
  [[{ action: "normalize", attribute: "title", into: "x", case: "upper" }], ["EMILE", null, "WALDEN"]],
  [
    [
      { action: "add-time", attribute: "due", into: "renewed", amount: 3, unit: "months" },
      { action: "time-between", attribute: "due", to: "renewed", unit: "days", into: "x" },
    ],
    [90, 89, null],
  ],
  [
    [
      { action: "convert", attribute: "fine", type: "number", max: 50 },
      { action: "rename", attribute: "fine", to: "x" },
    ],
    [12.5, 50, 3],
  ],
  [
    [
      { action: "default", attribute: "title", value: "atlas", when: "dataset.equals('shelves', 'maps')" },
      { action: "default", attribute: "title", value: "untitled" },
      { action: "scan", attribute: "title", find: "l", function: "change", with: "L" },
      { action: "extract", attribute: "title", into: "x", count: 4 },
    ],
    ["ÉmiL", "atLa", "WaLd"],
  ],
  [
    [
      { action: "list-append", attribute: "shelves", value: "maps", unique: true },
      { action: "list-filter", attribute: "shelves", drop: { pattern: "fr.*" } },
      { action: "explode", attributes: ["shelves"] },
      { action: "sequence", into: "n", start: 40 },
      { action: "compute", into: "x", value: "{dataset.n} {dataset.shelves}" },
    ],
    ["40 fiction", "41 maps", "42 maps", "43 maps"],
  ],
];

const reject = [{ action: "reject-empty", attribute: "title", event: "untitled" }];
const gates = [
  [{ metric: "rejected", max: "34%" }, "passed"],
  [{ metric: "rejected", max: "33%" }, "failed"],
  [{ metric: "event", event: "untitled", max: 0, level: "warn" }, "warned"],
  [{ metric: "filled", attribute: "due", min: 3 }, "failed"],
  [{ metric: "invalid", attribute: "card", pattern: "C\\d+", max: 1 }, "passed"],
  [{ metric: "kept", maxChange: 1 }, "warned"],
];
const lacking = (pattern) => new RegExp(`^(?!.*${pattern}).+$`, "s");

export default [
  ...queries.map(([query, cards]) => onLoans(query, { select: { query }, transform: [only("card")] }, got(cards))),
  ...templates.map(([value, texts]) =>
    onLoans(value, { transform: [{ action: "compute", into: "x", value }, only("x")] }, got(texts)),
  ),
  ...escapes.map((condition) =>
    onLoans(`out of reach: ${condition}`, { reject: [{ action: "reject-unless", condition }] }, { exit: 2 }),
  ),
  ...chains.map(([actions, values]) =>
    onLoans(actions.map(({ action }) => action).join(", "), { transform: [...actions, only("x")] }, got(values)),
  ),
  ...gates.map(([gate, status]) =>
    onLoans(JSON.stringify(gate), { reject, gates: [gate] }, { exit: status === "failed" ? 1 : 0, stats: { status } }),
  ),
  onLoans(
    "a setting is a value in a query, whatever it holds",
    {
      config: { card: "C17" },
      select: { query: "SELECT card, len(card) AS size FROM dataset WHERE card <> config.card" },
    },
    { args: ["--set", "card=' OR card = 'C02"], stdout: "card,size\nC17,3\nC02,3\nSTAFF,5\n" },
  ),
  onLoans(
    "a table in a file checks and translates",
    {
      tables: { members: { source: { path: "members.csv" } } },
      reject: [{ action: "reject-unknown", attribute: "card", table: "members", match: "no" }],
      transform: [{ action: "lookup", attribute: "card", table: "members", match: "no", take: "branch" }, only("card")],
    },
    {
      files: { "members.csv": "no,branch\nC02,Quay\nC17,Hill\n" },
      rejects: [[4, "reject-unknown:card"]],
      ...got(["Hill", "Quay"]),
    },
  ),
  {
    name: "a key of two parts",
    macro: { attributes: { room: { key: true }, shelf: { key: true, precision: 2 } } },
    input: "room,shelf\nA,BC\nAB,C\nA,\nA,BC\nA,BCD\n",
    stdout: "room,shelf\nA,BC\nAB,C\n",
    rejects: [
      [4, "required:shelf"],
      [5, "duplicate-key"],
      [6, "bad-type:shelf"],
    ],
  },
  {
    name: "a pattern that would backtrack for ever",
    macro: { reject: [{ action: "reject-not-matching", attribute: "isbn", pattern: "(\\d+)*X", event: "odd" }] },
    input: `isbn\n${"7".repeat(20_000)}\n080442957X\n`,
    stdout: "isbn\n080442957X\n",
    rejects: [[2, "odd"]],
  },
  onLoans(
    "a failed gate holds back the pipe, and reports",
    { reject, gates: [{ metric: "kept", min: 3 }] },
    {
      args: ["--junit", "ci.xml"],
      exit: 1,
      stdout: "",
      rejects: [[3, "untitled"]],
      after: { "ci.xml": /<failure/ },
    },
  ),
  {
    name: "a day without loans, where that is allowed",
    macro: { gates: [{ metric: "read", min: 0 }] },
    input: "card,title\n",
    stdout: "card,title\n",
  },
  onLoans(
    "a route takes its records from the result",
    { transform: [only("card")], output: { routes: [{ when: "dataset.got == 'STAFF'", path: "staff.csv" }] } },
    { stdout: "got\nC17\nC02\n", after: { "staff.csv": "got\nSTAFF\n" } },
  ),
  {
    name: "a ledger is brought up to date",
    macro: { output: { result: "ledger.csv", merge: { key: ["card"], keepOnUpdate: ["joined"] } } },
    input: "card,fine,joined\nC40,1,May\nC17,0,May\n",
    files: { "ledger.csv": "card,fine,joined\nC17,9,March\nC02,4,April\n" },
    after: { "ledger.csv": "card,fine,joined\nC17,0,March\nC02,4,April\nC40,1,May\n" },
  },
  {
    name: "what a reader borrows reaches only the result",
    macro: { attributes: { title: { sensitivity: "PII" } }, reject: [{ action: "reject-empty", attribute: "card" }] },
    input: "card,title\nC17,Ulysses\n,Ulysses\n",
    args: ["--report", "page.html"],
    stdout: "card,title\nC17,Ulysses\n",
    stderr: lacking("Ulysses"),
    after: Object.fromEntries(["page.html", "stats.json", "rejects.jsonl"].map((file) => [file, lacking("Ulysses")])),
  },
  {
    name: "markup in a title is no markup in the report",
    macro: {},
    input: "title\n<marquee>Dune</marquee>\n",
    args: ["--report", "page.html"],
    after: { "page.html": lacking("<marquee") },
  },
  {
    name: "a title that the result's code page cannot hold",
    macro: { output: { encoding: "windows-1252", result: "titles.csv" } },
    input: "title\nВойна и мир\n",
    exit: 3,
    after: { "titles.csv": null },
  },
];
