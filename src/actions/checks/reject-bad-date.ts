import { dateFormats, locale } from "../dates/options.js";
import { defineAction } from "../definition.js";
import { attribute } from "../options.js";

export const rejectBadDate = defineAction({
  name: "reject-bad-date",
  group: "checks",
  description: "Rejects a value that does not fit the format, or names a day that does not exist. The text stays text.",
  options: { attribute, format: dateFormats, locale },
  examples: [
    {
      title: "2023 was no leap year",
      settings: { attribute: "born", format: "dd/MM/yyyy" },
      input: ["name,born", "Ada,29/02/2024", "Bo,29/02/2023", "Cy,"],
      result: ["name,born", "Ada,29/02/2024", "Cy,"],
    },
  ],
  plan({ attribute, format, locale }, step) {
    step.check(step.convert(step.text(attribute), { type: "date", format, locale }));
  },
});
