import { templateOperand } from "../../expressions/index.js";
import { type Operand, recover } from "../../expressions/operand.js";
import { textOf } from "../../values/text.js";
import type { Scalar } from "../../values/value.js";
import { defineAction, type Step } from "../definition.js";
import { attribute, template } from "../options.js";

/** `value`, or else the template, whose failure counts only where it is needed. */
export function withDefault(value: Operand, fallback: Scalar, step: Step): Operand {
  return recover(value, [value, templateOperand(textOf(fallback), step, value)], (own, other) => own ?? other);
}

export const setDefault = defineAction({
  name: "default",
  group: "values",
  description:
    "Sets an attribute where it is empty. Chain several with `when` to choose among values: the first that applies wins.",
  options: { attribute, value: template },
  examples: [
    {
      title: "Make up a missing address",
      settings: { attribute: "mail", value: "{dataset.login}@acme.org" },
      input: ["login,mail", "ada,", "bo,bo@example.org"],
      result: ["login,mail", "ada,ada@acme.org", "bo,bo@example.org"],
    },
  ],
  plan({ attribute, value }, step) {
    step.write(attribute, withDefault(step.read(attribute), value, step));
  },
});
