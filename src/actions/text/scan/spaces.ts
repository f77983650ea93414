// To a scan, a space is the ordinary one or the full-width one.

import { characterCount } from "../../../values/text.js";
import type { Span } from "../splice.js";
import type { ScanSettings } from "./settings.js";

export const SPACE = "[ \u3000]";
const RUNS = new RegExp(`${SPACE}+`, "g");

const isSpace = (character: string): boolean => character === " " || character === "\u3000";

export function withoutOuterSpaces(text: string, { start, end }: Span): Span {
  while (start < end && isSpace(text[start])) start++;
  while (end > start && isSpace(text[end - 1])) end--;
  return { start, end };
}

export function justifier({ justify = "none", width = 0 }: ScanSettings): ((text: string) => string) | undefined {
  if (justify === "none") return undefined;
  const [side, manner] = justify.split("-");
  return (text) => {
    const { start, end } = withoutOuterSpaces(text, { start: 0, end: text.length });
    const trimmed = text.slice(start, end);
    const tidy = manner === "trim" ? trimmed : trimmed.replace(RUNS, manner === "adjust" ? " " : "");
    if (width === 0) return tidy;
    const padding = " ".repeat(Math.max(0, width - characterCount(tidy)));
    return side === "left" ? tidy + padding : padding + tidy;
  };
}
