import { type Static, Type } from "@sinclair/typebox";
import { templateOperand } from "../../expressions/index.js";
import type { Operand } from "../../expressions/operand.js";
import { SettingError } from "../../values/errors.js";
import { closed, described } from "../../values/options.js";
import { textOf } from "../../values/text.js";
import { defineAction, type Step } from "../definition.js";
import { attribute, template } from "../options.js";
import { withDefault } from "./default.js";

const Field = closed({
  name: Type.String({ minLength: 1, description: "Its name in the result." }),
  attribute: Type.Optional(described(attribute, "The attribute that it takes its value and type from.")),
  value: Type.Optional(described(template, "A template instead. With neither, the field is empty.")),
  default: Type.Optional(described(template, "A template for where it would be empty.")),
});

function fieldOperand(field: Static<typeof Field>, step: Step): Operand {
  if (field.attribute !== undefined && field.value !== undefined) {
    throw new SettingError(`The field "${field.name}" can have "attribute" or "value", but not both.`, field.name);
  }
  const value =
    field.attribute === undefined ? templateOperand(textOf(field.value ?? ""), step) : step.read(field.attribute);
  return field.default === undefined ? value : withDefault(value, field.default, step);
}

export const map = defineAction({
  name: "map",
  group: "values",
  description: "Gives the result exactly these fields, in this order.",
  options: { fields: Type.Array(Field, { minItems: 1, description: "The fields of the result." }) },
  examples: [
    {
      title: "The layout that another system wants",
      settings: {
        fields: [
          { name: "Key", value: "hr-{dataset.id}" },
          { name: "Team", attribute: "team", default: "none" },
          { name: "Spare" },
        ],
      },
      input: ["team,id", "IT,1", ",2"],
      result: ["Key,Team,Spare", "hr-1,IT,", "hr-2,none,"],
    },
  ],
  plan({ fields }, step) {
    const operands = new Map<string, Operand>();
    for (const field of fields) {
      if (operands.has(field.name)) throw new SettingError(`Two fields are named "${field.name}".`, field.name);
      operands.set(field.name, fieldOperand(field, step));
    }
    step.arrange([...operands]);
  },
});
