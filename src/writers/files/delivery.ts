import fs from "node:fs";
import os from "node:os";
import { TemporaryFile } from "../../readers/temporary-file.js";
import type { Destination } from "./destination.js";
import type { Outlet } from "./outlets.js";
import type { Scratch } from "./scratch.js";

const BLOCK_BYTES = 1024 * 1024;

/** Standard output, a device or a pipe: written as the bytes come, or held back in a private file until `release`. */
export class Delivery implements Destination {
  private bytes = 0;
  private held: TemporaryFile | undefined;
  /** For a writer that needs a path. */
  private named: string | undefined;
  private closed = false;

  constructor(
    private readonly outlet: Outlet,
    readonly holds: boolean,
    private readonly scratch: Scratch,
  ) {}

  async write(bytes: Uint8Array): Promise<void> {
    this.bytes += bytes.length;
    if (this.holds) (this.held ??= new TemporaryFile()).append(bytes);
    else await this.outlet.write(bytes);
  }

  path(): string {
    if (this.named === undefined) {
      this.scratch.sweep(os.tmpdir());
      this.named = this.scratch.reserve(os.tmpdir());
      fs.writeFileSync(this.named, "", { flag: "wx", mode: 0o600 });
    }
    return this.named;
  }

  flush(): Promise<{ bytes: number }> {
    return Promise.resolve({ bytes: this.named === undefined ? this.bytes : fs.statSync(this.named).size });
  }

  async release(): Promise<void> {
    if (this.named !== undefined) {
      for await (const block of fs.createReadStream(this.named)) await this.outlet.write(block as Buffer);
    }
    if (!this.held) return;
    const block = Buffer.allocUnsafe(BLOCK_BYTES);
    for (let position = 0; position < this.held.size && !this.closed; position += BLOCK_BYTES) {
      await this.outlet.write(block.subarray(0, this.held.read(block, position)));
    }
  }

  close(): void {
    this.closed = true;
    this.held?.close();
    this.outlet.close();
  }
}
