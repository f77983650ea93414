import { Type } from "@sinclair/typebox";
import { templateOperand } from "../../expressions/index.js";
import { single } from "../../expressions/operand.js";
import { choice } from "../../values/options.js";
import { textOf } from "../../values/text.js";
import { SCALAR_TYPES } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { into, template } from "../options.js";

export const compute = defineAction({
  name: "compute",
  group: "values",
  description: "Makes an attribute from a template.",
  options: {
    into,
    value: template,
    type: Type.Optional(
      choice(SCALAR_TYPES, {
        default: "string",
        description: "What the result converts to. Left out, an attribute that exists keeps its own type.",
      }),
    ),
  },
  examples: [
    {
      title: "Join two names",
      settings: { into: "name", value: "{dataset.first} {dataset.last.toUpperCase()}" },
      input: ["first,last", "Ada,Byron"],
      result: ["first,last,name", "Ada,Byron,Ada BYRON"],
    },
    {
      title: "Pay by the year",
      macro: { attributes: { monthly: { type: "number" } } },
      settings: { into: "yearly", value: "{dataset.monthly * 12}", type: "number" },
      input: ["monthly", "2500"],
      result: ["monthly,yearly", "2500,30000"],
    },
  ],
  plan({ into, value, type }, step) {
    const before = step.existing(into) ?? single("string");
    step.write(into, templateOperand(textOf(value), step, { type: type ?? before.type, list: before.list }));
  },
});
