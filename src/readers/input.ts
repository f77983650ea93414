import { finished, Readable } from "node:stream";
import { InputError, reasonOf, RediscoverError } from "../values/errors.js";
import type { Input } from "./definition.js";
import { TemporaryFile } from "./temporary-file.js";

/** How far a stream may run ahead of its reader, so that the two work at the same time. */
const READ_AHEAD_BYTES = 4 * 1024 * 1024;

/** An Input, as the one who opened it sees it. */
export interface OpenInput extends Input {
  /** How many bytes have been read, counted before unpacking. */
  taken(): number;
  /** Throws an InputError if the file is no longer as it was chosen. */
  verify(): void;
  /** Frees everything at once. A read that is waiting, and any later one, fails. */
  close(): void;
}

export function cannotRead(name: string, error: unknown): RediscoverError {
  if (error instanceof RediscoverError) return error;
  return new InputError(`Cannot read ${name}: ${reasonOf(error)}.`, { cause: error });
}

export class StreamInput implements OpenInput {
  readonly #stream: Readable;
  readonly #chunks: Uint8Array[] = [];
  #waitingBytes = 0;
  #taken = 0;
  #ended = false;
  #failure: Error | undefined;
  #wake: (() => void) | undefined;
  #copy: TemporaryFile | undefined;

  constructor(
    readonly name: string,
    stream: Readable,
    explain: (error: Error) => Error = (error) => cannotRead(name, error),
  ) {
    this.#stream = stream;
    finished(stream, { writable: false }, (error) => {
      if (error) this.#failure ??= explain(error);
      this.#ended = true;
      this.#wake?.();
    });
    stream.on("data", (data: Uint8Array | string) => {
      const chunk = typeof data === "string" ? Buffer.from(data, stream.readableEncoding ?? "utf8") : data;
      this.#chunks.push(chunk);
      this.#waitingBytes += chunk.length;
      if (this.#waitingBytes >= READ_AHEAD_BYTES) stream.pause();
      this.#wake?.();
    });
    stream.resume();
  }

  async read(target: Uint8Array): Promise<number> {
    let filled = 0;
    while (filled < target.length && (await this.#arrives(1))) filled += this.#moveTo(target.subarray(filled));
    return filled;
  }

  /** Whether the bytes to come start with these, without taking any. */
  async startsWith(prefix: readonly number[]): Promise<boolean> {
    await this.#arrives(prefix.length);
    return Buffer.concat(this.#chunks, prefix.length).equals(Buffer.from(prefix));
  }

  async seekable(): Promise<{ fd: number; size: number }> {
    const copy = (this.#copy = new TemporaryFile());
    for await (const chunk of chunksOf(this)) copy.append(chunk);
    return copy;
  }

  taken(): number {
    return this.#taken;
  }

  verify(): void {}

  close(): void {
    this.#failure ??= new InputError(`${this.name} was closed before its end.`);
    this.#stream.destroy();
    this.#chunks.length = 0;
    this.#copy?.close();
    this.#wake?.();
  }

  /** Waits until `count` bytes are at hand. False means that the stream has ended with fewer. */
  async #arrives(count: number): Promise<boolean> {
    while (this.#waitingBytes < count && !this.#ended && !this.#failure) {
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
    if (this.#failure) throw this.#failure;
    return this.#waitingBytes >= count;
  }

  #moveTo(target: Uint8Array): number {
    let moved = 0;
    let whole = 0;
    for (const chunk of this.#chunks) {
      const length = Math.min(chunk.length, target.length - moved);
      target.set(chunk.subarray(0, length), moved);
      moved += length;
      if (length < chunk.length) {
        this.#chunks[whole] = chunk.subarray(length);
        break;
      }
      whole++;
    }
    this.#chunks.splice(0, whole);
    this.#taken += moved;
    this.#waitingBytes -= moved;
    if (this.#waitingBytes < READ_AHEAD_BYTES) this.#stream.resume();
    return moved;
  }
}

export function inputOf(name: string, content: Uint8Array | Readable): OpenInput {
  return new StreamInput(name, content instanceof Uint8Array ? Readable.from([content]) : content);
}

/** The rest of an input, in pieces that the caller may keep. */
export async function* chunksOf(input: Input, size = 256 * 1024): AsyncGenerator<Buffer> {
  for (let count = size; count === size;) {
    const chunk = Buffer.allocUnsafe(size);
    count = await input.read(chunk);
    if (count > 0) yield chunk.subarray(0, count);
  }
}
