import { ordered } from "../../expressions/operand.js";
import type { Value } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { attributes } from "../options.js";

function rememberLast(): (value: Value) => Value {
  let last: Value = null;
  return (value) => (last = value ?? last);
}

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
    for (const name of attributes) {
      const value = step.read(name);
      step.write(name, ordered(value, [value], rememberLast, { perPart: true }));
    }
  },
});
