import { Type } from "@sinclair/typebox";
import { derive } from "../../expressions/operand.js";
import { keyOf } from "../../values/text.js";
import { isBlank, isList, type Value } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { attribute } from "../options.js";

export const listClean = defineAction({
  name: "list-clean",
  group: "lists",
  description: "Drops the empty and the repeated items of a list, and keeps the order of the rest.",
  options: {
    attribute,
    empties: Type.Optional(Type.Boolean({ default: true, description: "Drop items that are empty or only spaces." })),
    duplicates: Type.Optional(Type.Boolean({ default: true, description: "Drop items that repeat an earlier value." })),
  },
  examples: [
    {
      title: "Each role once",
      macro: { attributes: { roles: { multivalued: true } } },
      settings: { attribute: "roles" },
      input: ["roles", "dev||ops|dev"],
      result: ["roles", "dev|ops"],
    },
  ],
  plan({ attribute, empties = true, duplicates = true }, step) {
    const clean = (value: Value): Value => {
      if (!isList(value)) return empties && isBlank(value) ? null : value;
      const seen = new Set<string>();
      return value.filter((item) => {
        if (isBlank(item)) return !empties;
        return !duplicates || seen.size < seen.add(keyOf(item)).size;
      });
    };
    const list = step.read(attribute);
    step.write(attribute, derive(list, [list], clean));
  },
});
