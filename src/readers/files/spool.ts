import { type Batch, SLACK } from "../../engine/batches/batch.js";
import { allocate, release } from "../../engine/batches/memory.js";
import { TemporaryFile } from "../temporary-file.js";
import { usedBytes } from "./cleansing.js";

/** How much is kept in memory before the rest goes to a temporary file. */
const MEMORY_BYTES = 32 * 1024 * 1024;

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
    const bytes = this.#store(batch.bytes, usedBytes(batch));
    const spans = this.#store(batch.spans, count * columns.length * 2 * Int32Array.BYTES_PER_ELEMENT);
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
      bytes: this.#load(bytes, allocate(bytes.length + SLACK)),
      spans: new Int32Array(this.#load(spans, allocate(spans.length)).buffer),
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

  #load(kept: Kept, memory: ArrayBufferLike): Buffer {
    const target = Buffer.from(memory);
    if (kept instanceof Uint8Array) target.set(kept);
    else this.#file?.read(target.subarray(0, kept.length), kept.position);
    return target;
  }
}
