import { isDate, isList, type Value } from "../values/value.js";
import { defineWriter, type OutputColumn, type TextLayout } from "./definition.js";
import type { OutputSettings } from "./settings.js";
import { valueWriter } from "./value-text.js";

const ESCAPED = `"\\${String.fromCharCode(...Array(0x20).keys())}`;

/** Each record as one JSON object, between `opening` and `closing`. */
export function objectLayout(
  columns: readonly OutputColumn[],
  settings: OutputSettings,
  { opening, closing }: { opening: string; closing: string },
): TextLayout {
  const write = valueWriter(settings);
  const cell = (value: Value): string => {
    if (value === null) return "null";
    if (typeof value === "string") return JSON.stringify(value);
    if (isList(value)) return `[${value.map(cell).join(",")}]`;
    return isDate(value) ? JSON.stringify(write(value)) : write(value);
  };
  return {
    head: "",
    before: columns.map(({ name }, at) => `${at === 0 ? `${opening}{` : ","}${JSON.stringify(name)}:`),
    afterRecord: `${columns.length === 0 ? `${opening}{` : ""}}${closing}`,
    between: "",
    tail: "",
    cell,
    verbatim: {
      wrap: '"',
      holds: ESCAPED,
      starts: "",
      ends: "",
      escaping: { wrap: '"', spell: (held) => cell(held).slice(1, -1) },
    },
  };
}

export const jsonl = defineWriter({
  format: "jsonl",
  description: "One JSON object on each line.",
  extensions: [".jsonl", ".ndjson"],
  layout: (columns, settings) => objectLayout(columns, settings, { opening: "", closing: "\n" }),
});
