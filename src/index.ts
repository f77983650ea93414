import type { MergeOptions, RunResult } from "./engine/run-options.js";
import { faultsOf, throwFaults } from "./macro/check.js";
import { type MacroOptions, type MacroSource, readMacro } from "./macro/load.js";
import type { Macro } from "./macro/macro.js";
import { definitionsWith } from "./macro/plugins.js";

export { run } from "./engine/run/index.js";
export type { MergeOptions, Progress, RunOptions, RunResult } from "./engine/run-options.js";
export type { Macro, MacroOptions, MacroSource };
export { InputError, MacroError, OutputError, RediscoverError, UsageError } from "./values/errors.js";

/** Throws a MacroError with every fault that shows without the source. */
export async function loadMacro(source: MacroSource, options: MacroOptions = {}): Promise<Macro> {
  const definitions = await definitionsWith(options.plugins);
  const { macro, faults } = await readMacro(source, options, definitions);
  throwFaults([...faults, ...(await faultsOf(macro, definitions))]);
  return macro;
}

/** Combines the statistics files of `mergeable` runs, in the order of the data, and judges the gates on the whole. */
export async function merge(parts: readonly string[], options: MergeOptions = {}): Promise<RunResult> {
  return (await import("./engine/parts/merge.js")).mergeParts(parts, options);
}
