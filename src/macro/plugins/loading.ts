import { existsSync, realpathSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { PluginError } from "../../values/errors.js";
import type { Definitions } from "../macro.js";
import { guarded, messageOf } from "./guards.js";
import { type Additions, kitFor, type Plugin } from "./kit.js";
import { clashIn, faultIn } from "./shapes.js";

/** By real path, so that a plugin is set up once in each thread. */
const loaded = new Map<string, Additions>();

function refusal(file: string, reason: string, cause?: unknown): PluginError {
  return new PluginError(`Cannot load the plugin ${file}: ${reason.replace(/\.$/, "")}.`, { cause });
}

async function load(file: string): Promise<Additions> {
  let additions: unknown;
  try {
    const { default: plugin } = (await import(pathToFileURL(file).href)) as { default?: Plugin };
    additions = typeof plugin === "function" ? await plugin(kitFor(file)) : plugin;
  } catch (error) {
    throw refusal(file, messageOf(error), error);
  }
  const fault = faultIn(additions);
  if (fault !== undefined) throw refusal(file, fault);
  return guarded(additions as Additions, file);
}

export async function withPlugins(builtIn: Definitions, files: readonly string[]): Promise<Definitions> {
  const missing = files.find((file) => !existsSync(file));
  if (missing !== undefined) throw refusal(missing, "there is no such file");
  let all = builtIn;
  for (const file of new Set(files.map((given) => realpathSync(given)))) {
    if (!loaded.has(file)) loaded.set(file, await load(file));
    const { readers = [], actions = [], writers = [] } = loaded.get(file)!;
    all = {
      readers: [...all.readers, ...readers],
      actions: [...all.actions, ...actions],
      writers: [...all.writers, ...writers],
    };
    const clash = clashIn(all);
    if (clash !== undefined) throw refusal(file, clash);
  }
  return all;
}
