import { Type } from "@sinclair/typebox";
import { templateOperand } from "../../expressions/index.js";
import { constant, derive, single } from "../../expressions/operand.js";
import { timeAdder } from "../../values/dates/arithmetic.js";
import { SettingError } from "../../values/errors.js";
import { toDouble } from "../../values/numbers.js";
import { type DateValue, Failure, type Numeric } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { attribute, optionalInto } from "../options.js";
import { eachPair } from "./each-pair.js";
import { unit } from "./options.js";

export const addTime = defineAction({
  name: "add-time",
  group: "dates",
  description: "Moves a date forward or back. Where the month lacks the day, the result is that month's last day.",
  options: {
    attribute,
    into: optionalInto,
    amount: Type.Union([Type.Number(), Type.String({ minLength: 1 })], {
      description: "How many units, negative to go back: a number, or a template that gives one.",
    }),
    unit,
  },
  examples: [
    {
      title: "The end of each contract",
      settings: { attribute: "start", into: "end", amount: "{dataset.months}", unit: "months" },
      macro: { attributes: { start: { type: "date" } } },
      input: ["start,months", "2024-01-31,1", "2024-03-15,12"],
      result: ["start,months,end", "20240131000000,1,20240229000000", "20240315000000,12,20250315000000"],
    },
  ],
  plan({ attribute, into = attribute, amount, unit }, step) {
    const date = step.read(attribute, "date");
    const add = timeAdder(unit);
    const trial = typeof amount === "number" ? add(step.now, amount % 1) : null;
    if (trial instanceof Failure) throw new SettingError(`${amount} ${trial.reason}. Use a smaller unit.`, "amount");
    const number = single("number");
    const units = typeof amount === "number" ? constant(number, amount) : templateOperand(amount, step, number);
    const move = eachPair<DateValue, Numeric>((from, by) =>
      by === null ? new Failure("cannot be moved by an empty amount", from) : add(from, toDouble(by)),
    );
    step.write(into, derive({ type: "date", list: date.list }, [date, units], move));
  },
});
