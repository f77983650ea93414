// node compare.js SINGLE MERGED [--any-order]
// Compares the result, rejects and statistics in two folders, and exits with 1 if they differ.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { parse } from "csv-parse";

const { positionals: folders, values: flags } = parseArgs({
  allowPositionals: true,
  options: { "any-order": { type: "boolean" } },
});

/** These tell where a record was, which in a part is another place. */
const PLACES = ["_file", "_line", "_record"];

async function rowsOf(file) {
  const digests = [];
  for await (const row of fs.createReadStream(file).pipe(parse({ columns: true }))) {
    for (const name of PLACES) delete row[name];
    row._detail &&= row._detail.replace(/repeats line \d+( of [^;]*)?/g, "repeats");
    digests.push(createHash("sha1").update(JSON.stringify(row)).digest("base64"));
  }
  return flags["any-order"] ? digests.sort() : digests;
}

function figuresOf(file) {
  const { status, records, events, escapedFormulas, gates, actions, attributes } = JSON.parse(fs.readFileSync(file));
  const verdicts = gates.map((gate) => ({ ...gate, lines: undefined }));
  // Which values an estimate lists depends on a sample, which each part draws for itself.
  const described = Object.entries(attributes).map(([name, each]) => [name, each.exact ? each : { ...each, top: [] }]);
  return { status, records, events, escapedFormulas, verdicts, actions, described };
}

for (const [name, read] of Object.entries({ "result.csv": rowsOf, "rejects.csv": rowsOf, "stats.json": figuresOf })) {
  const [single, merged] = await Promise.all(folders.map((folder) => read(path.join(folder, name))));
  const isEqual = isDeepStrictEqual(single, merged);
  console.log(`${name}: ${isEqual ? "equal" : "DIFFERENT"}`);
  if (!isEqual) process.exitCode = 1;
}
