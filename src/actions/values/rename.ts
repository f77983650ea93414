import { Type } from "@sinclair/typebox";
import { defineAction } from "../definition.js";
import { attribute } from "../options.js";

export const rename = defineAction({
  name: "rename",
  group: "values",
  description: "Renames an attribute. It keeps its place, and later actions use the new name.",
  options: { attribute, to: Type.String({ minLength: 1, description: "The new name." }) },
  examples: [
    {
      title: "A plainer name",
      settings: { attribute: "EMP_NO", to: "id" },
      input: ["EMP_NO,name", "1,Ada"],
      result: ["id,name", "1,Ada"],
    },
  ],
  plan({ attribute, to }, step) {
    step.rename(attribute, to);
  },
});
