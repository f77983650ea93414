import { Type } from "@sinclair/typebox";
import type { Shape } from "../../expressions/operand.js";
import { SettingError } from "../../values/errors.js";
import { byName } from "../../values/options.js";
import { keyOf, textOf } from "../../values/text.js";
import { Failure, type Scalar } from "../../values/value.js";
import { defineAction, type Step } from "../definition.js";
import { attribute, ignoreCase, literal } from "../options.js";
import { literalReader, searchOf } from "../search.js";

function asType(type: Shape["type"], replacements: readonly string[], step: Step): (Scalar | null)[] {
  if (type === "string" || type === "unknown") return replacements.map((text) => text || null);
  const read = literalReader(type, step);
  return replacements.map((text) => {
    const value = text === "" ? null : read(text);
    // "yes" would be read as true, and so the action would seem to do nothing.
    if (!(value instanceof Failure) && (typeof value !== "boolean" || textOf(value) === text)) return value;
    throw new SettingError(`The attribute is a ${type}, and "${text}" is not. Convert it to a string first.`, text);
  });
}

export const replaceValues = defineAction({
  name: "replace-values",
  group: "values",
  description: "Recodes whole values. Those that are not listed stay as they are, and the attribute keeps its type.",
  options: {
    attribute,
    values: byName(Type.Union([literal, Type.Null()]), 'From old value to new. A new value of "" or null is empty.'),
    ignoreCase,
  },
  examples: [
    {
      title: "Spell out the codes",
      settings: { attribute: "status", values: { A: "active", I: "inactive" } },
      input: ["status", "A", "I", "X"],
      result: ["status", "active", "inactive", "X"],
    },
  ],
  plan({ attribute, values, ignoreCase }, step) {
    const shape = step.read(attribute);
    const olds = Object.keys(values);
    if (olds.includes("")) throw new SettingError('Empty values stay empty. The action "default" sets them.', "values");
    const news = asType(shape.type, Object.values(values).map(textOf), step);
    const onRepeat = (first: number, again: number): void => {
      if (keyOf(news[first]) === keyOf(news[again])) return;
      throw new SettingError(
        `"${olds[first]}" and "${olds[again]}" are equal here, but get different values.`,
        olds[again],
      );
    };
    const search = searchOf(step, attribute, { values: olds, ignoreCase, onRepeat });
    step.write(
      attribute,
      search(shape, (found, item) => (found === undefined ? item : news[found])),
    );
  },
});
