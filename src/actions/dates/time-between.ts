import { Type } from "@sinclair/typebox";
import { constant, derive, single } from "../../expressions/operand.js";
import { timeCounter } from "../../values/dates/arithmetic.js";
import type { DateValue, Outcome, Value } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { attribute, into } from "../options.js";
import { eachPair } from "./each-pair.js";
import { unit } from "./options.js";

export const timeBetween = defineAction({
  name: "time-between",
  group: "dates",
  description: "Counts the whole units from one date to another. It is negative if the second comes first.",
  options: {
    attribute,
    to: Type.Optional(
      Type.String({
        minLength: 1,
        description: "The attribute with the second date. Where that is empty, so is the result. Left out, it is now.",
      }),
    ),
    into,
    unit,
  },
  examples: [
    {
      title: "Age today",
      settings: { attribute: "born", into: "age", unit: "years" },
      macro: { attributes: { born: { type: "date" } } },
      input: ["born", "1990-01-04", "1990-01-05"],
      result: ["born,age", "19900104000000,37", "19900105000000,36"],
    },
  ],
  plan({ attribute, to, into, unit }, step) {
    const start = step.read(attribute, "date");
    const end = to === undefined ? constant(single("date"), step.now) : step.read(to, "date");
    const count = timeCounter(unit);
    const between = eachPair<DateValue, DateValue>((from, until) => until && count(from, until));
    const unlessOpen = (from: Value, until: Value): Outcome => (until === null ? null : between(from, until));
    const shape = { type: "number", list: start.list || end.list } as const;
    step.write(into, derive(shape, [start, end], start.list ? between : unlessOpen));
  },
});
