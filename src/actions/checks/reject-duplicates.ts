import { Type } from "@sinclair/typebox";
import { derive, single } from "../../expressions/operand.js";
import { described } from "../../values/options.js";
import { keyOf } from "../../values/text.js";
import { defineAction } from "../definition.js";
import { attributes, ignoreCase } from "../options.js";

export const rejectDuplicates = defineAction({
  name: "reject-duplicates",
  group: "checks",
  description: "Rejects each record that repeats an earlier one's key. Records whose key has no value at all pass.",
  options: {
    attributes: Type.Optional(described(attributes, "The attributes that make the key. Left out, all do.")),
    ignoreCase,
  },
  examples: [
    {
      title: "One record for each address",
      settings: { attributes: ["mail"], ignoreCase: true },
      input: ["id,mail", "1,ada@acme.org", "2,Ada@Acme.org", "3,", "4,"],
      result: ["id,mail", "1,ada@acme.org", "3,", "4,"],
    },
  ],
  plan({ attributes, ignoreCase }, step) {
    const keys = (attributes ?? step.attributes()).map((name) => step.read(name));
    step.rejectRepeats(
      ignoreCase ? keys.map((key) => derive(single("string"), [key], (value) => keyOf(value, true))) : keys,
    );
  },
});
