import type { Command } from "commander";
import type { Job } from "../engine/job.js";
import { replay } from "../engine/replay.js";
import { stopSignal } from "./exit.js";
import {
  filePaths,
  MACRO,
  type MacroFlags,
  macroOf,
  sourceOptionsOf,
  withExamples,
  withJob,
  withMacroFlags,
} from "./options.js";
import { inline, printLines } from "./terminal.js";

/** Where columns can come late, only the last record shows that one is missing. */
async function confirmColumns(job: Job): Promise<void> {
  if (!job.source.headersComplete) await replay(job, [], { signal: stopSignal });
}

async function check(file: string, inputs: readonly string[], flags: MacroFlags & { quiet?: boolean }): Promise<void> {
  const macro = await macroOf(file, flags);
  if (inputs.length > 0) await withJob(macro, sourceOptionsOf(inputs, flags), confirmColumns);
  const fit = inputs.length > 0 ? `, and the columns of ${inputs.join(", ")} fit it` : "";
  if (!flags.quiet) printLines(process.stderr, [inline(`${file} is valid${fit}.`)]);
}

export function addCheckCommand(program: Command): void {
  const command = program
    .command("check")
    .description("find the faults in a macro, and tell whether a file's columns fit it")
    .addArgument(MACRO)
    .argument("[input...]", "the files whose columns must fit (default: none is opened)", filePaths);
  withMacroFlags(command).option("-q, --quiet", "print nothing unless something is wrong").action(check);
  withExamples(command, "rediscover check staff.macro.json staff.csv");
}
