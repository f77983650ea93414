// A table under the first one may have the same width, and its rows would then pass for records.
import type { Batch } from "../engine/batches/batch.js";
import { InputError } from "../values/errors.js";
import { looseName } from "../values/names.js";
import { isValue } from "./header.js";
import { cellsOf, rawText } from "./row-text.js";

/** The first so many records show which columns hold figures. */
const TELLING_ROWS = 20;
/** With fewer figures above it, a word among them says nothing, unless it is under a title. */
const FEWEST_FIGURES = 3;
const LONGEST_CODE = 64;
/** What people write in place of a figure. */
const PLACEHOLDER = /^(\P{L}*|x+|#.*|n\.?\/?[ac]\.?|nan|null|nil|none|unknown|missing|pending|tb[acd])$/iu;

/** Watches the batches of one table, and throws an InputError at the header of another. */
export class SecondTableWatch {
  private names = new Set<string>();
  /** By a name's first byte, a bit for its length. This rules out nearly every row by one cell. */
  private readonly nameLengths = new Int32Array(256);
  /** By column, while the first records come: how many are figures, or -1 once one is not. */
  private figures: number[] = [];
  /** The forms that codes such as E042 have in the first records, each with its column. */
  private readonly codeForms = new Set<string>();
  private sampled = 0;
  private lastLine = 0;
  /** How many lines the last row of the batch before took. */
  private lastHeight = 1;
  /** Whether the row before was a title after a blank line. */
  private isUnderTitle = false;

  constructor(private readonly name: string) {}

  check(batch: Batch): void {
    const { columns, count, lines, spans, bytes } = batch;
    if (columns.length < 2 || count === 0) return;
    if (this.names.size === 0) this.learn(columns);
    const { nameLengths } = this;
    let { lastLine } = this;
    let filtered = 0;
    // Not the first cell, which may come with the byte-order mark of its file.
    for (let row = 0, at = 2; row < count; lastLine = lines[row++], at += columns.length * 2) {
      const mayBeName = (nameLengths[bytes[spans[at]]] >> (spans[at + 1] - spans[at])) & 1;
      const gap = lines[row] - lastLine;
      if (!mayBeName && gap === 1 && !this.isUnderTitle && this.sampled === TELLING_ROWS) continue;
      while (batch.filtered[filtered] < row) filtered++;
      if (batch.filtered[filtered] !== row) this.examine(batch, row, gap);
    }
    this.lastLine = lastLine;
    this.lastHeight = heightOf(batch, count - 1);
  }

  private learn(columns: readonly string[]): void {
    this.names = new Set(columns.map(looseName));
    this.figures = columns.map(() => 0);
    for (const name of columns.map((column) => Buffer.from(column))) this.nameLengths[name[0]] |= 1 << name.length;
  }

  private examine(batch: Batch, row: number, gap: number): void {
    const isSampling = this.sampled < TELLING_ROWS;
    const figureColumn = this.figures.findIndex((count) => count > 0);
    if (!isSampling && figureColumn >= 0 && isValue(rawText(batch, row, figureColumn))) {
      this.isUnderTitle = false;
      return;
    }
    const cells = cellsOf(batch, row);
    const filled = cells.filter((cell) => cell !== "");
    const isApart =
      this.isUnderTitle || (this.sampled > 0 && gap > (row > 0 ? heightOf(batch, row - 1) : this.lastHeight));
    if (filled.length > 1 && this.isHeader(cells, filled, isApart)) {
      throw new InputError(
        `${this.name}, line ${batch.lines[row]}: this looks like the header of a second table, whose rows would pass ` +
          'for records. Set "skipEndLines" in the macro\'s source (in a sheet, "lastRow") to stop before it, or ' +
          '"skipFooter" to false if it is a record.',
      );
    }
    this.isUnderTitle = isApart && filled.length < 2;
    if (!isSampling || filled.length < 2) return;
    this.sampled++;
    for (const [column, cell] of cells.entries()) {
      if (/\d/.test(cell) && cell.length <= LONGEST_CODE) this.codeForms.add(formOf(cell, column));
      if (this.figures[column] >= 0 && !PLACEHOLDER.test(cell) && !isValue(cell)) this.figures[column] = -1;
      if (this.figures[column] >= 0 && isValue(cell)) this.figures[column]++;
    }
  }

  /** The first header's names in another order. Or, after a blank line, half of them, or words over the figures. */
  private isHeader(cells: readonly string[], filled: readonly string[], isApart: boolean): boolean {
    if (filled.some(isValue) || new Set(filled).size < filled.length) return false;
    const names = cells.map(looseName);
    const known = names.filter((name) => this.names.has(name)).length;
    if (known === cells.length) return [...this.names].some((name, at) => name !== names[at]);
    if (!isApart) return false;
    const overFigures = cells.filter((_, column) => this.figures[column] > 0);
    const figures = this.figures.reduce((sum, count) => sum + Math.max(count, 0), 0);
    const areNames = overFigures.every((cell) => !PLACEHOLDER.test(cell) && !/\d/.test(cell));
    const hasCode = cells.some((cell, column) => this.codeForms.has(formOf(cell, column)));
    return known * 2 >= cells.length || (figures >= (this.isUnderTitle ? 1 : FEWEST_FIGURES) && areNames && !hasCode);
  }
}

function formOf(cell: string, column: number): string {
  return `${column} ${cell.replace(/\d+/g, "9")}`;
}

function heightOf(batch: Batch, row: number): number {
  return batch.columns.reduce((sum, _, column) => sum + rawText(batch, row, column).split(/\r\n?|\n/).length - 1, 1);
}
