import type { TProperties } from "@sinclair/typebox";
import type { ActionDefinition } from "../src/actions/definition.js";
import { byGroup, exampleLines, optionEntries } from "../src/macro/reference.js";
import { sharedOptions } from "../src/macro/schema.js";

const INTRODUCTION = `<!-- Written by "npm run generate" from the definitions in src/actions. Edit those instead. -->

# Actions

An action is an object in a [macro](macro.md)'s \`reject\` or \`transform\` list. Checks can stand in either list, and all
other actions only in \`transform\`. \`rediscover actions NAME\` shows the same reference in the terminal.

Unless its description says otherwise, an action works on each item of a list, and an empty value stays empty and
passes a check. An attribute named by \`into\` keeps its place if it exists, and goes last if it is new.

Every action also takes these options, except that checks have no \`onError\`:`;

function optionTable(options: TProperties): string {
  const cell = (text: string): string => text.replace(/[|<]/g, "\\$&");
  const rows = optionEntries(options).map(
    ({ name, takes, required, description }) =>
      `| \`${name}\`${required ? " (required)" : ""} | ${cell(takes)} | ${cell(description)} |`,
  );
  return ["| Option | Takes | Meaning |", "| --- | --- | --- |", ...rows].join("\n");
}

function fenced(language: string, lines: readonly string[]): string {
  return ["```" + language, ...lines, "```"].join("\n");
}

function section(action: ActionDefinition): string[] {
  const examples = action.examples.flatMap((example) => [
    `${example.title}:`,
    fenced("jsonc", exampleLines(action, example)),
    fenced("text", ["# source", ...example.input, "", "# result", ...example.result]),
  ]);
  return [`### ${action.name}`, action.description, optionTable(action.options), ...examples];
}

export function actionsPage(actions: readonly ActionDefinition[]): string {
  const groups = byGroup(actions);
  const contents = groups.map(
    ([title, members]) => `| ${title} | ${members.map(({ name }) => `[${name}](#${name})`).join(", ")} |`,
  );
  const paragraphs = [
    INTRODUCTION,
    optionTable(sharedOptions({ group: "values" })),
    ["| Group | Actions |", "| --- | --- |", ...contents].join("\n"),
    ...groups.flatMap(([title, members]) => [`## ${title}`, ...members.flatMap(section)]),
  ];
  return `${paragraphs.join("\n\n")}\n`;
}
