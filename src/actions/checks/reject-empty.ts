import { ifBlank, single } from "../../expressions/operand.js";
import { Failure, isBlank, isList, type Value } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { attribute } from "../options.js";

const EMPTY = new Failure("is empty");
const EMPTY_ITEM = new Failure("has an empty item");

export const rejectEmpty = defineAction({
  name: "reject-empty",
  group: "checks",
  description: "Rejects a record in which the attribute has no value, or only spaces.",
  options: { attribute },
  examples: [
    {
      title: "Everyone needs an identifier",
      settings: { attribute: "id", event: "no id" },
      input: ["id,name", "1,Ada", ",Bo"],
      result: ["id,name", "1,Ada"],
    },
  ],
  plan({ attribute }, step) {
    const verdict = (value: Value): Failure | null => {
      if (isList(value)) return value.some(isBlank) ? EMPTY_ITEM : null;
      return isBlank(value) ? EMPTY : null;
    };
    step.check(ifBlank(single("boolean"), step.read(attribute), verdict));
  },
});
