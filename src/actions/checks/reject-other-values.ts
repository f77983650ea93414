import { single } from "../../expressions/operand.js";
import { Failure } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { attribute, ignoreCase, values } from "../options.js";
import { searchOf } from "../search.js";

export const rejectOtherValues = defineAction({
  name: "reject-other-values",
  group: "checks",
  description: "Rejects a record whose value is not one of those listed. An empty value passes.",
  options: { attribute, values, ignoreCase },
  examples: [
    {
      title: "Allow three codes",
      settings: { attribute: "status", values: ["A", "I", "L"] },
      input: ["id,status", "1,A", "2,X", "3,"],
      result: ["id,status", "1,A", "3,"],
    },
  ],
  plan({ attribute, values, ignoreCase }, step) {
    const search = searchOf(step, attribute, { values, ignoreCase });
    const reason = "is not one of the allowed values";
    step.check(search(single("boolean"), (found, item) => (found === undefined ? new Failure(reason, item) : null)));
  },
});
