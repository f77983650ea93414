// A plugin is handed its tools instead of importing them. It then works wherever rediscover is installed, and never
// meets a second copy of it, whose Failure would be another class.

import { Type } from "@sinclair/typebox";
import { defineAction } from "../../actions/definition.js";
import * as options from "../../actions/options.js";
import { derive, fresh, listOf, type Shape, single } from "../../expressions/operand.js";
import { defineReader } from "../../readers/definition.js";
import { chunksOf } from "../../readers/input.js";
import { batchesOf } from "../../readers/row-batches.js";
import { InputError, OutputError, PluginError, SettingError } from "../../values/errors.js";
import { textOf } from "../../values/text.js";
import { eachItem, Failure, isDate, isExactNumber, isList, type Outcome, type Value } from "../../values/value.js";
import { defineWriter } from "../../writers/definition.js";
import { valueWriter } from "../../writers/value-text.js";
import type { Definitions } from "../macro.js";
import { blaming, guard } from "./guards.js";

const TOOLS = {
  defineReader,
  defineAction,
  defineWriter,
  Type,
  options,
  derive,
  fresh,
  single,
  listOf,
  eachItem,
  Failure,
  textOf,
  isDate,
  isList,
  batchesOf,
  chunksOf,
  valueWriter,
  SettingError,
  InputError,
  OutputError,
};

export type PluginKit = typeof TOOLS;
export type Additions = Partial<Definitions>;
/** What a plugin's module exports as its default. */
export type Plugin = Additions | ((kit: PluginKit) => Additions | Promise<Additions>);

function typeOf(item: unknown): Shape["type"] | undefined {
  if (typeof item === "string") return "string";
  if (typeof item === "boolean") return "boolean";
  if (isDate(item)) return Number.isFinite(item.millis) && item.zone !== undefined ? "date" : undefined;
  return Number.isFinite(item) || isExactNumber(item) ? "number" : undefined;
}

/** The engine trusts shapes, so a value of another would be written wrongly. The message shows no data. */
function checked(outcome: Outcome, { type }: Shape): Outcome {
  const fits = (item: unknown): boolean =>
    item === null || item === "" || (type === "unknown" ? typeOf(item) !== undefined : typeOf(item) === type);
  if (outcome instanceof Failure || (isList(outcome) ? outcome.every(fits) : fits(outcome))) return outcome;
  const kind = Object.prototype.toString.call(outcome).slice("[object ".length, -1);
  throw new TypeError(`it returned a JavaScript ${kind} that is not a value of the type ${type}, null or a Failure`);
}

export function kitFor(file: string): PluginKit {
  const blame = blaming(PluginError, `An action of ${file} failed on a value`);
  const careful = (shape: Shape, apply: (...values: Value[]) => Outcome): ((...values: Value[]) => Outcome) =>
    guard(blame, (...values) => checked(apply(...values), shape));
  return {
    ...TOOLS,
    derive: (shape, inputs, apply) => derive(shape, inputs, careful(shape, apply)),
    fresh: (shape, make) => fresh(shape, careful(shape, make) as () => Value),
  };
}
