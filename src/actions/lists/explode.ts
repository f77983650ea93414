import { defineAction } from "../definition.js";
import { attributes } from "../options.js";

export const explode = defineAction({
  name: "explode",
  group: "lists",
  description:
    "Makes one row for each position of parallel lists. Empty lists give one row, and lists of unequal length reject the record.",
  options: { attributes },
  examples: [
    {
      title: "One row for each right",
      macro: { attributes: { app: { multivalued: true }, right: { multivalued: true } } },
      settings: { attributes: ["app", "right"] },
      input: ["login,app,right", "ada,crm|erp,read|write"],
      result: ["login,app,right", "ada,crm,read", "ada,erp,write"],
    },
  ],
  plan({ attributes }, step) {
    step.explode(attributes);
  },
});
