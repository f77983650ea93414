// Lays out rows as bytes: for outputs, joined texts and keys.
//
// Rows are taken in slices that fit a core's cache. First each column says where the finished bytes of its cells are:
// in the batch, among the spellings that are kept of a lasting table, or else aside, where they are written now. These
// loops are short, so that the processor waits for many cells at once. Then one loop copies the cells, row by row.
// Neighbours that already stand in the batch as they will be written, with the delimiter between them, count as one.

import type { Value } from "../../values/value.js";
import type { TextLayout } from "../../writers/definition.js";
import { SET_OFF } from "../batches/batch.js";
import { preload } from "../batches/preloading.js";
import { ByteSink, copyBytes, isOrdinary, type Rows, slicesOf, type Spans } from "../batches/spans.js";
import type { Coded, Column, Table } from "./column.js";
import { type CellLayout, Piece, Speller } from "./speller.js";
import { Spellings } from "./spellings.js";

export type RowLayout = CellLayout & Pick<TextLayout, "before" | "afterRecord" | "between">;

const CELLS_PER_SLICE = 4096;
const FEWEST_PER_SLICE = 16;

/** One column of the rows. */
class Lane {
  /** Where this slice's cells are, unless they are aside, and what is written around them there. */
  view: DataView;
  opening: Piece;
  closing: Piece;
  readonly spellings = new WeakMap<Table, Spellings>();

  constructor(
    readonly before: Piece,
    readonly beforeAndWrap: Piece,
  ) {
    this.view = before.view;
    this.opening = this.closing = before;
  }
}

const NOTHING = new Piece("");

export class RowWriter {
  /** How many values have been kept from running in a spreadsheet. */
  defused = 0;
  private readonly speller: Speller;
  private readonly lanes: Lane[];
  /** Those that this slice needs, in its first places. */
  private readonly used: Lane[];
  private readonly wrap: Piece;
  private readonly after: Piece;
  private readonly copiesEmpty: boolean;
  private readonly rowsPerSlice: number;
  /** Row by row, the start and end of the cell in each used lane. `~start` is aside, and has its `before` with it. */
  private readonly cells: Int32Array;
  private readonly aside = new ByteSink();

  /** `heldFrom` is as for the Speller. */
  constructor(layout: RowLayout, heldFrom?: number) {
    const { before, between, afterRecord, verbatim } = layout;
    this.speller = new Speller(layout, heldFrom);
    this.lanes = before
      .map((text, column) => (column === 0 ? between + text : text))
      .map((text) => new Lane(new Piece(text), new Piece(text + verbatim.wrap)));
    this.used = [...this.lanes];
    this.wrap = new Piece(verbatim.wrap);
    this.after = new Piece(before.length === 0 ? between + afterRecord : afterRecord);
    this.copiesEmpty = layout.cell(null) === verbatim.wrap + verbatim.wrap;
    this.rowsPerSlice = Math.max(FEWEST_PER_SLICE, Math.floor(CELLS_PER_SLICE / Math.max(before.length, 16)));
    this.cells = new Int32Array(this.rowsPerSlice * before.length * 2);
  }

  /** The columns hold no failure in these rows. `marks` gets the start and the end of each row, at twice its number. */
  write(columns: readonly Column[], rows: Rows, sink: ByteSink, marks?: Int32Array): void {
    const texts = columns.filter((column) => !column.table);
    for (const slice of slicesOf(rows, this.rowsPerSlice)) {
      preload(texts, slice);
      this.aside.length = 0;
      let size = slice.length * this.after.length;
      let count = 0;
      for (let position = 0; position < columns.length; count++) {
        const lane = (this.used[count] = this.lanes[position]);
        const span = this.countVerbatim(columns, position, slice);
        size += this.find(columns[position], span, lane, count * 2, slice);
        position += Math.max(span, 1);
      }
      sink.reserve(size + this.aside.length);
      this.copy(slice, count, sink, marks);
    }
  }

  /** How many columns from this one on can be copied as one text. */
  private countVerbatim(columns: readonly Column[], first: number, rows: Rows): number {
    let position = first;
    for (; position < columns.length; position++) {
      const column = columns[position];
      if (column.table || (position > first && !this.adjoins(columns[position - 1] as Spans, column, position))) break;
      if (!this.isKnownVerbatim(column) && !this.isVerbatim(column, rows)) break;
    }
    return position - first;
  }

  private adjoins(left: Spans, { delimited, first }: Spans, position: number): boolean {
    if (!delimited || left.delimited !== delimited || first !== left.first + 2) return false;
    const { before } = this.lanes[position];
    const isJoinedAlike = this.wrap.length === 0 && before.length === 1 && (before.word & 0xff) === delimited.delimiter;
    return isJoinedAlike && ((delimited.quirks[left.first / 2] | delimited.quirks[first / 2]) & SET_OFF) === 0;
  }

