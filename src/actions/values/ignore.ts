import { defineAction } from "../definition.js";
import { attributes } from "../options.js";

export const ignore = defineAction({
  name: "ignore",
  group: "values",
  description: "Leaves attributes out of the result. Later actions can still read them.",
  options: { attributes },
  examples: [
    {
      title: "Drop a column",
      settings: { attributes: ["note"] },
      input: ["id,note,name", "1,call back,Ada"],
      result: ["id,name", "1,Ada"],
    },
  ],
  plan({ attributes }, step) {
    for (const name of attributes) step.show(name, false);
  },
});
