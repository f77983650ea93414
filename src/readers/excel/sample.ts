import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { expectedCount, columnNames, findHeader, type HeaderSearch, SAMPLE_ROWS, type SampleRow } from "../header.js";
import type { Area } from "./area.js";
import { columnLetters, type Range } from "./references.js";
import { FaultyCell, type Row } from "./workbook.js";

/** The first rows with values in an area, in which its header is found. */
export class Sample {
  /** Those that have values of their own. */
  readonly rows: readonly Row[];
  private readonly byNumber: ReadonlyMap<number, Row>;
  /** From left to right. */
  private readonly merges: readonly Range[];

  private constructor(
    private readonly area: Area,
    rows: readonly Row[],
    readonly isWholeArea: boolean,
  ) {
    this.rows = rows.filter(({ inherited }) => !inherited);
    this.byNumber = new Map(rows.map((row) => [row.number, row]));
    const last = rows.at(-1)?.number ?? 0;
    this.merges = area.sheet.merges
      .filter(({ top, bottom }) => top <= last && bottom >= area.top)
      .sort((a, b) => a.left - b.left);
  }

  static async of(area: Area): Promise<Sample> {
    const taken: Row[] = [];
    let size = 0;
    for await (const rows of area.rows()) {
      for (const row of rows) {
        if (row.cells.length === 0) continue;
        size += area.checkedSize(row);
        if (taken.push(row) === SAMPLE_ROWS * 2 || size > LIMITS.recordBytes) return new Sample(area, taken, false);
      }
    }
    return new Sample(area, taken, true);
  }

  /** What a header of `height` rows from row `top` calls each column of the sheet, up to the last that it names. */
  names(top: number, height: number): string[] {
    const levels: string[][] = [];
    for (let number = top; number < top + height; number++) {
      const texts = this.texts(number);
      let reached = -1;
      for (const range of this.merges) {
        if (range.top > number || range.bottom < number || range.left <= reached) continue;
        reached = range.right;
        const left = Math.max(range.left, this.area.left);
        // A range that spans rows names its columns once.
        const text = number > Math.max(range.top, top) ? "" : (texts[left] ?? "");
        for (let column = left; column <= Math.min(range.right, this.area.right); column++) texts[column] = text;
      }
      texts.forEach((text, column) => text !== "" && (levels[column] ??= []).push(text));
    }
    return Array.from(levels, (texts: string[] | undefined) => texts?.join("/") ?? "");
  }

  /** Whether some header of this height would have all these columns. */
  canName(expected: readonly string[], height: number): boolean {
    return this.rows.some(({ number }) => this.countNamed(number, height, expected) === expected.length);
  }

  /** The row on which the header starts, under any titles. */
  headerTop(height: number, search: HeaderSearch): number {
    if (height > 1) return this.tallHeaderTop(height, search.expected);
    const rows: SampleRow[] = [];
    for (const { number, cells } of this.rows) {
      const before = rows.at(-1)?.number ?? number;
      const isCovered = this.byNumber.has(number - 1);
      if (number > before + 1 && !isCovered) rows.push({ number: number - 1, cells: [] });
      // A title that is merged across the table is still one cell.
      rows.push({ number, cells: filledColumns(cells).length > 1 ? this.names(number, 1) : this.texts(number) });
    }
    return rows[findHeader(rows, search)].number;
  }

  checkHeader(top: number, height: number, { name }: HeaderSearch): void {
    for (const { number, cells } of this.rows.filter(({ number }) => number >= top && number < top + height)) {
      cells.forEach((cell, column) => {
        if (cell instanceof FaultyCell) {
          throw new InputError(`${name}: cell ${columnLetters(column)}${number} of the header ${cell.fault}.`);
        }
      });
    }
  }

  /** Where it names most of the macro's columns, or else the first row that is not a title. */
  private tallHeaderTop(height: number, expected: readonly string[]): number {
    const counts = this.rows.map(({ number }) => this.countNamed(number, height, expected));
    const most = Math.max(...counts);
    const best = this.rows.filter((_, at) => counts[at] === most);
    return (best.find((row) => !this.isTitle(row, height)) ?? best[0]).number;
  }

  /** A title has a blank row under it, or is a lone cell at the left edge that does not group just some columns. */
  private isTitle({ number, cells }: Row, height: number): boolean {
    for (let below = number + 1; below < number + height; below++) if (!this.byNumber.has(below)) return true;
    const [first, ...others] = filledColumns(cells);
    const lower = this.names(number + 1, height);
    const end = this.names(number, 1).length;
    const isAtEdge = lower.slice(0, first).every((name) => name === "");
    return others.length === 0 && isAtEdge && lower.length > first + 1 && (end === first + 1 || end >= lower.length);
  }

  private countNamed(top: number, height: number, expected: readonly string[]): number {
    const names = this.names(top, height);
    const from = names.findIndex((name) => name !== "");
    return expectedCount([...columnNames(names.slice(from)), ...columnNames(names)], expected);
  }

  private texts(number: number): string[] {
    return Array.from(this.byNumber.get(number)?.cells ?? [], (cell) => this.area.text(cell).trim());
  }
}

function filledColumns(cells: Row["cells"]): number[] {
  return [...cells.keys()].filter((column) => cells[column] !== undefined);
}
