import { Type } from "@sinclair/typebox";
import { defineAction } from "../definition.js";
import { attributes } from "../options.js";

export const collect = defineAction({
  name: "collect",
  group: "values",
  description:
    "Writes each distinct combination of some attributes to a file of its own, which is published when the result is.",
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
