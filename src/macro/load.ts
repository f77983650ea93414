import { readFile } from "node:fs/promises";
import path from "node:path";
import { MacroError, type MacroFault, reasonOf, UsageError } from "../values/errors.js";
import { suggestion } from "../values/names.js";
import { parseJson } from "./json.js";
import type { Definitions, Macro } from "./macro.js";
import { faultAt } from "./places.js";
import { validate } from "./validation/index.js";

/** A path, or the text itself with the name to use in messages and the folder that its paths start from. */
export type MacroSource = string | { readonly text: string; readonly file?: string; readonly folder?: string };

export interface MacroOptions {
  /** Overrides of `config`. */
  readonly set?: Readonly<Record<string, string>>;
  /** The paths of the modules from which definitions were added. */
  readonly plugins?: readonly string[];
}

async function readText(file: string): Promise<string> {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await readFile(file));
  } catch (error) {
    throw new UsageError(`Cannot read the macro ${file}: ${reasonOf(error)}.`);
  }
}

async function open(source: MacroSource): Promise<Pick<Macro, "file" | "folder" | "text">> {
  if (typeof source === "string") {
    return { file: source, folder: path.resolve(path.dirname(source)), text: await readText(source) };
  }
  const { text, file = "macro", folder = path.dirname(file) } = source;
  return { file, folder: path.resolve(folder), text: text.replace(/^\uFEFF/, "") };
}

/** A default that is not text is already a fault. Its name still counts, so that using it is not another. */
function configOf(defaults: unknown, overrides: Readonly<Record<string, string>>): Map<string, string> {
  const entries = typeof defaults === "object" && defaults !== null ? Object.entries(defaults) : [];
  const config = new Map(
    entries.map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]),
  );
  for (const [name, value] of Object.entries(overrides)) if (config.has(name)) config.set(name, value);
  return config;
}

/**
 * Reads a macro and checks it against the schema. Where there are faults, the settings lack the faulty parts, so that
 * planning can go on to find the others. Throws a MacroError only if there is nothing to go on with.
 */
export async function readMacro(
  source: MacroSource,
  { set = {}, plugins = [] }: MacroOptions,
  definitions: Definitions,
): Promise<{ macro: Macro; faults: MacroFault[] }> {
  const written = await open(source);
  const { value, faults: jsonFaults } = parseJson(written);
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new MacroError([faultAt(written, [], 'A macro is an object, such as { "version": 1 }.')]);
  }
  const { version, config: defaults } = value as Record<string, unknown>;
  if (typeof version === "number" && version > 1) {
    const message = `This macro is of version ${version}, and this rediscover reads version 1. Please upgrade rediscover.`;
    throw new MacroError([faultAt(written, ["version"], message)]);
  }

  const config = configOf(defaults, set);
  const { settings, faults: schemaFaults } = await validate(written, value, definitions);
  const faults = [...jsonFaults, ...schemaFaults].sort((a, b) => a.line - b.line || a.column - b.column);
  const unknown = Object.keys(set).find((name) => !config.has(name));
  if (unknown !== undefined && faults.length === 0) {
    const hint = suggestion(unknown, config.keys()) || " Declare it there, with a default.";
    throw new UsageError(`Cannot set "${unknown}": it is not in the config of ${written.file}.${hint}`);
  }
  return { macro: { ...written, settings, config, plugins: plugins.map((plugin) => path.resolve(plugin)) }, faults };
}
