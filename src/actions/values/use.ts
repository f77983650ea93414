import { defineAction } from "../definition.js";
import { attributes } from "../options.js";

export const use = defineAction({
  name: "use",
  group: "values",
  description: "Puts ignored attributes back in the result, each in its old place.",
  options: { attributes },
  examples: [
    {
      title: "Keep one undeclared column after all",
      macro: { attributes: { name: {} }, otherAttributes: "ignore" },
      settings: { attributes: ["id"] },
      input: ["id,note,name", "1,call back,Ada"],
      result: ["id,name", "1,Ada"],
    },
  ],
  plan({ attributes }, step) {
    for (const name of attributes) step.show(name, true);
  },
});
