import { defineWriter } from "./definition.js";
import { objectLayout } from "./jsonl.js";

export const json = defineWriter({
  format: "json",
  description: "One JSON array of objects.",
  extensions: [".json"],
  layout: (columns, settings) => ({
    ...objectLayout(columns, settings, { opening: "\n", closing: "" }),
    head: "[",
    between: ",",
    tail: "\n]\n",
  }),
});
