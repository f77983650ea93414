import type { Command } from "commander";
import type { ActionDefinition } from "../actions/definition.js";
import { definitionsWith } from "../macro/plugins/index.js";
import { byGroup, exampleLines, type OptionEntry, optionEntries } from "../macro/reference.js";
import { sharedOptions } from "../macro/schema.js";
import { UsageError } from "../values/errors.js";
import { suggestion } from "../values/names.js";
import { filePaths, type MacroFlags, withExamples } from "./options.js";

/** Lays out terms and their explanations as the command's own help does. */
type Columns = (rows: readonly (readonly [term: string, text: string])[]) => string[];

function columnsOf(command: Command): Columns {
  const help = command.createHelp();
  help.prepareContext({ helpWidth: process.stdout.columns || 100 });
  return (rows) => {
    const width = Math.max(...rows.map(([term]) => term.length));
    return rows.map(([term, text]) => help.formatItem(term, width, text, help));
  };
}

function overview(actions: readonly ActionDefinition[], columns: Columns): string[] {
  const groups = byGroup(actions).flatMap(([title, members]) => [
    `${title}:`,
    ...columns(members.map(({ name, description }) => [name, description])),
    "",
  ]);
  return [...groups, '"rediscover actions NAME" shows the options of one, with an example.'];
}

function optionRow({ name, takes, required, description }: OptionEntry): [string, string] {
  return [name, `(${required ? "required: " : ""}${takes}) ${description}`];
}

function details(action: ActionDefinition, columns: Columns): string[] {
  const indented = (lines: readonly string[]): string[] => lines.map((line) => `    ${line}`);
  const examples = action.examples.flatMap((example) => [
    "",
    `Example: ${example.title}`,
    ...["  In the macro:", ...indented(exampleLines(action, example))],
    ...["  Source:", ...indented(example.input)],
    ...["  Result:", ...indented(example.result)],
  ]);
  const options = optionEntries({ ...action.options, ...sharedOptions(action) });
  return [`${action.name}: ${action.description}`, "", "Options:", ...columns(options.map(optionRow)), ...examples];
}

function actionNamed(name: string, actions: readonly ActionDefinition[]): ActionDefinition {
  const action = actions.find((one) => one.name === name);
  if (action !== undefined) return action;
  const names = actions.map((one) => one.name);
  throw new UsageError(`Unknown action "${name}".${suggestion(name, names)}`);
}

export function addActionsCommand(program: Command): void {
  const actionsCommand = program
    .command("actions")
    .description("list the actions, or show one with its options and an example")
    .argument("[name]", "the action to show")
    .option("--plugin <file>", "also the actions of this module (repeatable)", filePaths)
    .action(async (name: string | undefined, { plugin }: MacroFlags, command: Command) => {
      const { actions } = await definitionsWith(plugin);
      const columns = columnsOf(command);
      const lines = name === undefined ? overview(actions, columns) : details(actionNamed(name, actions), columns);
      process.stdout.write(`${lines.join("\n")}\n`);
    });
  withExamples(actionsCommand, "rediscover actions reject-duplicates");
}
