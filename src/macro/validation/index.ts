import type { ValidateFunction } from "ajv";
import type { MacroFault } from "../../values/errors.js";
import { BUILT_IN } from "../definitions.js";
import type { Definitions, MacroSettings } from "../macro.js";
import type { MacroText } from "../places.js";
import { faultsOf } from "./faults.js";
import { prune } from "./prune.js";
import { violationsOf } from "./violations.js";

function sameItems<Item>(some: readonly Item[], others: readonly Item[]): boolean {
  return some.length === others.length && some.every((item, position) => item === others[position]);
}

async function validatorFor(definitions: Definitions): Promise<ValidateFunction> {
  if (sameItems(definitions.actions, BUILT_IN.actions) && sameItems(definitions.readers, BUILT_IN.readers)) {
    return (await import("./built-in-validator.js")).default;
  }
  return (await import("./compile.js")).compileValidator(definitions);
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
