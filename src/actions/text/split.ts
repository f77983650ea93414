import { Type } from "@sinclair/typebox";
import { LIMITS } from "../../values/limits.js";
import type { List } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { attribute, into } from "../options.js";
import { divided } from "./operands.js";

/** It stops once it is past the limit on items. */
function partsOf(text: string, separator: string): List {
  const parts: (string | null)[] = [];
  for (let start = 0, end = 0; end >= 0 && parts.length <= LIMITS.producedItems; start = end + separator.length) {
    end = text.indexOf(separator, start);
    parts.push(text.slice(start, end < 0 ? text.length : end).trim() || null);
  }
  return parts;
}

export const split = defineAction({
  name: "split",
  group: "text",
  description: "Makes a list of the parts between separators, trimmed. An empty part keeps its position.",
  options: {
    attribute,
    into,
    separator: Type.String({ minLength: 1, description: "The text between the parts, taken literally." }),
  },
  examples: [
    {
      title: "The levels of an organisation",
      settings: { attribute: "org", into: "levels", separator: "/" },
      input: ["org", "Sales / EMEA / Retail"],
      result: ["org,levels", "Sales / EMEA / Retail,Sales|EMEA|Retail"],
    },
  ],
  plan({ attribute, into, separator }, step) {
    const parts = divided(step.text(attribute), (text) => partsOf(text, separator));
    step.write(into, parts);
  },
});
