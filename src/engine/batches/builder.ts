import { type Batch, type DATE_MARK, ITEM_MARK, type NUMBER_MARK, SLACK } from "./batch.js";
import { ListItems } from "./list-items.js";
import { allocate, copyWords, release, viewOf } from "./memory.js";
import { checkColumnCount, FEWEST_ROWS, MOST_GROWTH, Rows } from "./rows.js";

export type TypeMark = typeof NUMBER_MARK | typeof DATE_MARK;

/** Up to these lengths a loop copies characters, and bytes, faster than a call into Node does. */
const SHORT = 40;
const LONG = 512;
const MOST_SPARE_COLUMNS = 512;

/**
 * Makes batches for a reader: `startRow`, then its cells in any order, and `take` between rows when `full`.
 * A column that is given several values in one row, or is named in `startList`, holds the list of them.
 */
export class BatchBuilder {
  private readonly positions = new Map<string, number>();
  private readonly names: string[] = [];
  private sharedNames: readonly string[] = [];
  /** Has room for columns to come, so that each new one does not move all the rows. */
  private rows: Rows;
  private buffer: Buffer | undefined;
  private used = 0;
  private rawLength = 0;
  private rowPlace = 0;
  private rowSerial = 0;
  /** For each column, the serial of the last row in which it had a value. */
  private readonly givenIn: number[] = [];
  private readonly lists = new ListItems();
  private source: Uint8Array = new Uint8Array(0);
  private sourceView = viewOf(this.source);
  private readonly sourceViews = new WeakMap<Uint8Array, DataView>();
  private view = this.sourceView;

  /** `columns` must differ from each other. `part` names the sheet, where a file has several. */
  constructor(
    columns: readonly string[],
    private readonly batchBytes: number,
    private readonly part?: string,
  ) {
    this.rows = new Rows(columns.length, 0);
    for (const name of columns) this.column(name);
  }

  /** The rows since the last `take`. */
  get count(): number {
    return this.rows.count;
  }

  get full(): boolean {
    const weight = Math.max(this.used + this.rawLength, this.count * (this.names.length + 8));
    // A little early, so that the last row seldom doubles the buffer.
    return weight >= this.batchBytes * (this.count < FEWEST_ROWS ? MOST_GROWTH : 1) * 0.97;
  }

  /** The position of the column with exactly this name, which is added if it is new, even in the middle of a row. */
  column(name: string): number {
    const known = this.positions.get(name);
    if (known !== undefined) return known;
    const position = this.names.length;
    checkColumnCount(position + 1);
    if (position === this.rows.width) {
      this.rows = this.rows.withWidth(position + Math.min(position + 1, MOST_SPARE_COLUMNS));
      this.rowPlace = (this.count - 1) * this.rows.width * 2;
    }
    this.positions.set(name, position);
    this.names.push(name);
    this.givenIn.push(0);
    this.lists.addColumn();
    return position;
  }

  /** Ends the row before, and starts one of empty cells. */
  startRow(line: number): void {
    if (this.lists.count > 0) this.joinLists();
    this.rowPlace = this.rows.addEmpty(line);
    this.rowSerial++;
  }

  text(column: number, text: string, mark?: TypeMark): void {
    const { length } = text;
    const buffer = this.reserve(1 + (length < 4096 ? length * 3 : Buffer.byteLength(text)));
    let at = this.used;
    if (mark !== undefined && length > 0) buffer[at++] = mark;
    let copied = 0;
    if (length <= SHORT) {
      for (let code; copied < length && (code = text.charCodeAt(copied)) < 0x80; copied++) buffer[at + copied] = code;
    }
    this.place(column, at + (copied === length ? length : buffer.write(text, at)));
  }

  /** The range must be valid UTF-8. */
  bytes(column: number, source: Uint8Array, start: number, end: number, mark?: TypeMark): void {
    const buffer = this.reserve(1 + end - start);
    let at = this.used;
    if (mark !== undefined && end > start) buffer[at++] = mark;
    if (end - start > LONG) buffer.set(source.subarray(start, end), at);
    else copyWords(source === this.source ? this.sourceView : this.turnTo(source), start, end, this.view, at);
    this.place(column, at + end - start);
  }

