import type { MacroSettings } from "../macro.js";

const WIDTH = 100;

/** Plain JSON, with a line for each attribute, check and gate. Empty parts are left out. */
export function macroText(settings: MacroSettings): string {
  const parts = Object.entries(settings).filter(
    ([, value]) => typeof value !== "object" || Object.keys(value as object).length > 0,
  );
  const lines = parts.map(([key, value]: [string, unknown]) => {
    const short = `  "${key}": ${oneLine(value)}`;
    const isList = key !== "source" && key !== "output";
    if (typeof value !== "object" || value === null || (!isList && short.length <= WIDTH)) return short;
    const [open, close] = Array.isArray(value) ? "[]" : "{}";
    const items = itemsOf(value).map((item) => `    ${item}`);
    return `  "${key}": ${open}\n${items.join(",\n")}\n  ${close}`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}

function itemsOf(value: object): string[] {
  if (Array.isArray(value)) return value.map(oneLine);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return entries.map(([key, item]) => `${JSON.stringify(key)}: ${oneLine(item)}`);
}

function oneLine(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const items = itemsOf(value).join(", ");
  return Array.isArray(value) ? `[${items}]` : items === "" ? "{}" : `{ ${items} }`;
}
