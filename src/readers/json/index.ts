import { Type } from "@sinclair/typebox";
import { defineReader } from "../definition.js";
import { checkEncoding } from "../text/encodings.js";
import { TEXT_OPTIONS } from "../text/options.js";
import { parsePointer } from "./pointer.js";

export const json = defineReader({
  format: "json",
  description: "JSON Lines, or an array of objects. Nested keys are joined with dots, and arrays become lists.",
  extensions: [".json", ".jsonl", ".ndjson"],
  options: {
    records: Type.Optional(
      Type.String({ description: "In json, a JSON Pointer to the array that holds the records, such as /data/items." }),
    ),
    ...TEXT_OPTIONS,
  },
  examples: [
    {
      settings: { records: "/people" },
      input: [
        '{ "people": [',
        '  { "id": 1, "home": { "city": "Lyon" }, "tags": ["new", "remote"] },',
        '  { "id": 2, "pay": 1200.50 }',
        "] }",
      ],
      result: ["id,home.city,tags,pay", "1,Lyon,new|remote,", "2,,,1200.50"],
    },
  ],
  lateColumns: () => true,
  check(settings) {
    parsePointer(settings.records ?? "");
    return checkEncoding(settings);
  },
  async *read(input, settings, context) {
    const { readJson } = await import("./file.js");
    yield* readJson(input, settings, context);
  },
});
