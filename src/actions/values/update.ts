import { templateOperand } from "../../expressions/index.js";
import { textOf } from "../../values/text.js";
import { defineAction } from "../definition.js";
import { attribute, template } from "../options.js";

export const update = defineAction({
  name: "update",
  group: "values",
  description: "Overwrites an attribute, empty or not. It keeps its type, and a list stays a list.",
  options: { attribute, value: template },
  examples: [
    {
      title: "Addresses in lower case",
      settings: { attribute: "mail", value: "{dataset.mail.toLowerCase()}" },
      input: ["mail", "Ada@Acme.org"],
      result: ["mail", "ada@acme.org"],
    },
  ],
  plan({ attribute, value }, step) {
    step.write(attribute, templateOperand(textOf(value), step, step.read(attribute)));
  },
});
