import { Type } from "@sinclair/typebox";
import { position } from "../../expressions/operand.js";
import { defineAction } from "../definition.js";
import { into } from "../options.js";

/** Leaves room to count on without losing a digit. */
const LARGEST_START = 9e15;

export const sequence = defineAction({
  name: "sequence",
  group: "values",
  description:
    "Counts upwards, one for each record at this step. Under `output.merge`, stored rows hold on to their numbers, and counting resumes after the largest.",
  options: {
    into,
    start: Type.Optional(
      Type.Integer({ minimum: -LARGEST_START, maximum: LARGEST_START, default: 1, description: "The first number." }),
    ),
  },
  examples: [
    {
      title: "Number from 100",
      settings: { into: "n", start: 100 },
      input: ["name", "Ada", "Bo"],
      result: ["name,n", "Ada,100", "Bo,101"],
    },
  ],
  plan({ into, start = 1 }, step) {
    step.write(into, position(start));
  },
});
