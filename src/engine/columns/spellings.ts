// The values of a lasting table as they are written. Each code has a slot, and a short spelling lies in it,
// so that finding it misses the cache only once. The long ones follow the slots.

import type { Value } from "../../values/value.js";
import { release } from "../batches/memory.js";
import { FEWEST_TO_PRELOAD, keepLoaded } from "../batches/preloading.js";
import { ByteSink, copyBytes, type Rows } from "../batches/spans.js";
import type { Coded } from "./column.js";
import type { Speller } from "./speller.js";

const SLOT_SHIFT = 4;
/** A slot's last byte says what it holds: 0 for nothing, a spelling's length plus one, or one of the next two. */
const TAG = (1 << SLOT_SHIFT) - 1;
/** The slot holds a start and an end, counted from the end of the slots. */
const LONG = 32;
const LONG_AND_DEFUSED = 33;

export class Spellings {
  /** How many of the cells of the last `find` were kept from running in a spreadsheet. */
  defused = 0;
  private sink = new ByteSink();
  private slotsEnd = 0;

  constructor(private readonly speller: Speller) {}

  /** What the spans from the last `find` are of. */
  get view(): DataView {
    return this.sink.view;
  }

  /** Puts the span of each row's spelling in `cells`, from `first` on and `step` apart. Gives their total length. */
  find(column: Coded, rows: Rows, cells: Int32Array, first: number, step: number): number {
    const known = this.sink.length;
    this.makeRoom(column.table.values.length);
    this.defused = 0;
    if (column.table.values.length > FEWEST_TO_PRELOAD) this.preload(column.codes, rows);
    let length = this.findShort(column.codes, rows, cells, first, step);
    if (length < 0) length = this.findAny(column, rows, cells, first, step);
    column.space.weight += this.sink.length - known;
    return length;
  }

  private preload(codes: Int32Array, rows: Rows): void {
    const { bytes } = this.sink;
    const count = rows.length;
    let bits = 0;
    for (let index = 0; index < count; index++) bits |= bytes[codes[rows[index]] << SLOT_SHIFT];
    keepLoaded(bits);
  }

  /** Takes all for short, and gives -1 unless they are. */
  private findShort(codes: Int32Array, rows: Rows, cells: Int32Array, first: number, step: number): number {
    const { bytes } = this.sink;
    const count = rows.length;
    let total = 0;
    let bits = 0;
    for (let index = 0, cell = first; index < count; index++, cell = (cell + step) | 0) {
      const slot = codes[rows[index]] << SLOT_SHIFT;
      const length = bytes[slot | TAG] - 1;
      cells[cell] = slot;
      cells[cell | 1] = slot + length;
      total = (total + length) | 0;
      bits |= length;
    }
    return (bits & ~TAG) === 0 ? total : -1;
  }

  /** Mends what `findShort` has left in `cells`. */
  private findAny({ table }: Coded, rows: Rows, cells: Int32Array, first: number, step: number): number {
    const count = rows.length;
    let total = 0;
    for (let index = 0, cell = first; index < count; index++, cell += step) {
      const slot = cells[cell];
      if (((cells[cell + 1] - slot) & ~TAG) !== 0) {
        if (this.sink.bytes[slot | TAG] === 0) this.spell(table.values[slot >> SLOT_SHIFT] as Value, slot);
        const { bytes, view } = this.sink;
        const tag = bytes[slot | TAG];
        cells[cell] = tag < LONG ? slot : this.slotsEnd + view.getInt32(slot, true);
        cells[cell + 1] = tag < LONG ? slot + tag - 1 : this.slotsEnd + view.getInt32(slot + 4, true);
        this.defused += Number(tag === LONG_AND_DEFUSED);
      }
      total += cells[cell + 1] - cells[cell];
    }
    return total;
  }

  private spell(value: Value, slot: number): void {
    const { sink, slotsEnd } = this;
    const start = sink.length;
    const isDefused = this.speller.writeValue(value, sink);
    const { bytes, view, length: end } = sink;
    if (end - start <= TAG && !isDefused) {
      copyBytes(view, start, end, view, slot);
      bytes[slot | TAG] = end - start + 1;
      sink.length = start;
    } else {
      view.setInt32(slot, start - slotsEnd, true);
      view.setInt32(slot + 4, end - slotsEnd, true);
      bytes[slot | TAG] = isDefused ? LONG_AND_DEFUSED : LONG;
    }
  }

  private makeRoom(codes: number): void {
    const { sink: old, slotsEnd: oldEnd } = this;
    if (codes << SLOT_SHIFT <= oldEnd) return;
    this.slotsEnd = Math.max(codes << SLOT_SHIFT, oldEnd * 2);
    const length = old.length + this.slotsEnd - oldEnd;
    this.sink = new ByteSink(length);
    this.sink.length = length;
    old.bytes.copy(this.sink.bytes, 0, 0, oldEnd);
    this.sink.bytes.fill(0, oldEnd, this.slotsEnd);
    old.bytes.copy(this.sink.bytes, this.slotsEnd, oldEnd, old.length);
    release(old.bytes);
  }
}
