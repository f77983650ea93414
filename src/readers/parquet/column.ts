import { NUMBER_MARK } from "../../engine/batches/batch.js";
import type { BatchBuilder } from "../../engine/batches/builder.js";
import { cellValue } from "../../engine/batches/cells.js";
import { checkRecordSize } from "../binary-file.js";
import type { Leaf } from "./leaves.js";
import type { Page } from "./pages.js";
import { NO_CELLS } from "./values.js";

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
  private value = 0;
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
    while (this.entry === this.page.entries) {
      const next = this.pages.next();
      if (next.done) return false;
      this.page = next.value;
      this.entry = this.value = 0;
    }
    return true;
  }

  /** Whether the next row's cell is null, an empty text or an empty list. */
  isEmpty(): boolean {
    this.startRow();
    if (this.itemLevels.length > 0) return this.definition() < this.itemLevels[0];
    if (this.definition() < this.valueLevel) return true;
    const { spans } = this.page.cells;
    return spans[this.slot()] === spans[this.slot() + 1];
  }

  skipRow(): void {
    this.startRow();
    do {
      if (this.definition() === this.valueLevel) this.value++;
      this.entry++;
    } while (this.repeatsAt() > 0);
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
    if (this.entry === this.page.entries && !this.hasEntry()) throw new RangeError("a column ends before its rows do");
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
    const { codes } = this.page;
    return (codes === undefined ? this.value : codes[this.value]) * 2;
  }

  /** Moves past the current entry, and gives the place of its value in the page's spans, or -1 for a null. */
  private takeEntry(): number {
    let slot = -1;
    if (this.definition() === this.valueLevel) {
      const { spans } = this.page.cells;
      slot = this.slot();
      this.size += spans[slot + 1] - spans[slot];
      this.value++;
    }
    this.entry++;
    checkRecordSize(++this.size);
    return slot;
  }

  private writeValue(builder: BatchBuilder, column: number): void {
    const { bytes, spans } = this.page.cells;
    const slot = this.takeEntry();
    if (slot >= 0) builder.copy(column, bytes, spans[slot], spans[slot + 1]);
  }

  /** One item of the list at `depth`. An attribute is a flat list, so the lists within it are kept as JSON text. */
  private itemAsJson(depth: number): string {
    if (depth === this.itemLevels.length) {
      const { bytes, spans } = this.page.cells;
      const slot = this.takeEntry();
      if (slot < 0) return "null";
      const cell = Buffer.from(bytes.buffer, bytes.byteOffset + spans[slot], spans[slot + 1] - spans[slot]);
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