  /** Copies a finished value, with its mark if it has one. For a reader whose every column has its own source. */
  copy(column: number, source: DataView, start: number, end: number): void {
    this.reserve(end - start);
    copyWords(source, start, end, this.view, this.used);
    this.place(column, this.used + end - start);
  }

  /** Makes this row's cell a list even if it gets one value only. An empty text is then an empty item. */
  startList(column: number): void {
    if (this.lists.has(column)) return;
    const { spans } = this.rows;
    const place = this.rowPlace + column * 2;
    this.lists.start(column);
    if (this.givenIn[column] === this.rowSerial) this.lists.add(column, spans[place], spans[place + 1]);
    this.givenIn[column] = this.rowSerial;
  }

  /** Says that this row could not be read. `detail` holds none of its text; `raw` is for `malformed`. */
  unreadable(event: string, detail: string, raw?: string): void {
    this.rows.markUnreadable(event, detail, raw);
    this.rawLength += raw?.length ?? 0;
  }

  /** Says that the reader's own selection leaves this row out. */
  filtered(): void {
    this.rows.markFiltered();
  }

  /** Ends the last row and gives the rows so far, which may be none. The columns stay for the next batch. */
  take(): Batch {
    if (this.lists.count > 0) this.joinLists();
    if (this.sharedNames.length !== this.names.length) this.sharedNames = [...this.names];
    const batch = this.rows.withWidth(this.names.length).toBatch(this.sharedNames, this.reserve(0));
    this.rows = new Rows(this.names.length, this.full ? batch.count * 1.1 : 0);
    this.buffer = undefined;
    this.used = this.rawLength = 0;
    return this.part === undefined ? batch : { ...batch, part: this.part };
  }

  /** Takes the bytes from `used` to `end` as the column's next value. */
  private place(column: number, end: number): void {
    if (this.givenIn[column] === this.rowSerial) {
      this.startList(column);
      this.lists.add(column, this.used, end);
    } else {
      this.givenIn[column] = this.rowSerial;
      this.setSpan(column, this.used, end);
    }
    this.used = end;
  }

  /** A reader may go back and forth between sources, and a view takes longer to make than a value to copy. */
  private turnTo(source: Uint8Array): DataView {
    let view = this.sourceViews.get(source);
    if (view === undefined) this.sourceViews.set(source, (view = viewOf(source)));
    this.source = source;
    return (this.sourceView = view);
  }

  private setSpan(column: number, start: number, end: number): void {
    const { spans } = this.rows;
    spans[this.rowPlace + column * 2] = start;
    spans[this.rowPlace + column * 2 + 1] = end;
  }

  /** Items may arrive between other cells, so each list is copied together once its row is complete. */
  private joinLists(): void {
    const { columns, count, links } = this.lists;
    for (let list = 0; list < count; list++) {
      const column = columns[list];
      const start = this.used;
      for (let item = this.lists.first(column); item > 0; item = links[item + 2]) {
        const length = links[item + 1] - links[item];
        this.reserve(1 + length)[this.used] = ITEM_MARK;
        copyWords(this.view, links[item], links[item + 1], this.view, this.used + 1);
        this.used += 1 + length;
      }
      this.setSpan(column, start, this.used);
    }
    this.lists.clear();
  }

  private reserve(size: number): Buffer {
    const needed = this.used + size + SLACK;
    const old = this.buffer;
    if (old !== undefined && needed <= old.length) return old;
    // Once there has been a batch, the next is likely to be full too.
    this.buffer = Buffer.from(allocate(this.rowSerial > this.count ? Math.max(needed, this.batchBytes) : needed));
    this.view = viewOf(this.buffer);
    if (old !== undefined) {
      old.copy(this.buffer, 0, 0, this.used);
      release(old);
    }
    return this.buffer;
  }
}
