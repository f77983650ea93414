import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { OutputError, reasonOf } from "../values/errors.js";

/** A file that only this process can reach. It loses its name before it gets a byte, so a crash leaves no data. */
export class TemporaryFile {
  readonly fd: number;
  size = 0;
  #closed = false;

  constructor() {
    try {
      const folder = mkdtempSync(join(tmpdir(), "rediscover-"));
      try {
        this.fd = openSync(join(folder, "data"), "wx+", 0o600);
      } finally {
        rmSync(folder, { recursive: true });
      }
    } catch (error) {
      throw unwritable(error);
    }
  }

  /** Adds to the end, and gives the position at which the bytes start. */
  append(bytes: Uint8Array): number {
    const start = this.size;
    try {
      for (let done = 0; done < bytes.length;) {
        done += writeSync(this.fd, bytes, done, bytes.length - done, start + done);
      }
    } catch (error) {
      throw unwritable(error);
    }
    this.size += bytes.length;
    return start;
  }

  /** Fills `target` from `position`, as far as the file goes, and gives the number of bytes. */
  read(target: Uint8Array, position: number): number {
    return readSync(this.fd, target, 0, target.length, position);
  }

  close(): void {
    if (!this.#closed) closeSync(this.fd);
    this.#closed = true;
  }
}

function unwritable(error: unknown): OutputError {
  const reason = reasonOf(error);
  return new OutputError(`Cannot write a temporary file in ${tmpdir()} (${reason}). Set TMPDIR to another folder.`);
}
