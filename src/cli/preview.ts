import { type Command, Option } from "commander";
import type { GlanceOptions } from "../engine/inspection/glance.js";
import type { Job } from "../engine/job.js";
import type { Progress } from "../engine/run-options.js";
import { SettingError, UsageError } from "../values/errors.js";
import { valueWriter } from "../writers/value-text.js";
import { openLog } from "./log.js";
import {
  INPUTS,
  MACRO,
  type MacroFlags,
  macroOf,
  positiveInteger,
  sourceOptionsOf,
  withExamples,
  withJob,
  withMacroFlags,
} from "./options.js";
import { printLines, screenOf } from "./terminal.js";

const DEFAULT_ROWS = 10;
/** Unless it is asked to search, a preview looks at this many records for each row that it may show. */
const RECORDS_PER_ROW = 500;
/** Small, so that little is replayed beyond the rows that are shown. */
const BATCH_BYTES = 32 * 1024;

interface PreviewFlags extends MacroFlags {
  readonly rows: number;
  readonly query?: string;
  readonly explain?: number;
}

async function tables(job: Job, { rows, query }: PreviewFlags, options: GlanceOptions): Promise<string[]> {
  const [{ preview }, { previewLines }] = await Promise.all([
    import("../engine/inspection/preview.js"),
    import("./views/records.js"),
  ]);
  const found = await preview(job, { ...options, rows, query }).catch((error: unknown) => {
    throw error instanceof SettingError ? new UsageError(`--query: ${error.message}`) : error;
  });
  return previewLines(found, valueWriter(job.macro.settings.output ?? {}), screenOf(process.stdout));
}

async function explanation(job: Job, line: number, options: GlanceOptions): Promise<string[]> {
  const [{ explain }, { explanationLines }] = await Promise.all([
    import("../engine/inspection/explain.js"),
    import("./views/explanation.js"),
  ]);
  const found = await explain(job, line, options);
  if ("fate" in found)
    return explanationLines(found, line, valueWriter(job.macro.settings.output ?? {}), screenOf(process.stdout));
  const nearest = [found.before, found.after].filter((start) => start !== undefined);
  const hint = nearest.length > 0 ? ` Try line ${nearest.join(" or ")}.` : "";
  throw new UsageError(`No record that the macro reads starts on line ${line}.${hint}`);
}

async function previewMacro(file: string, inputs: readonly string[], flags: PreviewFlags): Promise<void> {
  const { explain, query, rows } = flags;
  const log = await openLog({});
  const macro = await macroOf(file, flags);
  const searches = explain !== undefined || query !== undefined;
  const options = {
    ...sourceOptionsOf(inputs, flags),
    ...(!searches && { mostRecords: rows * RECORDS_PER_ROW, batchBytes: BATCH_BYTES }),
    onProgress: (progress: Progress) => log.progress(progress),
  };
  const lines = await withJob(macro, options, (job) =>
    explain === undefined ? tables(job, flags, options) : explanation(job, explain, options),
  );
  log.endProgress();
  printLines(process.stdout, lines);
}

export function addPreviewCommand(program: Command): void {
  const command = program
    .command("preview")
    .description("show the first results and rejects, or follow one record through the macro")
    .addArgument(MACRO)
    .addArgument(INPUTS);
  withMacroFlags(command)
    .option("-n, --rows <count>", "the most rows in each table", positiveInteger, DEFAULT_ROWS)
    .option("--query <sql>", "search for the results and rejects that meet a SQL condition")
    .addOption(
      new Option("--explain <line>", "show the record that starts on this line after each action")
        .argParser(positiveInteger)
        .conflicts(["query", "rows"]),
    )
    .action(previewMacro);
  withExamples(
    command,
    `rediscover preview staff.macro.json staff.csv --query "status = 'left'"`,
    "rediscover preview staff.macro.json staff.csv --explain 7",
  );
}
