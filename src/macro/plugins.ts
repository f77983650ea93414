import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { UsageError } from "../values/errors.js";
import { BUILT_IN } from "./definitions.js";
import type { Definitions } from "./macro.js";

/** What a plugin's module exports as its default. */
export type Plugin = Partial<Definitions>;

export function definePlugin(plugin: Plugin): Plugin {
  return plugin;
}

async function load(file: string): Promise<Plugin> {
  if (!existsSync(file)) throw new UsageError(`Cannot load the plugin ${file}: there is no such file.`);
  try {
    return ((await import(pathToFileURL(path.resolve(file)).href)) as { default: Plugin }).default;
  } catch (error) {
    throw new UsageError(`Cannot load the plugin ${file}: ${(error as Error).message}`, { cause: error });
  }
}

/** The built-in definitions, and after them those of these modules. */
export async function definitionsWith(files: readonly string[] = []): Promise<Definitions> {
  const all = [BUILT_IN, ...(await Promise.all(files.map(load)))];
  return {
    readers: all.flatMap(({ readers = [] }) => readers),
    actions: all.flatMap(({ actions = [] }) => actions),
    writers: all.flatMap(({ writers = [] }) => writers),
  };
}
