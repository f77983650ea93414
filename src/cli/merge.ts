import type { Command } from "commander";
import type { MergeOptions } from "../engine/run-options.js";
import { merge } from "../index.js";
import { stopSignal } from "./exit.js";
import { type LogFlags, openLog } from "./log.js";
import {
  BASELINE,
  filePath,
  filePaths,
  JUNIT,
  type MacroFlags,
  macroOf,
  REPORT,
  withExamples,
  withLogFlags,
  withMacroSettings,
} from "./options.js";
import { conclude } from "./verdict.js";

type MergeFlags = MacroFlags &
  LogFlags &
  Pick<MergeOptions, "stats" | "report" | "junit" | "baseline"> & { readonly macro?: string };

async function mergeParts(parts: readonly string[], flags: MergeFlags): Promise<void> {
  const { stats, report, junit, baseline } = flags;
  const log = await openLog(flags);
  const macro = flags.macro === undefined ? undefined : await macroOf(flags.macro, flags);
  const options = { macro, stats, report, junit, baseline, stdout: process.stdout, signal: stopSignal };
  conclude(await merge(parts, options).finally(() => log.endProgress()), log);
}

export function addMergeCommand(program: Command): void {
  const command = program
    .command("merge")
    .description("combine the statistics of --mergeable runs, and judge the gates on the whole")
    .argument("<stats...>", "the statistics files of the parts, in the order of the data", filePaths)
    .option("--macro <file>", "the macro whose gates and outputs apply (default: the gates of the parts)", filePath)
    .addOption(BASELINE)
    .option("-s, --stats <file>", "the statistics of the whole (default: standard output)", filePath)
    .addOption(REPORT)
    .addOption(JUNIT);
  withLogFlags(withMacroSettings(command)).action(mergeParts);
  withExamples(command, "rediscover merge out/*/stats.json --macro staff.macro.json --stats stats.json");
}
