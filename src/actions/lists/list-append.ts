import { Type } from "@sinclair/typebox";
import { templateOperand } from "../../expressions/index.js";
import { derive, listOf } from "../../expressions/operand.js";
import { described } from "../../values/options.js";
import { keyOf, textOf } from "../../values/text.js";
import { itemsOf, type List, ListBuilder, type Outcome, type Value } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { attribute, template } from "../options.js";

function notYetIn(items: List, additions: List): List {
  const seen = new Set(items.map((item) => keyOf(item)));
  return additions.filter((item) => seen.size < seen.add(keyOf(item)).size);
}

export const listAppend = defineAction({
  name: "list-append",
  group: "lists",
  description: "Adds a value at the end of a list. A single or empty attribute becomes a list.",
  options: {
    attribute,
    value: described(template, "A template. If it gives a list, each item is added; if it is empty, none."),
    unique: Type.Optional(Type.Boolean({ default: false, description: "Add only what the list does not yet have." })),
  },
  examples: [
    {
      title: "Everyone is staff",
      macro: { attributes: { roles: { multivalued: true } } },
      settings: { attribute: "roles", value: "staff", unique: true },
      input: ["id,roles", "1,dev", "2,staff|ops", "3,"],
      result: ["id,roles", "1,dev|staff", "2,staff|ops", "3,staff"],
    },
  ],
  plan({ attribute, value, unique }, step) {
    const append = (before: Value, added: Value): Outcome => {
      const items = itemsOf(before);
      const additions = unique ? notYetIn(items, itemsOf(added)) : itemsOf(added);
      const all = new ListBuilder();
      return all.add(items) ?? all.add(additions) ?? all.items;
    };
    const list = step.read(attribute);
    const shape = listOf(list.type);
    step.write(attribute, derive(shape, [list, templateOperand(textOf(value), step, shape)], append));
  },
});
