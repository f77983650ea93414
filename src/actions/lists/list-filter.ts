import { type Static, Type } from "@sinclair/typebox";
import { itemCondition, overItems } from "../../expressions/index.js";
import { derive, type Shape } from "../../expressions/operand.js";
import { SettingError } from "../../values/errors.js";
import { closed, described } from "../../values/options.js";
import { compilePattern } from "../../values/patterns/index.js";
import { textOf } from "../../values/text.js";
import { Failure, isList, itemsOf, type Outcome, type Scalar, type Value } from "../../values/value.js";
import { defineAction, type Step } from "../definition.js";
import { attribute, condition } from "../options.js";

const Test = Type.Union([...condition.anyOf, closed({ pattern: Type.String() })]);
const FORMS = 'a condition on `value`, or { "pattern": "…" } that the whole item matches.';

function compileTest(test: Static<typeof Test>, step: Step, type: Shape["type"]): ReturnType<typeof itemCondition> {
  if (typeof test === "string" || "sql" in test) return itemCondition(test, step, type);
  const pattern = compilePattern(test.pattern);
  return { inputs: [], apply: (item) => pattern.matches(textOf(item)) };
}

export const listFilter = defineAction({
  name: "list-filter",
  group: "lists",
  description: "Keeps or drops some items of a list. It takes either `keep` or `drop`.",
  options: {
    attribute,
    keep: Type.Optional(described(Test, `The items to keep: ${FORMS}`)),
    drop: Type.Optional(described(Test, `The items to drop: ${FORMS}`)),
  },
  examples: [
    {
      title: "Drop temporary groups",
      macro: { attributes: { groups: { multivalued: true } } },
      settings: { attribute: "groups", drop: { pattern: "tmp-.*" } },
      input: ["groups", "dev|tmp-42|ops"],
      result: ["groups", "dev|ops"],
    },
  ],
  plan({ attribute, keep, drop }, step) {
    const test = keep ?? drop;
    if (test === undefined || (keep !== undefined && drop !== undefined)) {
      throw new SettingError('list-filter needs either "keep" or "drop".', "drop");
    }
    const list = step.read(attribute);
    const meets = compileTest(test, step, list.type);
    const filter = (value: Value, ...others: Value[]): Outcome => {
      const kept: (Scalar | null)[] = [];
      for (const item of itemsOf(value)) {
        const met = meets.apply(item, ...others);
        if (met instanceof Failure) return met;
        if ((met === true) === (keep !== undefined)) kept.push(item);
      }
      return isList(value) ? kept : (kept[0] ?? null);
    };
    step.write(attribute, derive(list, [list, ...meets.inputs], overItems(filter)));
  },
});
