import type { ValidateFunction } from "ajv";
import { type MacroFault, PluginError } from "../../values/errors.js";
import { BUILT_IN } from "../definitions.js";
import type { Definitions, MacroSettings } from "../macro.js";
import type { MacroText } from "../places.js";
import { faultsOf } from "./faults.js";
import { prune } from "./prune.js";
import { violationsOf } from "./violations.js";

async function validatorFor(definitions: Definitions): Promise<ValidateFunction> {
  if (definitions === BUILT_IN) return (await import("./built-in-validator.js")).default;
  const { compileValidator } = await import("./compile.js");
  try {
    return compileValidator(definitions);
  } catch (cause) {
    throw new PluginError(`An option of a plugin is not a JSON Schema: ${(cause as Error).message}.`, { cause });
  }
}

/** Checks `document` against the schema, and takes parts out of it until it fits. */
export async function validate(
  macro: MacroText,
  document: object,
  definitions: Definitions,
): Promise<{ settings: MacroSettings; faults: MacroFault[] }> {
  const validator = await validatorFor(definitions);
  const violations = violationsOf(validator, document);
  const faults = faultsOf(violations, macro, definitions);
  if (violations.length > 0) prune(document, validator);
  return { settings: document as MacroSettings, faults };
}
