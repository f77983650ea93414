import { type Command, InvalidArgumentError } from "commander";
import type { Note } from "../macro/init/notes.js";
import { UsageError } from "../values/errors.js";
import { filePath, sourceOptionsOf, withExamples } from "./options.js";
import { outputFolder } from "./output-folder.js";
import { inertJson, inline, printLines, screenOf } from "./terminal.js";

interface InitFlags {
  readonly fromSchema?: string | true;
  readonly table?: string;
  readonly source?: Readonly<Record<string, unknown>>;
  readonly encoding?: string;
  readonly quiet?: boolean;
}

const LISTS = ["objectClasses", "emptyValues", "widths"];

/** JSON where it is JSON, and else the text as it stands. */
function valueOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text === "\\t" ? "\t" : text;
  }
}

function sourceSettings(text: string, earlier: InitFlags["source"]): InitFlags["source"] {
  const [, name, value] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Write it as name=value.");
  if (!LISTS.includes(name) || value.startsWith("[")) return { ...earlier, [name]: valueOf(value) };
  return { ...earlier, [name]: value.split(",").map((item) => (name === "widths" ? valueOf(item) : item)) };
}

function noteLine({ kind, text }: Note): string {
  const { paint } = screenOf(process.stderr);
  return `${kind === "doubt" ? paint("yellow", "Check") : paint("dim", "Note ")}  ${inline(text)}`;
}

async function printMacro(file: string | undefined, flags: InitFlags, command: Command): Promise<void> {
  const { fromSchema, table, encoding, quiet } = flags;
  if (file === undefined && typeof fromSchema !== "string" && process.stdin.isTTY) command.help({ error: true });
  if (table !== undefined && fromSchema === undefined) {
    throw new UsageError("--table is for --from-schema. For a table in a database, write --source table=NAME.");
  }
  const { suggestMacro } = await import("../macro/init/index.js");
  const { text, basis, notes } = await suggestMacro({
    ...(fromSchema === true ? { schema: file ?? "-" } : { schema: fromSchema, input: file }),
    table,
    folder: outputFolder(),
    source: { ...flags.source, ...(encoding !== undefined && { encoding }) },
    stdin: sourceOptionsOf(file === undefined ? [] : [file], {}).stdin,
  });
  process.stdout.write(inertJson(text));
  const doubts = notes.filter(({ kind }) => kind === "doubt");
  const facts = notes.filter(({ kind }) => kind === "fact");
  printLines(process.stderr, quiet ? doubts.map(noteLine) : [basis, ...[...facts, ...doubts].map(noteLine)]);
}

export function addInitCommand(program: Command): void {
  const command = program
    .command("init")
    .description("print a first macro for a file: how to read it, its types, checks and gates")
    .argument("[input]", "the file to look at (default: standard input)", filePath)
    .option("--from-schema [file]", "take the rules from a CREATE TABLE or a Table Schema")
    .option("--table <name>", "which of the schema's tables (default: the first)")
    .option("--source <name=value>", "a setting of the source, in place of what is found (repeatable)", sourceSettings)
    .option("--encoding <name>", "the input's encoding, such as windows-1252 or IBM037")
    .option("-q, --quiet", "print only the macro, and what you should check")
    .action(printMacro);
  withExamples(
    command,
    "rediscover init staff.csv > staff.macro.json",
    "rediscover init budget.xlsx --source sheet=Q2",
    "rediscover init --from-schema staff.sql",
  );
}
