// The macro's JSON Schema (draft 7), put together from the definitions, so that each option is declared once.

import { type TProperties, type TSchema, Type } from "@sinclair/typebox";
import type { ActionDefinition } from "../actions/definition.js";
import { condition } from "../actions/options.js";
import type { ReaderDefinition } from "../readers/definition.js";
import { SOURCE_OPTIONS } from "../readers/source-settings.js";
import { GateSettings, StatisticsSettings } from "../statistics/settings.js";
import { byName, choice, closed, described } from "../values/options.js";
import { OutputSettings } from "../writers/settings.js";
import { Declaration, Selection } from "./declarations.js";
import type { Definitions } from "./macro.js";

export const SCHEMA_DRAFT = "http://json-schema.org/draft-07/schema#";

const text = (description: string): TSchema => Type.Optional(Type.String({ description }));
const reference = (name: string): TSchema => Type.Unsafe({ $ref: `#/definitions/${name}` });
const listOf = (name: string, description: string): TSchema =>
  Type.Optional(Type.Array(reference(name), { description }));

/** The options that an action has besides its own. */
export function sharedOptions({ group }: Pick<ActionDefinition, "group">): TProperties {
  const onError = choice(["reject", "empty"], {
    default: "reject",
    description: "What a value that the action cannot handle leads to: a rejected record, or an empty value.",
  });
  return {
    description: text("Shown in the statistics."),
    when: Type.Optional(described(condition, "The action applies only to records that meet this condition.")),
    event: Type.Optional(
      Type.String({ minLength: 1, description: "The name under which it rejects. Default: ACTION:ATTRIBUTE." }),
    ),
    ...(group !== "checks" && { onError: Type.Optional(onError) }),
  };
}

/** Unlike oneOf, this lets validators and editors speak of the one variant that was meant. */
function variant(key: string, word: string, schema: TSchema): object {
  return { if: { properties: { [key]: { const: word } }, required: [key] }, then: schema };
}

/** Lets keys through whose values are checked once for all variants, which keeps the validator small. */
function allowed(options: TProperties): TProperties {
  return Object.fromEntries(Object.keys(options).map((key) => [key, Type.Optional(Type.Unknown())]));
}

function actionSchema(action: ActionDefinition): TSchema {
  const options = { action: Type.Optional(Type.Unknown()), ...action.options, ...allowed(sharedOptions(action)) };
  return { ...closed(options, action.description), title: action.name };
}

function anyOfActions(actions: readonly ActionDefinition[], group: ActionDefinition["group"]): TSchema {
  const names = actions.map(({ name }) => name);
  return Type.Object(
    { action: choice(names, { description: "What to do." }), ...sharedOptions({ group }) },
    { allOf: names.map((name) => variant("action", name, reference(`action-${name}`))) },
  );
}

/** Without `format`, the reader is not known until the file is. */
function anyReadersOptions(readers: readonly ReaderDefinition[]): TProperties {
  const forms = new Map<string, Map<string, TSchema>>();
  for (const [name, option] of readers.flatMap(({ options }) => Object.entries(options))) {
    forms.set(name, (forms.get(name) ?? new Map<string, TSchema>()).set(JSON.stringify(option), option));
  }
  return Object.fromEntries([...forms].map(([name, form]) => [name, Type.Optional(Type.Union([...form.values()]))]));
}

function formatSchema(options: TProperties, description?: string): TSchema {
  return closed({ format: Type.Optional(Type.Unknown()), ...allowed(SOURCE_OPTIONS), ...options }, description);
}

function sourceSchema(readers: readonly ReaderDefinition[]): TSchema {
  const format = choice(
    readers.map((reader) => reader.format),
    { description: "How the file is read. By default the extension decides." },
  );
  const variants = readers.map((reader) => variant("format", reader.format, reference(`format-${reader.format}`)));
  const withoutFormat = { if: { properties: { format: true }, required: ["format"] }, else: reference("any-format") };
  return Type.Object(
    { format: Type.Optional(format), ...SOURCE_OPTIONS },
    { description: "Which files are read, and how.", allOf: [...variants, withoutFormat] },
  );
}

function outputSchema(writers: Definitions["writers"]): TSchema {
  const added = writers.flatMap(({ options = {} }) => Object.entries(options));
  return { ...OutputSettings, properties: { ...OutputSettings.properties, ...Object.fromEntries(added) } };
}

export function macroSchema({ readers, actions, writers }: Definitions): TSchema {
  const reading = {
    source: Type.Optional(reference("source")),
    attributes: Type.Optional(byName(reference("declaration"), "Declarations, by the name of the attribute.")),
    otherAttributes: Type.Optional(
      choice(["keep", "ignore", "fail"], { default: "keep", description: "What becomes of undeclared attributes." }),
    ),
    select: Type.Optional(reference("select")),
  };
  const cell = Type.Union([Type.String(), Type.Number(), Type.Boolean(), Type.Null(), Type.Array(Type.String())]);
  const records = Type.Array(byName(cell, "One row."), { description: "The rows themselves, instead of a source." });
  const checks = actions.filter(({ group }) => group === "checks");
  const macro = closed({
    $schema: text("Where an editor finds this schema."),
    version: Type.Literal(1, { description: "The version of the macro language." }),
    title: text("Shown in reports."),
    description: text("Shown in reports."),
    config: Type.Optional(byName(Type.String(), "Named texts with their defaults. --set name=value overrides one.")),
    ...reading,
    tables: Type.Optional(byName(reference("table"), "Reference tables by name.")),
    reject: listOf("check", "Checks on the source values. All of them run on each record."),
    transform: listOf("action", "Actions, in order, on the records that passed every check."),
    statistics: Type.Optional(reference("statistics")),
    gates: listOf("gate", "Bounds that the file as a whole must keep to."),
    output: Type.Optional(reference("output")),
  });
  return {
    $schema: SCHEMA_DRAFT,
    title: "rediscover macro",
    ...macro,
    definitions: {
      source: sourceSchema(readers),
      declaration: Declaration,
      select: Selection,
      table: closed({ ...reading, records: Type.Optional(records) }),
      check: anyOfActions(checks, "checks"),
      action: anyOfActions(actions, "values"),
      statistics: StatisticsSettings,
      gate: GateSettings,
      output: outputSchema(writers),
      "any-format": formatSchema(anyReadersOptions(readers)),
      ...Object.fromEntries(
        readers.map(({ format, options, description }) => [
          `format-${format}`,
          { ...formatSchema(options, description), title: format },
        ]),
      ),
      ...Object.fromEntries(actions.map((action) => [`action-${action.name}`, actionSchema(action)])),
    },
  };
}
