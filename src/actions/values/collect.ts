import { Type } from "@sinclair/typebox";
import { defineAction } from "../definition.js";
import { attributes } from "../options.js";

export const collect = defineAction({
  name: "collect",
  group: "values",
  description: "Writes the distinct combinations of some attributes as a reference table, published with the result.",
  options: {
    attributes,
    path: Type.String({ minLength: 1, description: "The file to write. Its format follows from its extension." }),
  },
  examples: [
    {
      title: "List IT and HR in teams.csv, and leave the result as it is",
      settings: { attributes: ["team"], path: "teams.csv" },
      input: ["name,team", "Ada,IT", "Bo,HR", "Cy,IT"],
      result: ["name,team", "Ada,IT", "Bo,HR", "Cy,IT"],
    },
  ],
  plan({ attributes, path }, step) {
    step.collect(path, attributes);
  },
});
