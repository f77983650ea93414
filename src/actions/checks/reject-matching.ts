import { defineAction } from "../definition.js";
import { attribute } from "../options.js";
import { checkPattern, pattern } from "./pattern-check.js";

export const rejectMatching = defineAction({
  name: "reject-matching",
  group: "checks",
  description: "Rejects a record whose value matches a pattern from start to end.",
  options: { attribute, pattern },
  examples: [
    {
      title: "Leave out service accounts",
      settings: { attribute: "login", pattern: "(?i)svc[-_].*" },
      input: ["login", "ada", "SVC_backup", "old-svc-bo"],
      result: ["login", "ada", "old-svc-bo"],
    },
  ],
  plan({ attribute, pattern }, step) {
    checkPattern(step, attribute, pattern, { wanted: false });
  },
});
