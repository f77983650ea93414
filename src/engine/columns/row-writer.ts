// Lays out rows as bytes: for outputs, joined texts and keys.
//
// Rows are taken in slices that fit a core's cache. First each column says where the finished bytes of its cells are:
// in the batch, among the spellings that are kept of a lasting table, or else aside, where they are written now. These
// loops are short, so that the processor waits for many cells at once. Then one loop copies the cells, row by row.

import type { Value } from "../../values/value.js";
import type { TextLayout } from "../../writers/definition.js";
import { grown } from "../batches/memory.js";
import { keepLoaded, preload } from "../batches/preloading.js";
import { ByteSink, copyBytes, type Rows, slicesOf, type Spans } from "../batches/spans.js";
import type { Coded, Column, Table } from "./column.js";
import { type CellLayout, Piece, Speller } from "./speller.js";

export type RowLayout = CellLayout & Pick<TextLayout, "before" | "afterRecord" | "between">;

const CELLS_PER_SLICE = 8192;
const FEWEST_PER_SLICE = 16;

/** The values of a lasting table as they are written. */
class Spellings {
  readonly sink = new ByteSink();
  /** The start and end of each code's bytes. An end of 0 means that it has none yet; `~start`, that it was defused. */
  spans = new Int32Array(0);

  constructor() {
    this.sink.length = 1;
  }
}

/** One column of the rows. */
class Lane {
  /** Where this slice's cells are, unless they are aside, and what is written around them there. */
  view: DataView;
  opening: Piece;
  closing: Piece;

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
  private readonly wrap: Piece;
  private readonly after: Piece;
  private readonly copiesEmpty: boolean;
  private readonly rowsPerSlice: number;
  /** The start and end of each cell of a slice, row after row. `~start` is aside, and has its `before` with it. */
  private readonly cells: Int32Array;
  private readonly aside = new ByteSink();
  private readonly spellings = new WeakMap<Table, Spellings>();

  /** `heldFrom` is as for the Speller. */
  constructor(layout: RowLayout, heldFrom?: number) {
    const { before, between, afterRecord, verbatim } = layout;
    this.speller = new Speller(layout, heldFrom);
    this.lanes = before
      .map((text, column) => (column === 0 ? between + text : text))
      .map((text) => new Lane(new Piece(text), new Piece(text + verbatim.wrap)));
    this.wrap = new Piece(verbatim.wrap);
    this.after = new Piece(before.length === 0 ? between + afterRecord : afterRecord);
    this.copiesEmpty = layout.cell(null) === verbatim.wrap + verbatim.wrap;
    this.rowsPerSlice = Math.max(FEWEST_PER_SLICE, Math.floor(CELLS_PER_SLICE / Math.max(before.length, 16)));
    this.cells = new Int32Array(this.rowsPerSlice * before.length * 2);
  }

  /** Puts `count` values end to end, with nothing around them. */
  static endToEnd(count: number, cell: (value: Value) => string): RowWriter {
    const verbatim = { wrap: "", holds: "", starts: "", ends: "" };
    return new RowWriter({ before: new Array<string>(count).fill(""), afterRecord: "", between: "", cell, verbatim });
  }

  /** The columns hold no failure in these rows. `marks` gets the start and the end of each row, at twice its number. */
  write(columns: readonly Column[], rows: Rows, sink: ByteSink, marks?: Int32Array): void {
    const texts = columns.filter((column) => !column.table);
    for (const slice of slicesOf(rows, this.rowsPerSlice)) {
      preload(texts, slice);
      this.aside.length = 0;
      let size = slice.length * this.after.length;
      for (let position = 0; position < columns.length; position++)
        size += this.find(columns[position], position, slice);
      sink.reserve(size + this.aside.length);
      this.copy(slice, sink, marks);
    }
  }

  /** Gives no less than the length of the cells that are not aside. */
  private find(column: Column, position: number, rows: Rows): number {
    const lane = this.lanes[position];
    let length = 0;
    if (!column.table) {
      length = this.findTexts(column, position, rows);
      lane.view = column.view;
    } else if (column.space.isLasting) {
      let spellings = this.spellings.get(column.table);
      if (spellings === undefined) this.spellings.set(column.table, (spellings = new Spellings()));
      spellings.spans = grown(spellings.spans, column.table.values.length * 2);
      const known = spellings.sink.length;
      length = this.findSpellings(column, spellings, position, rows);
      column.space.weight += spellings.sink.length - known;
      lane.view = spellings.sink.view;
    } else this.writeAside(column, position, rows);
    lane.opening = column.table ? lane.before : lane.beforeAndWrap;
    lane.closing = column.table ? NOTHING : this.wrap;
    return length + rows.length * (lane.opening.length + lane.closing.length);
  }

