import { carried } from "../../expressions/operand.js";
import { defineAction } from "../definition.js";
import { attributes } from "../options.js";

export const fillDown = defineAction({
  name: "fill-down",
  group: "values",
  description: "Gives an empty value that of the previous record to reach this action, within one file or sheet.",
  options: { attributes },
  examples: [
    {
      title: "A heading reaches the lines under it",
      settings: { attributes: ["team"] },
      input: ["team,name", "IT,Ada", ",Bo", "HR,Cy"],
      result: ["team,name", "IT,Ada", "IT,Bo", "HR,Cy"],
    },
  ],
  plan({ attributes }, step) {
    for (const name of attributes) step.write(name, carried(step.read(name)));
  },
});
