import { Type } from "@sinclair/typebox";
import { constant, place, single } from "../../expressions/operand.js";
import { choice } from "../../values/options.js";
import { defineAction } from "../definition.js";
import { into } from "../options.js";

export const addDate = defineAction({
  name: "add-date",
  group: "dates",
  description: "Stamps each record with the time of the run, or with the time at which its file last changed.",
  options: {
    into,
    of: Type.Optional(
      choice(["now", "file-modified"], {
        default: "now",
        description: "Which time. Standard input has none of its own, and takes the run's.",
      }),
    ),
  },
  examples: [
    {
      title: "When the record was loaded",
      settings: { into: "loaded", of: "now" },
      input: ["id", "1"],
      result: ["id,loaded", "1,20270104000000"],
    },
  ],
  plan({ into, of }, step) {
    step.write(into, of === "file-modified" ? place("modified") : constant(single("date"), step.now));
  },
});
