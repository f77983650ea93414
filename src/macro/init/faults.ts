import { faultsOf } from "../check.js";
import { BUILT_IN } from "../definitions.js";
import { readMacro } from "../load.js";
import type { MacroSettings } from "../macro.js";

/** What a run would say against these settings before it opens a file. */
export async function faultsIn(settings: MacroSettings, onlySchema = false): Promise<string[]> {
  const { macro, faults } = await readMacro({ text: JSON.stringify(settings) }, {}, BUILT_IN);
  const all = faults.length > 0 || onlySchema ? faults : await faultsOf(macro, BUILT_IN);
  return all.map(({ message }) => message);
}
