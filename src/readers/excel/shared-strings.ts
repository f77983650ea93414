import type { BatchBuilder } from "../../engine/batches/builder.js";
import { copyWords, viewOf } from "../../engine/batches/memory.js";
import { LIMITS } from "../../values/limits.js";
import { Refusal } from "../binary-file.js";

const BYTES_PER_ENTRY = Int32Array.BYTES_PER_ELEMENT;

/** The texts that cells refer to by number. They are kept as UTF-8, outside the heap and ready to be copied. */
export class SharedStrings {
  count = 0;
  private bytes = Buffer.allocUnsafe(4096);
  private view = viewOf(this.bytes);
  /** String `i` runs from `edges[i]` to `edges[i + 1]`. */
  private edges = new Int32Array(1024);

  add(text: string): void {
    const start = this.reserve(text.length * 3);
    this.end(start + this.bytes.write(text, start));
  }

  addBytes(source: DataView, from: number, to: number): void {
    const start = this.reserve(to - from);
    copyWords(source, from, to, this.view, start);
    this.end(start + to - from);
  }

  size(index: number): number {
    return this.edges[index + 1] - this.edges[index];
  }

  text(index: number): string {
    return this.bytes.toString("utf8", this.edges[index], this.edges[index + 1]);
  }

  write(index: number, builder: BatchBuilder, column: number): void {
    builder.copy(column, this.view, this.edges[index], this.edges[index + 1]);
  }

  /** Makes room for the next string, and gives its start. */
  private reserve(size: number): number {
    const start = this.edges[this.count];
    if (start + size > this.bytes.length) {
      const larger = Buffer.allocUnsafe(Math.max(start + size, this.bytes.length * 2));
      this.bytes.copy(larger, 0, 0, start);
      this.bytes = larger;
      this.view = viewOf(larger);
    }
    return start;
  }

  private end(edge: number): void {
    if (edge + this.count * BYTES_PER_ENTRY > LIMITS.sharedStringsBytes) {
      throw new Refusal(`has shared strings over the limit of ${LIMITS.sharedStringsBytes >> 20} MB. Save it as CSV`);
    }
    if (++this.count === this.edges.length) {
      const larger = new Int32Array(this.count * 2);
      larger.set(this.edges);
      this.edges = larger;
    }
    this.edges[this.count] = edge;
  }
}
