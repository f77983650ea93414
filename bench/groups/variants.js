import { staffInput, textInput } from "../data/inputs.js";
import { halfSpoilt, staff, withMalformed } from "../data/staff.js";
import { csv, quoted } from "../data/text.js";
import { sameAs } from "../harness/checks.js";
import { within } from "../harness/targets.js";
import { jobMacro, referenceJob, referenceTwin, replay } from "./contenders.js";

const GATES = [
  { metric: "rejected", max: "10%" },
  { metric: "event", event: "no id", max: "5%" },
  { metric: "filled", attribute: "email", min: "99%" },
  { metric: "invalid", attribute: "leave_date", format: "dd/MM/yyyy", max: 0 },
  { metric: "read", min: 100 },
];

function* withByteOrderMark(texts) {
  yield "\uFEFF";
  yield* texts;
}

/** The same records as people save them: a name, their texts, the encoding, and the flags that the run needs. */
const SPELLINGS = [
  ["semicolons and CRLF", (records) => csv(records, { delimiter: ";", lineEnd: "\r\n" })],
  ["every field quoted", (records) => csv(records, { field: quoted })],
  ["spaces after separators", (records) => csv(records, { delimiter: ", " })],
  ["windows-1252", csv, "windows-1252", "--encoding windows-1252"],
  ["UTF-16", (records) => withByteOrderMark(csv(records)), "utf16le"],
  ["5% malformed", (records) => withMalformed(csv(records))],
];

const plusGunzip = {
  text: "≤ 1.5× + gunzip",
  isMet: (ours, plain, gunzip) => ours.wall <= 1.5 * plain.wall + gunzip.wall,
};
const gunzipTime = (ours, plain, gunzip) => `gunzip alone: ${gunzip.wall.toFixed(2)} s`;

export function variants({ rows, seed }) {
  const macro = jobMacro("staff");
  const input = staffInput(rows, seed);
  const plain = referenceJob("plain job", input);
  const variant = (name, ours, target, more) => ({
    name,
    ours,
    against: [plain],
    check: sameAs(plain),
    target,
    ...more,
  });
  const derived = (name, texts, encoding) =>
    textInput(`staff-${rows}-${seed}-${name.replace(/\W+/g, "-")}.csv`, () => texts(staff(rows, seed)), encoding);

  const packed = { "staff.csv.gz": staffInput(rows, seed, "csv.gz") };
  const gunzip = { name: "gunzip", files: packed, command: "gunzip < staff.csv.gz" };
  const spoilt = derived("half spoilt", (records) => csv(halfSpoilt(records, seed)));
  const toJsonLines = {
    ...referenceJob("rediscover", input, "--result result.jsonl"),
    finish: `echo '{ "version": 1 }' > copy.json && rediscover run copy.json result.jsonl --result result.csv`,
  };
  const gated = replay("rediscover", { ...macro, gates: GATES }, { "staff.csv": input }, "--report report.html");

  return [
    variant("pipe", { ...plain, command: "cat staff.csv | rediscover run macro.json --out-dir ." }, within(1.5)),
    variant("from .gz", replay("rediscover", macro, packed), plusGunzip, {
      against: [plain, gunzip],
      note: gunzipTime,
    }),
    variant("to JSON Lines", toJsonLines, within(1.5)),
    ...SPELLINGS.map(([name, texts, encoding, flags]) =>
      variant(name, referenceJob("rediscover", derived(name, texts, encoding), flags), within(2)),
    ),
    variant("half rejected", referenceJob("rediscover", spoilt), within(1.5), { check: sameAs(referenceTwin(spoilt)) }),
    variant("gates and report", gated, within(1.15)),
    variant("API", { ...plain, command: 'node "$BENCH/programs/api.js" macro.json staff.csv' }),
  ];
}
