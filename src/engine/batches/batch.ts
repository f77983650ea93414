// A batch is a few thousand records as spans of one buffer. A cell is valid UTF-8, except for the marks below,
// which are bytes that UTF-8 never uses.

/** Opens a cell that the file types as a number; decimal text follows, perhaps with an exponent. */
export const NUMBER_MARK = 0xc0;
/** Opens a cell that the file types as a date; `2024-03-15` or `2024-03-15 09:35:00[.123][Z]` follows. */
export const DATE_MARK = 0xc1;
/** Opens each item of a cell that is a list. An item may start with one of the other marks. */
export const ITEM_MARK = 0xf5;

/** Bytes after the last cell that may be read, so that loops can take whole words. */
export const SLACK = 32;

/** A record that the reader could not read. Its row holds the cells that could be made out, if any. */
export interface Unreadable {
  readonly row: number;
  readonly event: string;
  /** Why, in words, without any of the record's text. */
  readonly detail: string;
  /** The record's whole text, if the event is `malformed`. */
  readonly raw?: string;
}

/** Some cell holds a control character, the delimiter or the quote, does not open plainly, or ends with a space. */
export const ODD_TEXT = 1;
/** Some cell has quotes or padding between itself and a delimiter. */
export const SET_OFF = 2;

/** What the scan of delimited text saw on its way. It spares a writer a second look at the cells. */
export interface Delimited {
  readonly delimiter: number;
  readonly quote: number;
  /** For each column, ODD_TEXT and SET_OFF, which may be set without cause. Unreadable rows are not covered. */
  readonly quirks: Uint8Array;
}

/** Whether a text that is not odd may open with this byte. */
export function opensPlainly(byte: number): boolean {
  return byte > 0x40 || (byte >= 0x30 && byte <= 0x39);
}

export interface Batch {
  /** The names of this batch's columns. Batches with the same columns share one array. */
  readonly columns: readonly string[];
  /** The sheet, where a file has several. Persistent values do not carry over from one to the next. */
  readonly part?: string;
  readonly count: number;
  /** From `allocate`, with SLACK bytes to spare. The engine releases it. */
  readonly bytes: Buffer;
  /** Start and end in `bytes` of each cell, row after row, at `(row * columns.length + column) * 2`. From `allocate`. */
  readonly spans: Int32Array;
  /** The line or row on which each record starts, from 1. */
  readonly lines: Float64Array;
  /** In the order of their rows. */
  readonly unreadable: readonly Unreadable[];
  /** Rows that the reader's own selection leaves out, in order. They count as filtered and need no cells. */
  readonly filtered: readonly number[];
  /** Whatever changes a cell must drop this. */
  readonly delimited?: Delimited;
}

/** The bytes within which the first so many cells of a batch lie. */
export function cellRange(spans: Int32Array, cells: number): [start: number, end: number] {
  let start = 0x7fffffff;
  let end = 0;
  for (let at = 0; at < cells * 2; at += 2) {
    if (spans[at] === spans[at + 1]) continue;
    if (spans[at] < start) start = spans[at];
    if (spans[at + 1] > end) end = spans[at + 1];
  }
  return [Math.min(start, end), end];
}

/** Where the last of a batch's cells ends. */
export function usedBytes({ spans, count, columns }: Batch): number {
  return cellRange(spans, count * columns.length)[1];
}
