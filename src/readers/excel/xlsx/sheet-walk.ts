import { LIMITS } from "../../../values/limits.js";
import { checkRecordSize } from "../../binary-file.js";
import { columnOf, parseRange, type Range } from "../references.js";
import { FaultyCell, type Row, type SheetCell } from "../workbook.js";
import { RichText } from "./rich-text.js";
import { type CellTables, storedCell } from "./stored-cells.js";
import type { Attributes, Visitor } from "./xml.js";

/** Sixteen times what Excel allows, since other programs go past it. */
const LAST_ROW = 2 ** 24;
const NO_RESULT = "holds a formula without a stored result; open the workbook in a spreadsheet and save it again";

/** Turns the events of a sheet's XML into rows. */
export class SheetWalk implements Visitor {
  declaredRange: Range | undefined;
  sawData = false;
  private rows: Row[] = [];
  private inData = false;
  private row: Row = { number: 0, cells: [] };
  private inRow = false;
  private rowSize = 0;
  private column = -1;
  private type = "n";
  private style = 0;
  private value: string | undefined;
  private formula: string | undefined;
  private within: "v" | "f" | "is" | undefined;
  private inline: string | undefined;
  private readonly richText = new RichText();

  constructor(private readonly tables: CellTables) {}

  /** The rows that have ended since the last call. */
  take(): Row[] {
    const { rows } = this;
    this.rows = [];
    return rows;
  }

  open(element: string, attributes: Attributes): void {
    if (!this.inData) {
      if (element === "sheetData") this.inData = this.sawData = true;
      if (element === "dimension") this.declaredRange = parseRange(attributes.ref ?? "");
    } else if (element === "c") {
      this.startCell(attributes);
    } else if (element === "v") {
      this.within = "v";
      this.value = "";
    } else if (element === "row") {
      if (this.inRow) throw new RangeError(`row ${this.row.number} holds another row`);
      this.startRow(attributes.r);
    } else if (element === "f") {
      this.within = "f";
      this.formula = "";
    } else if (element === "is") {
      this.within = "is";
    } else {
      this.richText.open(element);
    }
  }

  text(text: string): void {
    if (this.within === undefined) return;
    checkRecordSize((this.rowSize += text.length));
    if (this.within === "v") this.value += text;
    else if (this.within === "is") this.richText.text(text);
    else this.formula += text;
  }

  close(element: string): void {
    if (!this.inData) return;
    if (element === "v" || element === "f") {
      this.within = undefined;
    } else if (element === "c") {
      this.endCell();
    } else if (element === "row") {
      this.rows.push(this.row);
      this.inRow = false;
    } else if (element === "is") {
      this.within = undefined;
      this.inline = this.richText.take();
    } else if (element === "sheetData") {
      this.inData = false;
    } else {
      this.richText.close(element);
    }
  }

  /** Takes a row that was read in another way, unless it does not belong here. */
  addRow(row: Row): boolean {
    if (!this.inData || !this.isNext(row.number)) return false;
    this.rows.push((this.row = row));
    return true;
  }

  private isNext(number: number): boolean {
    return Number.isInteger(number) && number > this.row.number && number <= LAST_ROW;
  }

  private startRow(reference: string | undefined): void {
    const number = reference === undefined ? this.row.number + 1 : Number(reference);
    if (!this.isNext(number)) throw new RangeError(`the row after row ${this.row.number} is out of order`);
    this.row = { number, cells: [] };
    this.inRow = true;
    this.column = -1;
    this.rowSize = 0;
  }

  private startCell({ r: reference, t: type = "n", s: style = "0" }: Attributes): void {
    this.column = reference === undefined ? this.column + 1 : columnOf(reference);
    if (this.column < 0 || this.column >= LIMITS.columns) {
      throw new RangeError(`row ${this.row.number} has a cell that is off the sheet`);
    }
    this.type = type;
    this.style = Number(style);
    this.value = this.formula = this.inline = undefined;
  }

  private endCell(): void {
    const cell = this.cell();
    if (cell === undefined) return;
    const { cells, number } = this.row;
    if (!this.inRow) throw new RangeError(`a cell after row ${number} is in no row`);
    if (cells[this.column] !== undefined) throw new RangeError(`row ${number} has two values for one cell`);
    cells[this.column] = cell;
  }

  private cell(): SheetCell | undefined {
    const { value, type, inline, formula } = this;
    if (inline !== undefined) return inline === "" ? undefined : inline;
    const hasResult = value !== undefined && (value !== "" || type === "str");
    if (formula !== undefined && !hasResult) return new FaultyCell(NO_RESULT, `=${formula}`);
    return storedCell(type, this.style, value ?? "", this.tables);
  }
}