  private findTexts(texts: Spans, position: number, rows: Rows): number {
    const { view, spans, first, stride } = texts;
    const { cells, speller, copiesEmpty, aside } = this;
    const step = this.lanes.length * 2;
    let length = 0;
    for (let index = 0, cell = position * 2; index < rows.length; index++, cell += step) {
      const at = first + rows[index] * stride;
      const start = spans[at];
      const end = spans[at + 1];
      if (start === end ? copiesEmpty : speller.obstacles(view, start, end) === 0) {
        cells[cell] = start;
        cells[cell + 1] = end;
        length += end - start;
      } else {
        cells[cell] = ~aside.length;
        cells[cell + 1] = this.spellAside(texts, start, end, position);
      }
    }
    return length;
  }

  private spellAside(texts: Spans, start: number, end: number, position: number): number {
    this.lanes[position].before.writeTo(this.aside);
    if (this.speller.writeCell(texts, start, end, this.aside)) this.defused++;
    return this.aside.length;
  }

  private findSpellings({ codes, table }: Coded, spellings: Spellings, position: number, rows: Rows): number {
    const { cells } = this;
    const { spans, sink } = spellings;
    const step = this.lanes.length * 2;
    let bits = 0;
    for (let index = 0; index < rows.length; index++) bits |= spans[codes[rows[index]] * 2];
    let length = 0;
    for (let index = 0, cell = position * 2; index < rows.length; index++, cell += step) {
      const code = codes[rows[index]];
      if (spans[code * 2 + 1] === 0) this.spell(table.values[code] as Value, code, spellings);
      let start = spans[code * 2];
      if (start < 0) {
        start = ~start;
        this.defused++;
      }
      cells[cell] = start;
      length += (cells[cell + 1] = spans[code * 2 + 1]) - start;
      bits |= sink.bytes[start];
    }
    keepLoaded(bits);
    return length;
  }

  private spell(value: Value, code: number, { spans, sink }: Spellings): void {
    const start = sink.length;
    spans[code * 2] = this.speller.writeValue(value, sink) ? ~start : start;
    spans[code * 2 + 1] = sink.length;
  }

  private writeAside({ codes, table: { values } }: Coded, position: number, rows: Rows): void {
    const { cells, speller, aside } = this;
    const { before } = this.lanes[position];
    const step = this.lanes.length * 2;
    for (let index = 0, cell = position * 2; index < rows.length; index++, cell += step) {
      cells[cell] = ~aside.length;
      before.writeTo(aside);
      if (speller.writeValue(values[codes[rows[index]]] as Value, aside)) this.defused++;
      cells[cell + 1] = aside.length;
    }
  }

  private copy(rows: Rows, sink: ByteSink, marks: Int32Array | undefined): void {
    const { lanes, cells, after } = this;
    const aside = this.aside.view;
    const target = sink.view;
    let at = sink.length | 0;
    for (let index = 0, cell = 0; index < rows.length; index++) {
      const rowStart = at;
      for (let position = 0; position < lanes.length; position++, cell += 2) {
        const start = cells[cell];
        if (start < 0) at = copyBytes(aside, ~start, cells[cell + 1], target, at);
        else {
          const { view, opening, closing } = lanes[position];
          if (opening.length <= 4) target.setInt32(at, opening.word, true);
          else copyBytes(opening.view, 0, opening.length, target, at);
          at = copyBytes(view, start, cells[cell + 1], target, (at + opening.length) | 0);
          if (closing.length === 0) continue;
          target.setInt32(at, closing.word, true);
          at = (at + closing.length) | 0;
        }
      }
      at = copyBytes(after.view, 0, after.length, target, at);
      if (marks === undefined) continue;
      marks[rows[index] * 2] = rowStart;
      marks[rows[index] * 2 + 1] = at;
    }
    sink.length = at;
  }
}
