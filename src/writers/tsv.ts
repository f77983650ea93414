import { defineWriter } from "./definition.js";
import { delimitedLayout } from "./delimited.js";

export const tsv = defineWriter({
  format: "tsv",
  description: "Values separated by tabs, quoted as in CSV.",
  extensions: [".tsv"],
  layout: (columns, settings) => delimitedLayout("\t", columns, settings),
});
