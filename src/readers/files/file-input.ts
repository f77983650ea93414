import { closeSync, fstatSync, openSync, read, readSync, type Stats } from "node:fs";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import { InputError } from "../../values/errors.js";
import { cannotRead, type OpenInput, StreamInput } from "../input.js";

/** Up to this size, a trip through the thread pool costs more than the read. */
const BLOCKING_BYTES = 512 * 1024;

const readAt = promisify(read);

/** A regular file, or a range of it, that must stay as it was when `chosen` was taken. */
export class FileInput implements OpenInput {
  readonly #fd: number;
  readonly #chosen: Stats;
  readonly #start: number;
  readonly #end: number;
  #position: number;
  #reading = false;
  #closed = false;

  /** `file` is a path to open, or a descriptor that stays its owner's. */
  constructor(
    readonly name: string,
    private readonly file: string | number,
    chosen: Stats,
    { start, length } = { start: 0, length: chosen.size },
  ) {
    try {
      this.#fd = typeof file === "number" ? file : openSync(file, "r");
    } catch (error) {
      throw cannotRead(name, error);
    }
    this.#chosen = chosen;
    this.#position = this.#start = start;
    this.#end = start + length;
  }

  async read(target: Uint8Array): Promise<number> {
    const wanted = Math.min(target.length, this.#end - this.#position);
    for (let filled = 0; filled < wanted;) {
      const count = await this.#readSome(target.subarray(filled, wanted));
      if (count === 0) throw changed(this.name, "shrank");
      filled += count;
      this.#position += count;
    }
    return wanted;
  }

  seekable(): Promise<{ fd: number; size: number }> {
    return Promise.resolve({ fd: this.#fd, size: this.#chosen.size });
  }

  taken(): number {
    return this.#position - this.#start;
  }

  verify(): void {
    if (!this.#closed) checkUnchanged(this.name, this.#fd, this.#chosen);
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    if (!this.#reading) this.#releaseDescriptor();
  }

  async #readSome(target: Uint8Array): Promise<number> {
    if (this.#closed) throw new InputError(`${this.name} was closed before its end.`);
    this.#reading = true;
    try {
      if (this.#chosen.size <= BLOCKING_BYTES) return readSync(this.#fd, target, 0, target.length, this.#position);
      return (await readAt(this.#fd, target, 0, target.length, this.#position)).bytesRead;
    } catch (error) {
      throw cannotRead(this.name, error);
    } finally {
      this.#reading = false;
      if (this.#closed) this.#releaseDescriptor();
    }
  }

  #releaseDescriptor(): void {
    if (typeof this.file === "string") closeSync(this.#fd);
  }
}

/** A regular file that the shell has opened as standard input, read from wherever its position is. */
export class RedirectedInput extends StreamInput {
  #closed = false;

  constructor(
    name: string,
    stream: Readable,
    private readonly chosen: Stats,
  ) {
    super(name, stream);
  }

  override verify(): void {
    if (!this.#closed) checkUnchanged(this.name, 0, this.chosen);
  }

  override close(): void {
    this.#closed = true;
    super.close();
  }
}

function checkUnchanged(name: string, fd: number, chosen: Stats): void {
  const { size, mtimeMs } = fstatSync(fd);
  if (size !== chosen.size) throw changed(name, size > chosen.size ? "grew" : "shrank");
  if (mtimeMs !== chosen.mtimeMs) throw changed(name, "was rewritten");
}

function changed(name: string, how: string): InputError {
  return new InputError(`${name} ${how} while it was being read. Run again once nothing is writing to it.`);
}
