import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { UsageError } from "../values/errors.js";
import { writeFailure } from "../writers/files/failures.js";
import { visible } from "../writers/reports/markup.js";
import { addActionsCommand } from "./actions.js";
import { addCheckCommand } from "./check.js";
import { addDescribeCommand } from "./describe.js";
import { drained, endsQuietly, EXIT, exitCodeOf, stop, stopOnSignals, stopSignal } from "./exit.js";
import { addInitCommand } from "./init.js";
import { currentLog } from "./log.js";
import { addMergeCommand } from "./merge.js";
import { withExamples } from "./options.js";
import { addPreviewCommand } from "./preview.js";
import { addProfileCommand } from "./profile.js";
import { addRunCommand } from "./run.js";
import { printWhole } from "./terminal.js";

function buildProgram(): Command {
  const program = new Command("rediscover")
    .description(manifest.description)
    .version(manifest.version)
    .configureOutput({ outputError: (text, write) => write(visible(text)) })
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .exitOverride();
  addInitCommand(program);
  addRunCommand(program);
  addCheckCommand(program);
  addProfileCommand(program);
  addPreviewCommand(program);
  addDescribeCommand(program);
  addActionsCommand(program);
  addMergeCommand(program);
  return withExamples(
    program,
    "rediscover init staff.csv > staff.macro.json",
    "rediscover run staff.macro.json staff.csv --out-dir out",
  );
}

/** Says what went wrong, and gives the exit code. */
function report(thrown: unknown): number {
  if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? EXIT.passed : EXIT.usage;
  const isAdrift = thrown instanceof Error && "syscall" in thrown && thrown.syscall === "uv_cwd";
  const error = isAdrift ? new UsageError("The working directory is gone. Change to one that exists.") : thrown;
  const code = exitCodeOf(error);
  currentLog().endProgress();
  if (!endsQuietly(error)) currentLog().error(error, code);
  return code;
}

async function execute(argv: readonly string[]): Promise<number> {
  let failure: unknown;
  process.stdout.on("error", (error: Error) => (failure ??= error));
  try {
    await buildProgram().parseAsync(argv, { from: "user" });
    await drained(process.stdout);
    if (failure) throw writeFailure("standard output", failure);
    return Number(process.exitCode ?? EXIT.passed);
  } catch (error) {
    return report(stopSignal.aborted ? stopSignal.reason : error);
  }
}

/** Runs a command line and ends the process. A command throws its errors, and sets `process.exitCode` for a verdict. */
export async function main(argv: readonly string[]): Promise<void> {
  stopOnSignals();
  printWhole();
  process.on("uncaughtException", (error) => stop(error, () => process.exit(report(error))));
  // A summary that nobody reads is no reason to fail.
  process.stderr.on("error", () => undefined);
  const code = await execute(argv);
  if (!stopSignal.aborted) await Promise.all([drained(process.stdout), drained(process.stderr)]);
  process.exit(code);
}
