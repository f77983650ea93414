import { type Command, InvalidArgumentError } from "commander";
import type { RunOptions } from "../engine/run-options.js";
import { run } from "../index.js";
import { type LogFlags, openLog, STATUS_SECONDS } from "./log.js";
import {
  BASELINE,
  filePath,
  INPUTS,
  JUNIT,
  MACRO,
  type MacroFlags,
  macroOf,
  REPORT,
  sourceOptionsOf,
  THREADS,
  withExamples,
  withLogFlags,
  withMacroFlags,
} from "./options.js";
import { dataOutput } from "./terminal.js";
import { afterEachBatch, startWorkerFor } from "./tuning.js";
import { conclude } from "./verdict.js";

const DAY_SECONDS = 86_400;

type PassedOn =
  | "result"
  | "rejects"
  | "stats"
  | "report"
  | "junit"
  | "outDir"
  | "to"
  | "baseline"
  | "threads"
  | "deleteExpired"
  | "mergeable";
type RunFlags = MacroFlags & LogFlags & Pick<RunOptions, PassedOn>;

function seconds(text: string): number {
  const figure = Number(text);
  if (!(figure > 0 && figure <= DAY_SECONDS))
    throw new InvalidArgumentError("It must be in seconds, above 0 and at most a day.");
  return figure;
}

async function runMacro(macroFile: string, inputs: readonly string[], flags: RunFlags): Promise<void> {
  const { result, rejects, stats, report, junit, outDir, to, baseline, threads, deleteExpired, mergeable } = flags;
  startWorkerFor(inputs, threads);
  const log = await openLog(flags);
  const macro = await macroOf(macroFile, flags);
  const outcome = await run(macro, {
    ...sourceOptionsOf(inputs, flags),
    result,
    rejects,
    stats,
    report,
    junit,
    outDir,
    to,
    baseline,
    threads,
    deleteExpired,
    mergeable,
    secret: process.env.REDISCOVER_SECRET,
    stdout: dataOutput(() => log.makeRoom?.()),
    onProgress: afterEachBatch(log),
  }).finally(() => log.endProgress());
  conclude(outcome, log);
}

export function addRunCommand(program: Command): void {
  const command = program
    .command("run")
    .description("replay a macro: write the result, the rejects and statistics, and judge the gates")
    .addArgument(MACRO)
    .addArgument(INPUTS)
    .optionsGroup("Outputs (the format follows from the extension):")
    .option("-o, --result <file>", "the kept records (default: standard output)", filePath)
    .option("-r, --rejects <file>", "the rejected records, with their lines and reasons", filePath)
    .option("-s, --stats <file>", "the statistics, as JSON", filePath)
    .addOption(REPORT)
    .addOption(JUNIT)
    .option("--out-dir <folder>", "write result.csv, rejects.csv and stats.json there", filePath)
    .option("--to <format>", "the format for standard output: csv (default), tsv, jsonl, json or xlsx");
  withMacroFlags(command)
    .addOption(BASELINE)
    .addOption(THREADS)
    .option("--mergeable", "the input is a part: keep what merge needs in the statistics, and judge no gate")
    .option("--delete-expired", "after a run that passed, delete the inputs older than files.maxAgeDays");
  withLogFlags(command)
    .option("--status-interval <seconds>", `between JSON progress lines (default: ${STATUS_SECONDS})`, seconds)
    .action(runMacro);
  withExamples(
    command,
    "rediscover run staff.macro.json staff.csv --out-dir out --report out/report.html",
    "gunzip -c export.csv.gz | rediscover run staff.macro.json --to jsonl -r rejects.csv -q",
  );
}
