// The flags that several commands share.

import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { type Job, openJob } from "../engine/job.js";
import type { OpeningOptions } from "../engine/opening.js";
import type { SourceOptions } from "../engine/run-options.js";
import { loadMacro } from "../index.js";
import type { Macro } from "../macro/macro.js";
import { dateParser } from "../values/dates/index.js";
import { Failure } from "../values/value.js";
import { stopSignal } from "./exit.js";
import { LOG_LEVELS } from "./log-definition.js";

export interface MacroFlags {
  readonly set?: Readonly<Record<string, string>>;
  readonly plugin?: readonly string[];
  readonly encoding?: string;
  readonly now?: Date;
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(text);
}

/** An empty one is most often a shell variable that was never set. */
export function filePath(text: string): string {
  if (text === "") throw new InvalidArgumentError("The path is empty.");
  return text;
}

export function filePaths(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, filePath(text)];
}

function assignments(text: string, earlier: MacroFlags["set"]): MacroFlags["set"] {
  const equals = text.indexOf("=");
  if (equals < 1) throw new InvalidArgumentError("Write it as name=value.");
  return { ...earlier, [text.slice(0, equals)]: text.slice(equals + 1) };
}

function instant(text: string): Date {
  const date = dateParser({}, Date.now())(text);
  if (date instanceof Failure || date === null) {
    throw new InvalidArgumentError("It must be an ISO date or time, such as 2027-01-04 or 2027-01-04T06:30:00Z.");
  }
  return new Date(date.millis);
}

export const THREADS = new Option(
  "--threads <count>",
  "the most threads to use (default: one for each core)",
).argParser(positiveInteger);

export const REPORT = new Option("--report <file>", "a report, as one HTML page").argParser(filePath);
export const JUNIT = new Option("--junit <file>", "the gates and checks, as JUnit XML").argParser(filePath);
export const BASELINE = new Option("--baseline <file>", "earlier statistics, for gates with maxChange").argParser(
  filePath,
);

export const MACRO = new Argument("<macro>", "the macro file").argParser(filePath);
export const INPUTS = new Argument(
  "[input...]",
  "the files to read (default: the macro's source, or else standard input)",
).argParser<string[]>(filePaths);

/** Those that a macro needs even where no input is read. */
export function withMacroSettings(command: Command): Command {
  return command
    .option("--set <name=value>", "override a value of the macro's config (repeatable)", assignments)
    .option("--plugin <file>", "load more formats or actions from this module (repeatable)", filePaths);
}

export function withMacroFlags(command: Command): Command {
  return withMacroSettings(command.optionsGroup("Macro and input:"))
    .option("--encoding <name>", "the input's encoding, such as windows-1252")
    .option("--now <time>", 'the instant that "now" means, in ISO 8601', instant)
    .optionsGroup("Options:");
}

export function withExamples(command: Command, ...examples: readonly string[]): Command {
  const lines = examples.map((example) => `  ${example}`);
  return command.addHelpText("after", ["", examples.length > 1 ? "Examples:" : "Example:", ...lines].join("\n"));
}

export function macroOf(source: Parameters<typeof loadMacro>[0], { set, plugin }: MacroFlags): Promise<Macro> {
  return loadMacro(source, { set, plugins: plugin });
}

export function sourceOptionsOf(inputs: readonly string[], { encoding, now }: MacroFlags): SourceOptions {
  return {
    inputs: inputs.length > 0 ? inputs : undefined,
    stdin: () => (process.stdin.isTTY && !inputs.includes("-") ? undefined : process.stdin),
    encoding,
    now,
    signal: stopSignal,
  };
}

/** Opens the inputs for `use`, and closes them whatever becomes of it. */
export async function withJob<Result>(
  macro: Macro,
  options: OpeningOptions,
  use: (job: Job) => Result | Promise<Result>,
): Promise<Result> {
  const job = await openJob(macro, options);
  try {
    return await use(job);
  } finally {
    await job.close();
  }
}

export function withLogFlags(command: Command): Command {
  return command
    .optionsGroup("Standard error:")
    .option("-q, --quiet", "print nothing unless a gate warns or the run fails")
    .addOption(new Option("--log-format <format>", "a summary, or JSON lines").choices(["text", "json"]))
    .addOption(new Option("--log-level <level>", "the least level that is printed").choices(LOG_LEVELS));
}
