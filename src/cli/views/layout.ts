// Text in columns. Widths are in a terminal's cells, of which 漢 takes two and an accent none.

import stringWidth from "string-width";
import { excerpt, revealed } from "../../writers/reports/wording.js";
import { inline, type Screen, type Style } from "../terminal.js";

export const GAP = "  ";
/** No view shows more of one value, however wide the screen. */
const MOST_CHARACTERS = 400;
const NARROWEST_CUT = 8;

/** Latin letters and the views' own signs, which take a cell each. Measuring them in earnest is slow to start. */
const NARROW = /^[ -~\u00af-\u024f─…␣·]*$/;

function widthOf(text: string): number {
  return NARROW.test(text) ? text.length : stringWidth(text);
}

/** A value or a name from the data, fit to be shown. */
export function shown(text: string): string {
  return inline(excerpt(revealed(text), MOST_CHARACTERS));
}

export function widest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
}

export function cut(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let room = width - 1;
  if (NARROW.test(text)) return `${text.slice(0, Math.max(room, 0))}…`;
  for (const { segment, index } of new Intl.Segmenter("en").segment(text)) {
    if ((room -= widthOf(segment)) < 0) return `${text.slice(0, index)}…`;
  }
  return text;
}

/** Exactly as wide as asked. */
export function fitted(text: string, width: number, align: "left" | "right" = "left"): string {
  const part = cut(text, width);
  const padding = " ".repeat(Math.max(0, width - widthOf(part)));
  return align === "left" ? part + padding : padding + part;
}

/** Joins the items with `separator`, on as few lines as the width allows. */
export function flowed(items: readonly string[], separator: string, width: number): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const longer = `${lines.at(-1)}${separator}${item}`;
    if (lines.length > 0 && widthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(cut(item, width));
  }
  return lines;
}

/** A sentence, broken between words, with `indent` before each line. */
export function paragraph(text: string, width: number, indent = ""): string[] {
  return flowed(text.split(" "), " ", width - indent.length).map((line) => indent + line);
}

export interface Column {
  readonly title: string;
  readonly cells: readonly string[];
  readonly align?: "left" | "right";
  readonly style?: Style;
  /** Where its cells are cut, if the screen has an edge. */
  readonly mostWidth?: number;
}

interface SizedColumn extends Column {
  readonly width: number;
}

function sized(column: Column, room: number): SizedColumn {
  const { title, cells, mostWidth = Infinity } = column;
  const natural = Math.max(widthOf(title), Math.min(widest(cells), room === Infinity ? room : mostWidth), 1);
  return { ...column, width: Math.min(natural, Math.max(room, NARROWEST_CUT)) };
}

function block(columns: readonly SizedColumn[], { paint }: Screen): string[] {
  const line = (textOf: (column: SizedColumn) => string, style?: Style): string =>
    columns
      .map((column) => paint(style ?? column.style, fitted(textOf(column), column.width, column.align)))
      .join(GAP)
      .trimEnd();
  return [
    line(({ title }) => title, "bold"),
    line(({ width }) => "─".repeat(width), "dim"),
    ...columns[0].cells.map((_, row) => line(({ cells }) => cells[row])),
  ];
}

/** Columns that do not fit beside each other go on below, where the first column is repeated. */
export function table([first, ...others]: readonly Column[], screen: Screen): string[] {
  const key = sized(first, Math.floor(screen.width / 2));
  const room = screen.width - key.width - GAP.length;
  const groups: SizedColumn[][] = [[]];
  let left = room;
  for (const column of others.map((other) => sized(other, room))) {
    if (column.width > left && left < room) {
      groups.push([]);
      left = room;
    }
    groups.at(-1)!.push(column);
    left -= column.width + GAP.length;
  }
  return groups.flatMap((group, at) => [...(at > 0 ? [""] : []), ...block([key, ...group], screen)]);
}
