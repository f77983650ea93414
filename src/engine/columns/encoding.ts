import type { Value } from "../../values/value.js";
import { grown } from "../batches/dictionary.js";
import { ByteSink, type Rows } from "../batches/spans.js";
import type { Coded } from "./column.js";

/** In place of a start: the value has to be asked for again each time. */
export const UNWRITTEN = -1;

/**
 * The values of a table as bytes, by code. A text stands as it is, from its start to its end. Any other value stands as
 * it is to be written, and its start is given as `-2 - start`.
 */
export class Encoding {
  readonly sink = new ByteSink();
  /** An end of 0 means that the code has not been met. */
  spans = new Int32Array(0);
  private filled = 0;

  constructor() {
    this.clear();
  }

  clear(): void {
    this.sink.length = 1;
    this.spans.fill(0);
    this.filled = 0;
  }

  /** `spell` writes what is not a text, or gives nothing to leave it UNWRITTEN. */
  extend({ codes, table, space }: Coded, rows: Rows, spell: (value: Value) => string | undefined): void {
    const values = table.values as Value[];
    if (this.filled === values.length) return;
    const { sink } = this;
    const spans = (this.spans = grown(this.spans, values.length * 2));
    const before = sink.length;
    for (let index = 0; index < rows.length; index++) {
      const code = codes[rows[index]];
      if (spans[code * 2 + 1] !== 0) continue;
      const value = values[code];
      const start = sink.length;
      const text = typeof value === "string" ? value : value === null ? "" : spell(value);
      if (text !== undefined) sink.write(text);
      spans[code * 2] = text === undefined ? UNWRITTEN : text === value || value === null ? start : -2 - start;
      spans[code * 2 + 1] = sink.length;
      this.filled++;
    }
    space.weight += sink.length - before;
  }
}
