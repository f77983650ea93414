import { Type } from "@sinclair/typebox";
import { itemCondition, itemTemplate, overItems } from "../../expressions/index.js";
import { derive } from "../../expressions/operand.js";
import { described } from "../../values/options.js";
import { textOf } from "../../values/text.js";
import { Failure, isList, itemsOf, ListBuilder, type Outcome, type Value } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { attribute, condition, template } from "../options.js";

const EVERY_FILLED: ReturnType<typeof itemCondition> = { inputs: [], apply: (item) => item !== null };

export const listReplace = defineAction({
  name: "list-replace",
  group: "lists",
  description: "Rewrites the items of a list. They keep their type.",
  options: {
    attribute,
    value: described(template, "A template for the new item, in which `value` is the old one."),
    condition: Type.Optional({
      ...condition,
      description: "A condition on `value` that picks the items. Left out, all but the empty ones are rewritten.",
    }),
  },
  examples: [
    {
      title: "Add a missing domain",
      macro: { attributes: { mail: { multivalued: true } } },
      settings: { attribute: "mail", value: "{value}@acme.org", condition: "!value.includes('@')" },
      input: ["mail", "ada|ada@example.org"],
      result: ["mail", "ada@acme.org|ada@example.org"],
    },
  ],
  plan({ attribute, value, condition }, step) {
    const list = step.read(attribute);
    const meets = condition === undefined ? EVERY_FILLED : itemCondition(condition, step, list.type);
    const rewrite = itemTemplate(textOf(value), step, list.type);
    const replace = (before: Value, ...others: Value[]): Outcome => {
      const forCondition = others.slice(0, meets.inputs.length);
      const forTemplate = others.slice(meets.inputs.length);
      const after = new ListBuilder();
      for (const item of itemsOf(before)) {
        const met = meets.apply(item, ...forCondition);
        if (met instanceof Failure) return met;
        const failure = after.add(met === true ? rewrite.apply(item, ...forTemplate) : item);
        if (failure) return failure;
      }
      return isList(before) ? after.items : (after.items[0] ?? null);
    };
    step.write(attribute, derive(list, [list, ...meets.inputs, ...rewrite.inputs], overItems(replace)));
  },
});
