import { BUILT_IN } from "../definitions.js";
import type { Definitions } from "../macro.js";

/** The built-in definitions, and after them those of these modules. */
export async function definitionsWith(files: readonly string[] = []): Promise<Definitions> {
  return files.length === 0 ? BUILT_IN : (await import("./loading.js")).withPlugins(BUILT_IN, files);
}
