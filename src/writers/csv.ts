import { defineWriter } from "./definition.js";
import { delimitedLayout } from "./delimited.js";

export const csv = defineWriter({
  format: "csv",
  description: "Values separated by commas or by output.delimiter, quoted only where needed.",
  extensions: [".csv"],
  layout: (columns, settings) => delimitedLayout(settings.delimiter ?? ",", columns, settings),
});