  private isKnownVerbatim(texts: Spans): boolean {
    return this.copiesEmpty && isOrdinary(texts) && this.speller.takesOrdinary(texts.delimited!);
  }

  private isVerbatim({ view, spans, first, stride }: Spans, rows: Rows): boolean {
    const { speller, copiesEmpty } = this;
    const count = rows.length;
    for (let index = 0; index < count; index++) {
      const at = first + rows[index] * stride;
      const start = spans[at];
      const end = spans[at + 1];
      if (start === end ? !copiesEmpty : speller.obstacles(view, start, end) !== 0) return false;
    }
    return true;
  }

  /** Fills `cells` from `cell` on. Gives no less than the length of what is not aside. */
  private find(column: Column, span: number, lane: Lane, cell: number, rows: Rows): number {
    let length = 0;
    if (!column.table) {
      length = span > 0 ? this.findVerbatim(column, span, cell, rows) : this.findTexts(column, lane, cell, rows);
      lane.view = column.view;
    } else if (column.space.isLasting) {
      let spellings = lane.spellings.get(column.table);
      if (spellings === undefined) lane.spellings.set(column.table, (spellings = new Spellings(this.speller)));
      length = spellings.find(column, rows, this.cells, cell, this.lanes.length * 2);
      this.defused += spellings.defused;
      lane.view = spellings.view;
    } else this.writeAside(column, lane, cell, rows);
    lane.opening = column.table ? lane.before : lane.beforeAndWrap;
    lane.closing = column.table ? NOTHING : this.wrap;
    return length + rows.length * (lane.opening.length + lane.closing.length);
  }

  private findVerbatim({ spans, first, stride }: Spans, span: number, firstCell: number, rows: Rows): number {
    const { cells } = this;
    const step = this.lanes.length * 2;
    const last = span * 2 - 1;
    const count = rows.length;
    let length = 0;
    for (let index = 0, cell = firstCell; index < count; index++, cell += step) {
      const at = first + rows[index] * stride;
      length += (cells[cell + 1] = spans[at + last]) - (cells[cell] = spans[at]);
    }
    return length;
  }

  private findTexts(texts: Spans, lane: Lane, firstCell: number, rows: Rows): number {
    const { view, spans, first, stride } = texts;
    const { cells, speller, copiesEmpty, aside } = this;
    const step = this.lanes.length * 2;
    const count = rows.length;
    let length = 0;
    for (let index = 0, cell = firstCell; index < count; index++, cell += step) {
      const at = first + rows[index] * stride;
      const start = spans[at];
      const end = spans[at + 1];
      if (start === end ? copiesEmpty : speller.obstacles(view, start, end) === 0) {
        cells[cell] = start;
        cells[cell + 1] = end;
        length += end - start;
      } else {
        cells[cell] = ~aside.length;
        cells[cell + 1] = this.spellAside(texts, start, end, lane);
      }
    }
    return length;
  }

  private spellAside(texts: Spans, start: number, end: number, { before }: Lane): number {
    before.writeTo(this.aside);
    if (this.speller.writeCell(texts, start, end, this.aside)) this.defused++;
    return this.aside.length;
  }

  private writeAside({ codes, table: { values } }: Coded, { before }: Lane, firstCell: number, rows: Rows): void {
    const { cells, speller, aside } = this;
    const step = this.lanes.length * 2;
    const count = rows.length;
    for (let index = 0, cell = firstCell; index < count; index++, cell += step) {
      cells[cell] = ~aside.length;
      before.writeTo(aside);
      if (speller.writeValue(values[codes[rows[index]]] as Value, aside)) this.defused++;
      cells[cell + 1] = aside.length;
    }
  }

  private copy(rows: Rows, laneCount: number, sink: ByteSink, marks: Int32Array | undefined): void {
    const { used, cells, after } = this;
    const step = used.length * 2;
    const count = rows.length;
    const aside = this.aside.view;
    const target = sink.view;
    let at = sink.length | 0;
    for (let index = 0; index < count; index++) {
      const rowStart = at;
      for (let position = 0, cell = index * step; position < laneCount; position++, cell = (cell + 2) | 0) {
        let start = cells[cell];
        const end = cells[cell | 1];
        let source = aside;
        let closing = NOTHING;
        if (start < 0) start = ~start;
        else {
          const lane = used[position];
          source = lane.view;
          closing = lane.closing;
          at = lane.opening.writeAt(target, at);
        }
        at = copyBytes(source, start, end, target, at);
        if (closing.length > 0) at = closing.writeAt(target, at);
      }
      at = after.writeAt(target, at);
      if (marks === undefined) continue;
      marks[rows[index] * 2] = rowStart;
      marks[rows[index] * 2 + 1] = at;
    }
    sink.length = at;
  }
}
