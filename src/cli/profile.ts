import type { Command } from "commander";
import { DEFAULT_TOP } from "../statistics/settings.js";
import { UsageError } from "../values/errors.js";
import { openLog } from "./log.js";
import {
  filePath,
  INPUTS,
  type MacroFlags,
  macroOf,
  positiveInteger,
  sourceOptionsOf,
  THREADS,
  withExamples,
  withMacroFlags,
} from "./options.js";
import { shortPath } from "./summary.js";
import { printJson, printLines, screenOf } from "./terminal.js";
import { afterEachBatch } from "./tuning.js";

const BARS = 8;
const NO_MACRO = { text: '{ "version": 1 }', file: "the default macro" };

interface ProfileFlags extends MacroFlags {
  readonly macro?: string;
  readonly json?: boolean;
  readonly report?: string;
  readonly top?: number;
  readonly threads?: number;
}

async function profileInputs(inputs: readonly string[], flags: ProfileFlags): Promise<void> {
  const { json = false, report, threads } = flags;
  if (json && report === "-") throw new UsageError("--json and --report cannot both go to standard output.");
  const showsBars = !json && report === undefined;
  const log = await openLog({});
  const { profile } = await import("../engine/inspection/profile.js");
  const statistics = await profile(await macroOf(flags.macro ?? NO_MACRO, flags), {
    ...sourceOptionsOf(inputs, flags),
    report,
    threads,
    top: flags.top ?? (showsBars ? BARS : undefined),
    stdout: process.stdout,
    onProgress: afterEachBatch(log),
  });
  log.endProgress();
  if (json) printJson(statistics);
  if (report !== undefined) printLines(process.stderr, [`Wrote ${shortPath(report)}`]);
  if (!showsBars) return;
  const { profileLines } = await import("./views/histograms.js");
  printLines(process.stdout, profileLines(statistics, screenOf(process.stdout)));
}

export function addProfileCommand(program: Command): void {
  const command = program
    .command("profile")
    .description("show how full each attribute of a file is, its most frequent values and their shapes")
    .addArgument(INPUTS)
    .optionsGroup("Macro and input:")
    .option("-m, --macro <file>", "read the input as this macro does, with its types and selection", filePath);
  withMacroFlags(command)
    .option("--json", "print the statistics as JSON, instead of bars")
    .option("--report <file>", "write one HTML page, instead of bars", filePath)
    .option(
      "--top <count>",
      `how many values to list (default: ${BARS} as bars, or else ${DEFAULT_TOP})`,
      positiveInteger,
    )
    .addOption(THREADS)
    .action(profileInputs);
  withExamples(
    command,
    "rediscover profile staff.csv",
    "rediscover profile staff.csv --macro staff.macro.json --report staff.html",
  );
}
