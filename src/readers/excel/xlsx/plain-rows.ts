import { LIMITS } from "../../../values/limits.js";
import type { SheetCell } from "../workbook.js";
import { after, afterRunStart, afterText } from "./plain-markup.js";
import type { SheetWalk } from "./sheet-walk.js";
import { type CellTables, sharedCell, storedCell } from "./stored-cells.js";
import type { Shortcut } from "./xml.js";

const QUOTE = 0x22;
const APOSTROPHE = 0x27;
const SLASH = 0x2f;
const LESS_THAN = 0x3c;
const GREATER_THAN = 0x3e;
const ZERO = 0x30;
const A = 0x41;
const TYPES = ["s", "n", "str", "inlineStr", "b", "e", "d"].map((type) => ({ type, attribute: ` t="${type}"` }));

/** Reads rows as spreadsheets write them: `<c r="A1" s="1" t="s">`, in that order, with nothing to unescape. */
export class PlainRows implements Shortcut {
  readonly element = "row";
  /** What `digits` read last. */
  private number = 0;
  private column = -1;

  constructor(
    private readonly walk: SheetWalk,
    private readonly tables: CellTables,
  ) {}

  take(bytes: Buffer, start: number): number {
    let at = after(bytes, this.digits(bytes, after(bytes, start, '<row r="')), '"');
    const { number } = this;
    const cells: (SheetCell | undefined)[] = [];
    at = afterTag(bytes, at);
    if (at >= 0 && bytes[at - 2] !== SLASH) {
      this.column = -1;
      while (at >= 0 && bytes[at + 1] !== SLASH) at = this.cell(bytes, at, cells);
      at = after(bytes, at, "</row>");
    }
    return at >= 0 && this.walk.addRow({ number, cells }) ? at : -1;
  }

  private cell(bytes: Buffer, start: number, cells: (SheetCell | undefined)[]): number {
    let at = after(bytes, start, '<c r="');
    if (at < 0) return -1;
    let column = -1;
    for (let letter; (letter = bytes[at] - A) >= 0 && letter < 26; at++) column = (column + 1) * 26 + letter;
    if (column <= this.column || column >= LIMITS.columns) return -1;
    this.column = column;
    at = after(bytes, this.digits(bytes, at), '"');

    let style = 0;
    const styleAt = after(bytes, at, ' s="');
    if (styleAt >= 0) {
      at = after(bytes, this.digits(bytes, styleAt), '"');
      style = this.number;
    }
    let type = "n";
    for (let index = 0; index < TYPES.length && at >= 0 && bytes[at] !== GREATER_THAN; index++) {
      const next = after(bytes, at, TYPES[index].attribute);
      if (next >= 0) {
        type = TYPES[index].type;
        at = next;
      }
    }
    if (at < 0 || bytes[at] !== GREATER_THAN) return after(bytes, at, "/>");
    return after(bytes, this.content(bytes, at + 1, type, style, cells), "</c>");
  }

  private content(bytes: Buffer, at: number, type: string, style: number, cells: (SheetCell | undefined)[]): number {
    const isInline = type === "inlineStr";
    const start = isInline
      ? afterRunStart(bytes, after(bytes, at, "<is>"))
      : after(bytes, afterFormula(bytes, at), "<v>");
    const end = type === "s" ? this.digits(bytes, start) : afterText(bytes, start);
    if (end <= start) return -1;
    const cell =
      type === "s"
        ? sharedCell(this.number, this.tables.strings)
        : storedCell(type, style, bytes.toString("utf8", start, end), this.tables);
    if (cell !== undefined) cells[this.column] = cell;
    return after(bytes, end, isInline ? "</t></is>" : "</v>");
  }

  private digits(bytes: Buffer, start: number): number {
    if (start < 0) return -1;
    let at = start;
    let number = 0;
    for (let digit; (digit = bytes[at] - ZERO) >= 0 && digit <= 9; at++) number = number * 10 + digit;
    this.number = number;
    return at > start ? at : -1;
  }
}

/** Passes the remaining attributes of a tag, and its end. */
function afterTag(bytes: Buffer, at: number): number {
  for (let quoted = false; at >= 0 && at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) quoted = !quoted;
    else if (byte === GREATER_THAN && !quoted) return at + 1;
    else if (byte === LESS_THAN || byte === APOSTROPHE) break;
  }
  return -1;
}

/** Passes a formula, if there is one. */
function afterFormula(bytes: Buffer, start: number): number {
  if (after(bytes, start, "<f") < 0) return start;
  const at = afterTag(bytes, start + 1);
  return at < 0 || bytes[at - 2] === SLASH ? at : after(bytes, bytes.indexOf(LESS_THAN, at), "</f>");
}
