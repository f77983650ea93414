import { release } from "../engine/batches/memory.js";
import { ByteSink, copyBytes, type Rows, type Spans } from "../engine/batches/spans.js";
import type { Counts } from "./counts.js";

const PAGE_BYTES = 120 * 1024;
const LENGTH_BYTES = 4;

/** Values that are set aside for some exact counts, at a fraction of the cost of counting them. */
export class Backlog {
  private readonly full: ByteSink[] = [];
  private fullBytes = 0;
  private page = new ByteSink(PAGE_BYTES);

  constructor(private readonly counts: Counts) {}

  get byteLength(): number {
    return this.fullBytes + this.page.length;
  }

  addRows({ view, spans, first, stride }: Spans, rows: Rows): void {
    if (this.page.length > PAGE_BYTES - 16 * 1024) this.turnPage();
    const { page } = this;
    for (let index = 0; index < rows.length; index++) {
      const start = spans[first + rows[index] * stride];
      const end = spans[first + rows[index] * stride + 1];
      if (start === end) continue;
      page.reserve(LENGTH_BYTES + end - start);
      page.view.setInt32(page.length, end - start, true);
      page.length = copyBytes(view, start, end, page.view, page.length + LENGTH_BYTES);
    }
  }

  /** The counts, with all the values. This ends the backlog. */
  counted(): Counts {
    for (const { view, length } of [...this.full, this.page]) {
      for (let at = 0; at < length;) {
        const start = at + LENGTH_BYTES;
        at = start + view.getInt32(at, true);
        this.counts.add(view, start, at, 1);
      }
    }
    this.discard();
    return this.counts;
  }

  discard(): void {
    for (const { bytes } of [...this.full, this.page]) release(bytes);
  }

  private turnPage(): void {
    this.full.push(this.page);
    this.fullBytes += this.page.length;
    this.page = new ByteSink(PAGE_BYTES);
  }
}
