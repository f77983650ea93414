import { conditionOperand } from "../../expressions/index.js";
import { derive, single } from "../../expressions/operand.js";
import { Failure } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { condition } from "../options.js";

export const rejectUnless = defineAction({
  name: "reject-unless",
  group: "checks",
  description: "Rejects a record for which the condition is not true.",
  options: { condition },
  examples: [
    {
      title: "Those who left need a last day",
      settings: { condition: "dataset.status != 'L' || !dataset.isEmpty('left')", event: "no last day" },
      input: ["id,status,left", "1,A,", "2,L,", "3,L,2024-06-30"],
      result: ["id,status,left", "1,A,", "3,L,2024-06-30"],
    },
  ],
  plan({ condition }, step) {
    const unmet = new Failure(
      `does not meet the condition ${typeof condition === "string" ? condition : condition.sql}`,
    );
    step.check(derive(single("boolean"), [conditionOperand(condition, step)], (met) => (met === true ? null : unmet)));
  },
});
