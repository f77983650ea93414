import { SettingError } from "../../values/errors.js";
import type { Shape } from "../operand.js";
import type { Datum } from "../runtime/datum.js";
import { spend } from "../runtime/evaluation.js";
import type { Argument, Lambda } from "./callable.js";

export function lambdaOf(argument: Argument, parameters: readonly Shape[], user: string): Lambda {
  if ("compile" in argument) return argument.compile(parameters);
  throw new SettingError(`${user} needs a function, such as item => item.trim().`);
}

/** Calls the function. Once the limit on work is passed it gives empty at once, so that every loop ends soon. */
export function invoker({ cells, body, work }: Lambda): (...values: Datum[]) => Datum {
  const { run } = body;
  if (cells.length === 1) {
    const [cell] = cells;
    return (value) => {
      cell.value = value;
      return spend(work) ? run() : null;
    };
  }
  return (...values) => {
    for (let index = 0; index < cells.length; index++) cells[index].value = values[index] ?? null;
    return spend(work) ? run() : null;
  };
}
