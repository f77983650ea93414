// The statistics and samples of a run that failed, for the reports.
const frequencies = (counts) => Object.entries(counts).map(([value, count]) => ({ value, count }));
const attribute = (top, masks, more = {}) => ({
  type: "string",
  filled: 1200,
  empty: 0,
  distinct: Object.keys(top).length,
  exact: true,
  top: frequencies(top),
  masks: frequencies(masks),
  ...more,
});
const lines = [4, 19].map((line) => ({ file: "staff.csv", line }));
const check = (action, event, rejected) => ({
  stage: "reject",
  action,
  event,
  check: true,
  counts: { records: 1200, rejected },
});

export const STATISTICS = {
  version: 1,
  title: "Staff export",
  status: "failed",
  now: "2027-01-04T02:00:00.000Z",
  records: { read: 1250, skipped: 0, filtered: 49, rejected: 61, kept: 1140, written: 1140 },
  events: { "no id": 12, "bad hire date": 48, malformed: 1 },
  escapedFormulas: 0,
  files: [{ name: "staff.csv", format: "csv", records: 1250, blankLines: 0, found: { delimiter: ";" } }],
  gates: [
    { name: "read", metric: "read", status: "passed", value: 1250, message: "1,250 records read.", lines: [] },
    { name: "rejected", metric: "rejected", status: "failed", value: 61, message: "5.1% rejected: too many.", lines },
    { name: "age", metric: "age", status: "warned", value: 30, message: "The source is 30 hours old.", lines: [] },
  ],
  actions: [
    check("reject-empty", "no id", 12),
    check("reject-bad-date", "bad hire date", 48),
    check("reject-duplicates", "repeat", 0),
  ],
  attributes: {
    id: attribute({ E0001: 1, E0002: 1 }, { ANNNN: 1188 }, { filled: 1188, empty: 12, distinct: 1188 }),
    status: attribute({ active: 800, left: 400 }, { AAAAAA: 800, AAAA: 400 }, { length: { min: 4, max: 6, mean: 5 } }),
  },
  outputs: [{ kind: "rejects", path: "rejects.csv", records: 61 }],
  timings: { seconds: 0.12, threads: 1 },
};

export const SAMPLES = [
  {
    ...lines[0],
    record: 3,
    events: [{ name: "bad hire date", detail: '"31/02/2020" is not a date', attributes: ["hired"] }],
    values: [
      ["id", "E0003"],
      ["hired", "31/02/2020"],
    ],
  },
  {
    ...lines[1],
    record: 18,
    events: [{ name: "malformed", detail: "3 fields instead of 2", attributes: [] }],
    values: [],
    raw: "a;b;c",
  },
];

export const MARKUP = `</style></title>"'><img src=x onerror=alert(1)><script>alert(1)</script>]]>&amp;`;

/** The same run with `text` added wherever a macro or a file supplies the words. */
export function runHolding(text) {
  const words =
    /Staff export|staff\.csv|bad hire date|31\/02\/2020|active|AAAAAA|a;b;c|too many|hired|(?<="name":")rejected|(?<=")status(?=":\{)/g;
  return JSON.parse(
    JSON.stringify([STATISTICS, SAMPLES]).replace(words, (word) => word + JSON.stringify(text).slice(1, -1)),
  );
}
