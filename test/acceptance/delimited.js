// Delimited text as people save it, and the course of a run.
const needsBerth = { reject: [{ action: "reject-empty", attribute: "berth", event: "adrift" }] };
const TIDY = "berth,vessel\nN4,Mårten\nS9,Kestrel\n";
const EARLIER = { "moored.csv": "from yesterday\n" };

const spellings = [
  ["a byte-order mark, then quotes", '\uFEFF"berth","vessel"\nN4,Mårten\nS9,Kestrel\n'],
  ["three kinds of line end", "berth,vessel\rN4,Mårten\r\nS9,Kestrel\n"],
  ["no final line end", TIDY.trimEnd()],
  ["semicolons", TIDY.replaceAll(",", ";")],
  ["Excel's line that names the delimiter", `sep=|\n${TIDY.replaceAll(",", "|")}`],
  ["a heading", `Harbour office, week 12\n\n${TIDY}`],
  ["empty rows", "berth,vessel\n\nN4,Mårten\n,\n \nS9,Kestrel\n\n"],
  ["a shouted header", TIDY.replace("berth", "BERTH ")],
  ["trailing commas", TIDY.replaceAll("\n", ",\n")],
  ["UTF-16", Buffer.from(`\uFEFF${TIDY.replaceAll(",", "\t")}`, "utf16le")],
  ["a declared code page", Buffer.from(TIDY, "latin1"), { encoding: "latin1" }],
  ["lines to skip", `run,0417\n${TIDY}end,ok\nbye,now\n`, { skipLines: 1, skipEndLines: 2 }],
  ["odd delimiters", TIDY.replaceAll(",", "::").replaceAll("\n", "#"), { delimiter: "::", rowDelimiter: "#" }],
];

