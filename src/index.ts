import { checkLoading, checkMerging, checkRun } from "./engine/api/arguments.js";
import { type Records, recordsOfRun, type RecordsOptions } from "./engine/api/records.js";
import { run as runChecked } from "./engine/run/index.js";
import type { MergeOptions, RunOptions, RunResult } from "./engine/run-options.js";
import { faultsOf, throwFaults } from "./macro/check.js";
import { type MacroOptions, type MacroSource, readMacro } from "./macro/load.js";
import type { Macro } from "./macro/macro.js";
import { definitionsWith } from "./macro/plugins/index.js";
import type { Plugin } from "./macro/plugins/kit.js";

export { GateError } from "./engine/api/records.js";
export type { FieldValue, Records, RecordsOptions, ResultRecord } from "./engine/api/records.js";
export type { MergeOptions, Progress, RunOptions, RunResult } from "./engine/run-options.js";
export type { Macro, MacroOptions, MacroSource, Plugin };
export type { PluginKit } from "./macro/plugins/kit.js";
export type { RejectSample, Statistics } from "./statistics/document.js";
export type { MacroFault } from "./values/errors.js";
export { InputError, MacroError, OutputError, PluginError, RediscoverError, UsageError } from "./values/errors.js";

/** Throws a MacroError with every fault that shows without the source. */
export async function loadMacro(source: MacroSource, options: MacroOptions = {}): Promise<Macro> {
  checkLoading(source, options);
  const definitions = await definitionsWith(options.plugins);
  const { macro, faults } = await readMacro(source, options, definitions);
  throwFaults([...faults, ...(await faultsOf(macro, definitions))]);
  return macro;
}

/** Replays a macro, judges its gates and publishes its outputs: all of them, or after an error none. */
export async function run(macro: Macro, options: RunOptions = {}): Promise<RunResult> {
  checkRun(macro, options);
  return runChecked(macro, options);
}

/** A run whose result goes to a `for await` loop instead of a file. A failed gate ends the loop with a GateError. */
export function records(macro: Macro, options: RecordsOptions = {}): Records {
  checkRun(macro, options, ["result", "to", "mergeable"]);
  return recordsOfRun(macro, options);
}

/** Combines the statistics files of `mergeable` runs, in the order of the data, and judges the gates on the whole. */
export async function merge(parts: readonly string[], options: MergeOptions = {}): Promise<RunResult> {
  checkMerging(parts, options);
  return (await import("./engine/parts/merge.js")).mergeParts(parts, options);
}

/** Gives a plugin's default export its types. */
export function definePlugin(plugin: Plugin): Plugin {
  return plugin;
}
