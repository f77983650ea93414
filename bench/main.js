import { readFileSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { InvalidArgumentError, program } from "commander";
import { choose, GROUPS } from "./groups/index.js";
import { openCache } from "./harness/cache.js";
import { compare, peersOf } from "./harness/compare.js";
import { hardware, versionsOf } from "./harness/programs.js";
import { Stage } from "./harness/stage.js";
import { preface, tableHead, tableRow, tally } from "./harness/table.js";

const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const CACHE = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"), "rediscover-bench");

const multipleOf = (step) => (text) => {
  if (Number(text) > 0 && Number(text) % step === 0) return Number(text);
  throw new InvalidArgumentError(`It must be one of ${step}, ${2 * step}, ${3 * step}, …`);
};

async function bench(choices, { rows, runs, seed, cache, json, keep }) {
  const groups = choose(choices, { rows, seed });
  if (groups.length === 0) throw new Error(`No job fits ${choices.join(" ")}.`);
  const peers = versionsOf(groups.flatMap(({ comparisons }) => comparisons.flatMap(peersOf)));
  const versions = { rediscover: version, node: process.versions.node, ...peers };
  const report = { hardware: hardware(), versions, rows, seed, jobs: [] };
  const print = json ? () => {} : console.log;
  const stage = new Stage(openCache(cache, console.error));
  if (!keep) process.on("exit", () => rmSync(stage.root, { recursive: true }));

  print(preface(report));
  for (const group of groups) {
    const settings = { stage, runs: runs ?? group.runs, versions, keep };
    print(tableHead(`${group.name}: ${settings.runs === 1 ? "one run" : `medians of ${settings.runs} runs`}`));
    for await (const row of compare(group.comparisons, settings)) {
      report.jobs.push({ group: group.name, ...row });
      print(tableRow(row));
      if (row.error) console.error(`${row.name}: ${row.error}`);
      if (row.folder) console.error(`${row.name}: kept in ${row.folder}`);
    }
  }
  console.log(json ? JSON.stringify(report, null, 2) : tally(report.jobs));
  if (report.jobs.some((row) => row.error)) process.exitCode = 1;
}

await program
  .name("npm run bench --")
  .argument("[choices...]", `groups (${Object.keys(GROUPS).join(", ")}), and words in the names of jobs`)
  .option("--rows <count>", "records in the reference file; other sizes follow from it", multipleOf(1000), 1_000_000)
  .option("--runs <count>", "runs of each contender (default: by group)", multipleOf(1))
  .option("--seed <number>", "makes other inputs", multipleOf(1), 1)
  .option("--cache <folder>", "where inputs are kept", CACHE)
  .option("--json", "print every figure as JSON")
  .option("--keep", "leave each job's folder, with its files and command, for profiling")
  .action(bench)
  .parseAsync()
  .catch((error) => program.error(error.message));
