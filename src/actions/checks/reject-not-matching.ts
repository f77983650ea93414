import { defineAction } from "../definition.js";
import { attribute } from "../options.js";
import { checkPattern, pattern } from "./pattern-check.js";

export const rejectNotMatching = defineAction({
  name: "reject-not-matching",
  group: "checks",
  description: "Rejects a record whose value does not match a pattern from start to end. An empty value passes.",
  options: { attribute, pattern },
  examples: [
    {
      title: "Staff numbers are a letter and four digits",
      settings: { attribute: "id", pattern: "\\p{Upper}\\d{4}" },
      input: ["id", "E0042", "E00420", "e0043"],
      result: ["id", "E0042"],
    },
  ],
  plan({ attribute, pattern }, step) {
    checkPattern(step, attribute, pattern, { wanted: true });
  },
});
