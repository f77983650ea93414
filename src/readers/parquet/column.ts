import { NUMBER_MARK } from "../../engine/batches/batch.js";
import type { BatchBuilder } from "../../engine/batches/builder.js";
import { cellValue } from "../../engine/batches/cells.js";
import { keepLoaded } from "../../engine/batches/preloading.js";
import { checkRecordSize } from "../binary-file.js";
import type { Leaf } from "./leaves.js";
import type { Page } from "./pages.js";
import { NO_CELLS } from "./values.js";

/** Entries are looked up this many at a time, in a short loop, so that their waits for memory overlap. */
const WINDOW = 128;
const NULL = -1;

/** Steps through one column of one row group, a row at a time. */
export class ColumnCursor {
  private page: Page = {
    entries: 0,
    repetitions: undefined,
    definitions: undefined,
    cells: NO_CELLS,
    codes: undefined,
  };
  private entry = 0;
  /** The start and end in `bytes` of each entry from `windowStart` to `windowEnd`. Both are NULL where it has no value. */
  private readonly window = new Int32Array(WINDOW * 2);
  private windowStart = 0;
  private windowEnd = 0;
  private bytes = NO_CELLS.bytes;
  /** The page's values before `windowEnd`. */
  private valuesTaken = 0;
  private readonly valueLevel: number;
  private readonly itemLevels: readonly number[];
  /** Of the current row's cell. */
  private size = 0;

  constructor(
    private readonly pages: Iterator<Page, void>,
    leaf: Leaf,
  ) {
    this.valueLevel = leaf.valueLevel;
    this.itemLevels = leaf.itemLevels;
  }

  /** Whether there is an entry left, which is then the current one. */
  hasEntry(): boolean {
    if (this.entry < this.windowEnd) return true;
    while (this.entry === this.page.entries) {
      const next = this.pages.next();
      if (next.done) return false;
      this.page = next.value;
      this.bytes = this.page.cells.bytes;
      this.entry = this.valuesTaken = 0;
      this.windowEnd = 0;
    }
    this.moveWindow();
    return true;
  }

  /** Whether the next row's cell is null, an empty text or an empty list. */
  isEmpty(): boolean {
    this.startRow();
    if (this.itemLevels.length > 0) return this.definition() < this.itemLevels[0];
    return this.window[this.slot()] === this.window[this.slot() + 1];
  }

  skipRow(): void {
    this.startRow();
    do this.entry++;
    while (this.repeatsAt() > 0);
  }

  writeRow(builder: BatchBuilder, column: number): void {
    this.startRow();
    const depth = this.itemLevels.length;
    if (depth === 0) return this.writeValue(builder, column);
    if (this.definition() < this.itemLevels[0]) return this.skipRow();
    builder.startList(column);
    do {
      if (depth === 1) {
        if (this.definition() < this.valueLevel) builder.text(column, "");
        this.writeValue(builder, column);
      } else {
        const inner = this.itemAsJson(1);
        builder.text(column, inner === "null" ? "" : inner);
      }
    } while (this.repeatsAt() > 0);
  }

  private startRow(): void {
    if (this.entry === this.windowEnd && !this.hasEntry()) throw new RangeError("a column ends before its rows do");
    this.size = 0;
  }

  private definition(): number {
    const { definitions } = this.page;
    return definitions === undefined ? 0 : definitions[this.entry];
  }

  /** The depth of the list that the next entry adds to; 0 if it starts a row. */
  private repeatsAt(): number {
    return this.itemLevels.length > 0 && this.hasEntry() ? (this.page.repetitions?.[this.entry] ?? 0) : 0;
  }

  private slot(): number {
    return (this.entry - this.windowStart) * 2;
  }

  private moveWindow(): void {
    const { window, valueLevel, bytes } = this;
    const { entries, definitions, codes, cells } = this.page;
    const { spans } = cells;
    const end = Math.min(entries, this.entry + WINDOW);
    let value = this.valuesTaken;
    let slots = 0;
    for (let entry = this.entry; entry < end; entry++, slots += 2) {
      if (definitions !== undefined && definitions[entry] !== valueLevel) window[slots] = window[slots + 1] = NULL;
      else {
        const at = (codes === undefined ? value : codes[value]) * 2;
        window[slots] = spans[at];
        window[slots + 1] = spans[at + 1];
        value++;
      }
    }
    let bits = 0;
    for (let slot = 0; slot < slots; slot += 2)
      if (window[slot] < window[slot + 1]) bits |= bytes.getUint8(window[slot]);
    keepLoaded(bits);
    this.valuesTaken = value;
    this.windowStart = this.entry;
    this.windowEnd = end;
  }

  /** Moves past the current entry, and gives the place of its value in the window. */
  private takeEntry(): number {
    const slot = this.slot();
    this.size += this.window[slot + 1] - this.window[slot];
    this.entry++;
    checkRecordSize(++this.size);
    return slot;
  }

  private writeValue(builder: BatchBuilder, column: number): void {
    const { bytes, window } = this;
    const slot = this.takeEntry();
    if (window[slot] !== NULL) builder.copy(column, bytes, window[slot], window[slot + 1]);
  }

  /** One item of the list at `depth`. An attribute is a flat list, so the lists within it are kept as JSON text. */
  private itemAsJson(depth: number): string {
    if (depth === this.itemLevels.length) {
      const { bytes, window } = this;
      const slot = this.takeEntry();
      if (window[slot] === NULL) return "null";
      const cell = Buffer.from(bytes.buffer, bytes.byteOffset + window[slot], window[slot + 1] - window[slot]);
      const text = (cellValue(cell, 0, cell.length) ?? "") as string;
      return cell[0] === NUMBER_MARK ? text : JSON.stringify(text);
    }
    const missingLevels = this.itemLevels[depth] - this.definition();
    if (missingLevels > 0) {
      this.takeEntry();
      return missingLevels === 1 ? "[]" : "null";
    }
    const items: string[] = [];
    do items.push(this.itemAsJson(depth + 1));
    while (this.repeatsAt() === depth + 1);
    return `[${items.join(",")}]`;
  }
}
