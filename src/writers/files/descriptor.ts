import fs from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { codeOf } from "./failures.js";

const write = promisify(fs.write);
const syncData = promisify(fs.fdatasync);
const syncAll = promisify(fs.fsync);

/** What file systems without a way to flush answer. */
const CANNOT_SYNC = new Set(["EINVAL", "ENOTSUP", "ENOSYS"]);
/** A pipe whose reader keeps up has room again sooner than a timer can fire. */
const IMMEDIATE_RETRIES = 8;

/** An open file that is never closed under an operation, which could else reach the next file to get its number. */
export class Descriptor {
  private operations = 0;
  private closing = false;

  /** `release` is what closing does: nothing, for a descriptor that the process inherited. */
  constructor(
    readonly fd: number,
    private readonly release = (): void => fs.close(fd, () => undefined),
  ) {}

  async write(bytes: Uint8Array): Promise<void> {
    for (let done = 0, refusals = 0; done < bytes.length;) {
      try {
        done += (await this.use((fd) => write(fd, bytes, done, bytes.length - done))).bytesWritten;
        refusals = 0;
      } catch (error) {
        if (codeOf(error) !== "EAGAIN") throw error;
        if (++refusals > IMMEDIATE_RETRIES) await pause(Math.min(refusals - IMMEDIATE_RETRIES, 50));
      }
    }
  }

  async sync(what: "data" | "all"): Promise<void> {
    try {
      await this.use(what === "data" ? syncData : syncAll);
    } catch (error) {
      if (!CANNOT_SYNC.has(codeOf(error) ?? "")) throw error;
    }
  }

  private async use<Result>(operation: (fd: number) => Promise<Result>): Promise<Result> {
    if (this.closing) throw new Error("the run has ended");
    this.operations++;
    try {
      return await operation(this.fd);
    } finally {
      if (--this.operations === 0 && this.closing) this.release();
    }
  }

  close(): void {
    if (this.closing) return;
    this.closing = true;
    if (this.operations === 0) this.release();
  }
}
