import { staffInput, textInput } from "../data/inputs.js";
import { csv } from "../data/text.js";
import { keys } from "../data/values.js";
import { counts, sameAs } from "../harness/checks.js";
import { both, within } from "../harness/targets.js";
import { jobMacro, original, reading, referenceJob, replay } from "./contenders.js";

/** More than a JavaScript Set holds. */
const MANY_KEYS = 17_000_000;

const flatMemory = { text: "memory ≤ 1.25×", isMet: (large, small) => large.memory <= 1.25 * small.memory };

const bytesPerKey = (count) => (large, small) =>
  `${Math.round(((large.memory - small.memory) * 1e6) / count)} bytes a key`;

function withoutDuplicates(name, input) {
  const macro = jobMacro("staff");
  const reject = macro.reject.filter(({ action }) => action !== "reject-duplicates");
  return replay(name, { ...macro, reject }, { "staff.csv": input });
}

/** On one thread, or else only the larger input would have the memory of a worker. */
function readingAlone(name, input) {
  const contender = reading(name, input);
  return { ...contender, command: `${contender.command} --threads 1` };
}

function manyKeys() {
  const files = { "keys.csv": textInput(`keys-${MANY_KEYS}.csv`, () => csv(keys(MANY_KEYS))) };
  return {
    name: "17 million keys",
    onRequest: "keys",
    ours: replay("rediscover", { reject: [{ action: "reject-duplicates" }] }, files),
    against: [replay("plain copy", {}, files)],
    check: counts({ kept: MANY_KEYS, rejected: 2 }),
    note: bytesPerKey(MANY_KEYS),
  };
}

export function growth({ rows, seed }) {
  const tenfold = (name, contenderOf, size, extension, more) => ({
    name: `${name}, ${size.toLocaleString("en")} records`,
    ours: contenderOf("rediscover", staffInput(size, seed, extension)),
    against: [contenderOf("a tenth", staffInput(size / 10, seed, extension))],
    check: counts({ read: size }),
    target: both(within(11), flatMemory),
    ...more,
  });
  const reader = (name, extension, size = rows) =>
    tenfold(name, readingAlone, size, extension, { check: sameAs(original(staffInput(size, seed))) });

  return [
    tenfold("staff", referenceJob, rows * 10, "csv", { target: within(11), note: bytesPerKey(rows * 9) }),
    tenfold("staff without duplicates", withoutDuplicates, rows * 10, "csv"),
    reader("CSV", "csv"),
    reader("XLSX", "xlsx", rows / 5),
    reader("JSON Lines", "jsonl"),
    reader("Parquet", "parquet"),
    reader("XML", "xml"),
    reader("LDIF", "ldif"),
    reader("fixed width", "fixed"),
    reader("lines", "log"),
    manyKeys(),
  ];
}
