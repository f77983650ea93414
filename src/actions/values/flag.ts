import { Type } from "@sinclair/typebox";
import { BOOLEAN, derive, type Operand } from "../../expressions/operand.js";
import { SettingError } from "../../values/errors.js";
import { compilePattern } from "../../values/patterns/index.js";
import { eachItem, isList } from "../../values/value.js";
import { pattern } from "../checks/pattern-check.js";
import { defineAction } from "../definition.js";
import { attribute, ignoreCase, into, values } from "../options.js";
import { searchOf } from "../search.js";

export const flag = defineAction({
  name: "flag",
  group: "values",
  description:
    "Makes a boolean: whether the value is among `values`, or matches `pattern`. " +
    "It is false for an empty value, and true for a list if it is for any item.",
  options: { attribute, into, values: Type.Optional(values), pattern: Type.Optional(pattern), ignoreCase },
  examples: [
    {
      title: "Mark the accounts that can log in",
      settings: { attribute: "status", into: "enabled", values: ["A", "T"] },
      input: ["id,status", "1,A", "2,L", "3,"],
      result: ["id,status,enabled", "1,A,true", "2,L,false", "3,,false"],
    },
  ],
  plan({ attribute, into, values, pattern, ignoreCase }, step) {
    let verdicts: Operand;
    if (values !== undefined && pattern === undefined) {
      verdicts = searchOf(step, attribute, { values, ignoreCase })(BOOLEAN, (position) => position !== undefined);
    } else if (pattern !== undefined && values === undefined) {
      const compiled = compilePattern(pattern, { ignoreCase });
      const judge = eachItem((text: string) => compiled.matches(text));
      verdicts = derive(BOOLEAN, [step.text(attribute)], judge);
    } else throw new SettingError('flag needs either "values" or "pattern", and not both.', "pattern");
    const any = derive(BOOLEAN, [verdicts], (verdict) => (isList(verdict) ? verdict.includes(true) : verdict === true));
    step.write(into, any);
  },
});
