import path from "node:path";
import { type Command, Option } from "commander";
import type { Macro } from "../macro/macro.js";
import { planMacro } from "../macro/planning/index.js";
import type { Plan } from "../macro/planning/plan.js";
import { definitionsWith } from "../macro/plugins/index.js";
import type { SourceFacts } from "../macro/structure.js";
import { UsageError } from "../values/errors.js";
import { visible } from "../writers/reports/markup.js";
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
import { printJson, printLines, screenOf } from "./terminal.js";

const FORMATS = ["table", "json-schema", "sql"] as const;

interface DescribeFlags extends MacroFlags {
  readonly format?: (typeof FORMATS)[number];
  readonly table?: string;
}

async function planFor(macro: Macro, inputs: readonly string[], flags: MacroFlags): Promise<[Plan, SourceFacts]> {
  if (inputs.length > 0) {
    return withJob(macro, sourceOptionsOf(inputs, flags), ({ plan, layout }) => [
      plan,
      { isKnown: true, mayRepeat: layout.repeatsAttributes },
    ]);
  }
  const { plan } = await planMacro({ macro, now: Date.now() }, await definitionsWith(macro.plugins));
  return [plan, { isKnown: false, mayRepeat: false }];
}

async function describe(file: string, inputs: readonly string[], flags: DescribeFlags): Promise<void> {
  const { createTableOf, jsonSchemaOf, structureOf } = await import("../macro/structure.js");
  const { table, format = table === undefined ? "table" : "sql" } = flags;
  const macro = await macroOf(file, flags);
  const [plan, source] = await planFor(macro, inputs, flags);
  const structure = structureOf(macro.settings, plan);
  if (structure.fields.length === 0) {
    throw new UsageError(`${file} names no attribute, so the result has its source's. Name an input after the macro.`);
  }
  if (format === "json-schema") printJson(jsonSchemaOf(structure, source));
  else if (format === "sql")
    process.stdout.write(
      `${visible(createTableOf(structure, table ?? path.basename(file).replace(/(?<=.)\..*/s, "")))}\n`,
    );
  else printLines(process.stdout, (await import("./views/fields.js")).fieldLines(structure, screenOf(process.stdout)));
  if (!source.isKnown) {
    printLines(process.stderr, [
      "These are the attributes that the macro names. Name an input to see all, in their order.",
    ]);
  }
}

export function addDescribeCommand(program: Command): void {
  const command = program
    .command("describe")
    .description("list the result's attributes and types, for people, as JSON Schema or as SQL")
    .addArgument(MACRO)
    .argument("[input...]", "files that give the columns which the macro passes on without naming them", filePaths);
  withMacroFlags(command)
    .addOption(new Option("-f, --format <format>", "what to print (default: table)").choices(FORMATS))
    .option("--table <name>", "the name in CREATE TABLE (default: the macro's)")
    .action(describe);
  withExamples(command, "rediscover describe staff.macro.json staff.csv --format sql | sqlite3 staff.db");
}
