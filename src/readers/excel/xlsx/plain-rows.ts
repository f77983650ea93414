import { LIMITS } from "../../../values/limits.js";
import type { Row, SheetCell } from "../workbook.js";
import { type PlainMarkup, token } from "./plain-markup.js";
import type { SheetWalk } from "./sheet-walk.js";
import { type CellTables, sharedCell, storedCell } from "./stored-cells.js";
import type { Shortcut } from "./xml.js";

const ROW_START = token('<row r="');
const ROW_END = token("</row>");
const CELL_START = token('<c r="');
const CELL_END = token("</c>");
const QUOTE = token('"');
const STYLE = token('" s="');
const EMPTY_CELL = token('"/>');
const TYPE = token('" t="');
const TYPES = ["n", "str", "b", "e", "d"].map((name) => ({ name, ending: token(`${name}">`) }));
const UNTYPED = token('">');
const SHARED = token('" t="s">');
const INLINE_TYPE = token("inlineSt");
const INLINE_START = token('r"><is>');
const INLINE_END = token("</is>");
const FORMULA_START = token("<f");
const FORMULA_END = token("</f>");
const VALUE_START = token("<v>");
const VALUE_END = token("</v></c>");

/** Reads rows as spreadsheets write them: `<c r="A1" s="1" t="s">`, in that order, with nothing to unescape. */
export class PlainRows implements Shortcut {
  readonly element = "row";
  private cells: Row["cells"] = [];
  private column = -1;

  constructor(
    private readonly walk: SheetWalk,
    private readonly tables: CellTables,
  ) {}

  take(markup: PlainMarkup, start: number): number {
    let at = markup.restOfTag(markup.after(markup.digits(markup.after(start, ROW_START)), QUOTE));
    const row: Row = { number: markup.number, cells: (this.cells = []) };
    if (!markup.isEmptyTag(at)) {
      this.column = -1;
      for (let inCell; (inCell = markup.after(at, CELL_START)) >= 0;) at = this.cell(markup, inCell);
      at = markup.after(at, ROW_END);
    }
    return at >= 0 && this.walk.addRow(row) ? at : -1;
  }

  private cell(markup: PlainMarkup, start: number): number {
    let at = markup.letters(start);
    const column = markup.number - 1;
    if (column <= this.column || column >= LIMITS.columns) return -1;
    this.column = column;
    at = markup.digits(at);
    const styled = markup.digits(markup.after(at, STYLE));
    const style = styled < 0 ? 0 : markup.number;
    if (styled >= 0) at = styled;

    const shared = markup.digits(markup.after(markup.after(at, SHARED), VALUE_START));
    if (shared < 0) return this.otherCell(markup, at, style);
    this.fill(sharedCell(markup.number, this.tables.strings));
    return markup.after(shared, VALUE_END);
  }

  private otherCell(markup: PlainMarkup, at: number, style: number): number {
    const untyped = markup.after(at, UNTYPED);
    if (untyped >= 0) return this.value(markup, untyped, "n", style);
    const typed = markup.after(at, TYPE);
    if (typed < 0) return markup.after(at, EMPTY_CELL);
    for (const { name, ending } of TYPES) {
      const content = markup.after(typed, ending);
      if (content >= 0) return this.value(markup, content, name, style);
    }
    const end = markup.run(markup.after(markup.after(typed, INLINE_TYPE), INLINE_START));
    if (end >= 0 && markup.runEnd > markup.runStart)
      this.fill(markup.bytes.toString("utf8", markup.runStart, markup.runEnd));
    return markup.after(markup.after(end, INLINE_END), CELL_END);
  }

  private value(markup: PlainMarkup, at: number, type: string, style: number): number {
    const formula = markup.restOfTag(markup.after(at, FORMULA_START));
    if (formula >= 0) at = markup.isEmptyTag(formula) ? formula : markup.after(markup.content(formula), FORMULA_END);
    const start = markup.after(at, VALUE_START);
    const end = markup.text(start);
    if (end <= start) return -1;
    this.fill(storedCell(type, style, markup.bytes.toString("utf8", start, end), this.tables));
    return markup.after(end, VALUE_END);
  }

  private fill(cell: SheetCell | undefined): void {
    if (cell !== undefined) this.cells[this.column] = cell;
  }
}
