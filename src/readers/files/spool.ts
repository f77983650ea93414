import { type Batch, cellRange, SLACK } from "../../engine/batches/batch.js";
import { allocate, release } from "../../engine/batches/memory.js";
import { TemporaryFile } from "../temporary-file.js";

/** How much is kept in memory before the rest goes to a temporary file. */
const MEMORY_BYTES = 32 * 1024 * 1024;
const EDGE_BYTES = Int32Array.BYTES_PER_ELEMENT;

/** Bytes in memory, or where they are in the file. */
type Kept = Uint8Array | { readonly position: number; readonly length: number };

/** Keeps batches that were read ahead of their turn. */
export class Spool {
  #memoryBytes = 0;
  #file: TemporaryFile | undefined;

  /** Whether about this many more bytes would still stay in memory. */
  hasRoomFor(bytes: number): boolean {
    return this.#memoryBytes + bytes <= MEMORY_BYTES;
  }

  /** Takes the batch over, and gives a function that makes it again. */
  keep(batch: Batch): () => Batch {
    const { columns, part, count } = batch;
    const [start, end] = cellRange(batch.spans, count * columns.length);
    const bytes = this.#store(batch.bytes.subarray(start), end - start);
    const edges = count * columns.length * 2;
    const folded = foldEmpties(batch.spans, edges);
    const spans = this.#store(batch.spans, folded * EDGE_BYTES);
    const lines = this.#store(batch.lines, count * Float64Array.BYTES_PER_ELEMENT);
    const json = Buffer.from(JSON.stringify({ unreadable: batch.unreadable, filtered: batch.filtered }));
    const faults = this.#store(json, json.length);
    release(batch.bytes);
    release(batch.spans);
    return () => ({
      ...(JSON.parse(this.#load(faults, new ArrayBuffer(faults.length)).toString()) as Batch),
      columns,
      part,
      count,
      bytes: this.#load(bytes, allocate(end + SLACK), start),
      spans: unfoldEmpties(new Int32Array(this.#load(spans, allocate(edges * EDGE_BYTES)).buffer), folded, edges),
      lines: new Float64Array(this.#load(lines, new ArrayBuffer(lines.length)).buffer),
    });
  }

  close(): void {
    this.#file?.close();
  }

  #store({ buffer, byteOffset }: ArrayBufferView, length: number): Kept {
    const bytes = new Uint8Array(buffer, byteOffset, length);
    if (!this.hasRoomFor(length)) return { position: (this.#file ??= new TemporaryFile()).append(bytes), length };
    this.#memoryBytes += length;
    return bytes.slice();
  }

  #load(kept: Kept, memory: ArrayBufferLike, start = 0): Buffer {
    const target = Buffer.from(memory);
    if (kept instanceof Uint8Array) target.set(kept, start);
    else this.#file?.read(target.subarray(start, start + kept.length), kept.position);
    return target;
  }
}

/** A directory's entries fill few of its columns. Turns each run of empty cells into minus its length, in place. */
function foldEmpties(spans: Int32Array, edges: number): number {
  let folded = 0;
  for (let at = 0; at < edges;) {
    const start = at;
    while (at < edges && spans[at] === spans[at + 1]) at += 2;
    if (at > start) spans[folded++] = start - at;
    else {
      spans[folded++] = spans[at++];
      spans[folded++] = spans[at++];
    }
  }
  return folded;
}

function unfoldEmpties(spans: Int32Array, folded: number, edges: number): Int32Array {
  for (let at = edges; folded > 0;) {
    const entry = spans[--folded];
    if (entry >= 0) spans[--at] = entry;
    else for (const start = at + entry; at > start;) spans[--at] = 0;
  }
  return spans;
}
