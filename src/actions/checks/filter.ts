import { conditionOperand } from "../../expressions/index.js";
import { defineAction } from "../definition.js";
import { condition } from "../options.js";

export const filter = defineAction({
  name: "filter",
  group: "checks",
  description: "Drops a record for which the condition is not true. It counts as filtered, and raises no event.",
  options: { condition },
  examples: [
    {
      title: "Only internal staff",
      settings: { condition: { sql: "id NOT LIKE 'EXT%'" } },
      input: ["id", "INT1", "EXT2"],
      result: ["id", "INT1"],
    },
  ],
  plan({ condition }, step) {
    step.keep(conditionOperand(condition, step));
  },
});
