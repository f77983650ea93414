import { single } from "../../expressions/operand.js";
import { Failure } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { attribute, ignoreCase, values } from "../options.js";
import { searchOf } from "../search.js";

export const rejectValues = defineAction({
  name: "reject-values",
  group: "checks",
  description: "Rejects a record whose value is one of those listed.",
  options: { attribute, values, ignoreCase },
  examples: [
    {
      title: "Leave out test accounts",
      settings: { attribute: "login", values: ["test", "demo"], ignoreCase: true },
      input: ["login", "ada", "TEST"],
      result: ["login", "ada"],
    },
  ],
  plan({ attribute, values, ignoreCase }, step) {
    const search = searchOf(step, attribute, { values, ignoreCase });
    step.check(
      search(single("boolean"), (found, item) =>
        found === undefined ? null : new Failure("is a refused value", item),
      ),
    );
  },
});
