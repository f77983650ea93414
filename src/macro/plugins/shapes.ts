// A plugin is JavaScript that no compiler has seen, so its definitions are checked as it loads.

import { type TProperties, type TSchema, Type } from "@sinclair/typebox";
import { Errors, ValueErrorType } from "@sinclair/typebox/errors";
import { SOURCE_OPTIONS } from "../../readers/source-settings.js";
import { suggestion } from "../../values/names.js";
import { closed } from "../../values/options.js";
import { OutputSettings } from "../../writers/settings.js";
import type { Definitions } from "../macro.js";
import { sharedOptions } from "../schema.js";

/** Each `description` completes "must be". */
const name = Type.String({ pattern: "^[a-z][a-z0-9-]*$", description: "lower-case letters, digits and hyphens" });
const description = Type.String({ minLength: 1, description: "text" });
const method = Type.Function([], Type.Unknown(), { description: "a function" });
const arrayOf = (item: TSchema): TSchema => Type.Array(item, { description: "an array" });
const extensions = arrayOf(Type.String({ pattern: "^[.][a-z0-9]+$", description: 'in lower case, such as ".db"' }));
const option = Type.Object({ description }, { description: "a schema, such as Type.String({ description })" });
const options = Type.Record(Type.String(), option, { description: "an object of schemas, which may be empty" });
const lines = arrayOf(Type.String({ description: "text" }));
const settings = Type.Object({}, { description: "an object" });
const examples = arrayOf(Type.Object({ settings, input: lines, result: lines }, { description: "an object" }));
const group = Type.String({
  pattern: "^(checks|values|text|dates|lists)$",
  description: "checks, values, text, dates or lists",
});

const definitions = (properties: TProperties): TSchema => Type.Optional(arrayOf(closed(properties, "an object")));

const ADDITIONS = closed(
  {
    readers: definitions({
      format: name,
      description,
      extensions,
      options,
      read: method,
      examples: Type.Optional(examples),
      repeatsAttributes: Type.Optional(Type.Boolean({ description: "true or false" })),
      lateColumns: Type.Optional(method),
      check: Type.Optional(method),
    }),
    actions: definitions({ name, group, description, options, examples, plan: method }),
    writers: definitions({
      format: name,
      description,
      extensions,
      options: Type.Optional(options),
      layout: Type.Optional(method),
      open: Type.Optional(method),
    }),
  },
  "{ readers, actions, writers }, or a function that returns that",
);

/** What is wrong with what a plugin gave, if anything. */
export function faultIn(additions: unknown): string | undefined {
  const errors = [...Errors(ADDITIONS, additions)];
  // A misspelt key also shows as a missing one.
  const unknown = errors.find(({ type }) => type === ValueErrorType.ObjectAdditionalProperties);
  const error = unknown ?? errors.at(0);
  if (error) {
    const where =
      error.path
        .replace(/\/(\d+)/g, "[$1]")
        .replaceAll("/", ".")
        .slice(1) || "its default export";
    if (!unknown) return `${where} must be ${error.schema.description}`;
    return `${where} is unknown.${suggestion(where.split(".").at(-1)!, Object.keys(error.schema.properties as object))}`;
  }
  const { readers = [], actions = [], writers = [] } = additions as Partial<Definitions>;
  if (readers.length + actions.length + writers.length === 0) return "it adds no readers, actions or writers";
  const undecided = writers.findIndex((writer) => "layout" in writer === "open" in writer);
  return undecided < 0 ? undefined : `writers[${undecided}] must have either open or layout`;
}

/** A name that stands for two things. A macro means the same with any plugin, so none replaces what is there. */
export function clashIn({ readers, actions, writers }: Definitions): string | undefined {
  const keysOf = (...sets: readonly (object | undefined)[]): string[] => sets.flatMap((set) => Object.keys(set ?? {}));
  const namespaces: (readonly [what: string, names: readonly string[]])[] = [
    ["a reader", readers.map(({ format }) => format)],
    ["an action", actions.map((action) => action.name)],
    ["a writer", writers.map(({ format }) => format)],
    ["an option of output", keysOf(OutputSettings.properties, ...writers.map((writer) => writer.options))],
    ...readers.map(
      (reader) => ["an option of every source", ["format", ...keysOf(SOURCE_OPTIONS, reader.options)]] as const,
    ),
    ...actions.map(
      (action) => ["an option of every action", ["action", ...keysOf(sharedOptions(action), action.options)]] as const,
    ),
  ];
  for (const [what, names] of namespaces) {
    const repeated = names.find((one, at) => names.indexOf(one) < at);
    if (repeated !== undefined) return `there already is ${what} named "${repeated}"`;
  }
  return undefined;
}
