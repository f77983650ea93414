import type { Field, Structure } from "../../macro/structure.js";
import { counted } from "../../statistics/figures.js";
import type { Screen } from "../terminal.js";
import { type Column, shown, table } from "./layout.js";

function typeText({ type, list }: Field): string {
  const name = type === "unknown" ? "any" : type;
  return list ? `list of ${name}` : name;
}

function notesOn({ type, key, required, precision, scale, sensitive }: Field, dateFormat: string): string {
  return [
    key ? "key" : required && "required",
    precision !== undefined && `at most ${counted(precision, type === "number" ? "digit" : "character")}`,
    scale !== undefined && `at most ${counted(scale, "decimal")}`,
    type === "date" && `written as ${dateFormat}`,
    sensitive && "sensitive",
  ]
    .filter(Boolean)
    .join(", ");
}

export function fieldLines({ fields, dateFormat }: Structure, screen: Screen): string[] {
  const column = (title: string, textOf: (field: Field) => string): Column => ({
    title,
    cells: fields.map((field) => shown(textOf(field))),
  });
  const optional = [
    column("notes", (field) => notesOn(field, dateFormat)),
    column("description", ({ description = "" }) => description),
  ].filter(({ cells }) => cells.some((cell) => cell !== ""));
  return table([column("attribute", ({ name }) => name), column("type", typeText), ...optional], screen);
}