export default [
  ...spellings.map(([name, input, source = {}]) => ({
    name: `reads the same with ${name}`,
    macro: { ...needsBerth, source },
    input,
    stdout: TIDY,
    rejects: [],
  })),
  {
    name: "a record that fails a check claims no key",
    macro: {
      reject: [
        { action: "reject-duplicates", attributes: ["berth"], event: "taken" },
        { action: "reject-other-values", attribute: "flag", values: ["SE", "NO"], event: "foreign" },
        { action: "reject-empty", attribute: "vessel" },
      ],
      transform: [{ action: "update", attribute: "vessel", value: "MV {dataset.vessel}" }],
    },
    input: "berth,vessel,flag\nS9,Kestrel,NO\nN4,,XX\nN4,Tern,SE\nS9,Skua,SE\nS9,Auk,NO\n",
    stdout: "berth,vessel,flag\nS9,MV Kestrel,NO\nN4,MV Tern,SE\n",
    rejects: [
      [3, "foreign", "reject-empty:vessel"],
      [5, "taken"],
      [6, "taken"],
    ],
    stats: {
      records: { read: 5, kept: 2, rejected: 3 },
      events: { taken: 2, foreign: 1 },
      attributes: { vessel: { empty: 1, distinct: 4 } },
    },
  },
  { name: "as a filter", macro: {}, command: ["run", "--quiet", "macro.json"], stdin: TIDY, stdout: TIDY, stderr: "" },
  {
    name: "a folder of outputs",
    macro: needsBerth,
    input: `${TIDY},Tern\n`,
    command: ["run", "macro.json", "in.csv", "--out-dir", "week12"],
    stdout: "",
    after: { "week12/result.csv": TIDY, "week12/rejects.csv": /,4,3,adrift,/, "week12/stats.json": /"kept": 2/ },
  },
  ...[
    ["what only looks like a number", "ref\n007\n1E3\n+1\n10.0\n18446744073709551617\n"],
    ["names that JavaScript objects have", "hasOwnProperty,__proto__\nvalueOf,prototype\n"],
    ["signs that start no formula", "note\n-0.75\n+46 (0)31 55\n@harbour\n"],
  ].map(([name, text]) => ({ name: `unchanged: ${name}`, macro: {}, input: text, stdout: text })),
  { name: "a formula is disarmed", macro: {}, input: "note\n=B2*2\n+MAX(C3)\n", stdout: "note\n'=B2*2\n'+MAX(C3)\n" },
  { name: "a comma gains quotes", macro: {}, input: "hull;m\nK1;7,5\nK2;9\n", stdout: 'hull,m\nK1,"7,5"\nK2,9\n' },
  {
    name: "every column gets a name of its own",
    macro: {},
    input: "hull,,fee,fee\nK1,9,10,11\n",
    stdout: "hull,column_2,fee,fee_2\nK1,9,10,11\n",
  },
  {
    name: "quotes that enclose nothing",
    macro: {},
    input: 'hull,gear\nK1,rope 3"\nK2,"old" anchor\nK3, "oars, two"\nK4,""spare""\n',
    records: ['rope 3"', '"old" anchor', "oars, two", '"spare"'].map((gear, at) => ({ hull: `K${at + 1}`, gear })),
  },
  {
    name: "an escaped quote",
    macro: { source: { escape: "^" } },
    input: 'hull,gear\nK1,"6^" cleat"\n',
    records: [{ hull: "K1", gear: '6" cleat' }],
  },
  {
    name: "damage stays within its line, counted past a value of two lines",
    macro: {},
    input: 'hull,gear\r\nK1,"mast\r\nboom"\r\nK2\r\nK3,net,buoy\r\nK4,"winch\r\nK5,pump\r\n',
    records: [
      { hull: "K1", gear: "mast\r\nboom" },
      { hull: "K5", gear: "pump" },
    ],
    rejects: [4, 5, 6].map((line) => [line, "malformed"]),
  },
  ...[
    ["no records", "berth,vessel\n", 1, /no record/i],
    ["only rejects", "berth,vessel\n,Tern\n", 1, /rejected/],
    ["no bytes", "", 3, /empty/],
    ["a renamed column", "quay,vessel\nN4,Tern\n", 3, /"quay"/],
    ["an undeclared code page", Buffer.from(TIDY, "latin1"), 3, /encoding/],
  ].map(([name, input, exit, stderr]) => ({
    name: `the earlier result outlives a file with ${name}`,
    macro: needsBerth,
    input,
    files: EARLIER,
    args: ["--result", "moored.csv"],
    exit,
    stderr,
    after: EARLIER,
  })),
  {
    name: "the input as the result",
    macro: {},
    input: TIDY,
    args: ["-o", "in.csv"],
    exit: 2,
    after: { "in.csv": TIDY },
  },
  {
    name: "damage needs a rejects file",
    macro: {},
    input: `${TIDY}W1\n`,
    command: ["run", "macro.json", "in.csv"],
    exit: 1,
    stderr: /malformed/,
  },
  {
    name: "a slip in the macro",
    macro: '{ "version": 1,\n  "transform": [{ "action": "normalise", "attribute": "vessel" }] }',
    input: TIDY,
    exit: 2,
    stderr: /macro\.json:2:.*"normalize"/,
  },
  {
    name: "declared types ignore the machine's zone",
    env: { TZ: "America/New_York" },
    macro: {
      attributes: {
        paid: { type: "boolean" },
        fee: { type: "number", locale: "fr" },
        docked: { type: "date", format: "d.M.yyyy H:mm" },
      },
    },
    input: "paid;fee;docked\nperhaps;1;1.1.2025 0:00\nN;2 040,25;9.3.2025 2:30\n",
    records: [{ paid: false, fee: 2040.25, docked: "20250309023000" }],
    rejects: [[2, "bad-type:paid"]],
  },
  {
    name: "a window of records",
    macro: { select: { skip: 2, max: 1 } },
    input: "hull\nK1\nK2\nK3\nK4\n",
    stdout: "hull\nK3\n",
    stats: { records: { skipped: 2, kept: 1 } },
  },
];
