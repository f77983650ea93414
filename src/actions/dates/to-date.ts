import { defineAction } from "../definition.js";
import { attribute, optionalInto } from "../options.js";
import { dateFormats, locale, zone } from "./options.js";

export const toDate = defineAction({
  name: "to-date",
  group: "dates",
  description: "Reads text as a date. The whole value must fit the format, and the date must exist.",
  options: { attribute, into: optionalInto, format: dateFormats, locale, zone },
  examples: [
    {
      title: "Two spellings in one column",
      settings: { attribute: "hired", format: ["dd/MM/yyyy", "d MMMM yyyy"], locale: "fr" },
      input: ["hired", "24/12/2019", "4 février 2016"],
      result: ["hired", "20191224000000", "20160204000000"],
    },
    {
      title: "Local times, written in UTC",
      settings: { attribute: "seen", into: "utc", format: "M/d/yyyy h:mm a", zone: "America/New_York" },
      input: ["seen", "7/4/2024 9:30 PM"],
      result: ["seen,utc", "7/4/2024 9:30 PM,20240705013000"],
    },
  ],
  plan({ attribute, into = attribute, format, locale, zone }, step) {
    step.write(into, step.convert(step.read(attribute), { type: "date", format, locale, zone }));
  },
});
