import fs from "node:fs";
import path from "node:path";
import type { OutputStatistics } from "../../statistics/document.js";
import { Descriptor } from "./descriptor.js";
import type { Destination } from "./destination.js";
import { ifPossible } from "./failures.js";
import type { Scratch } from "./scratch.js";

/** Flushing starts in the background after this many bytes, so that little is left for the end. */
const FLUSH_BYTES = 16 * 1024 * 1024;

/** A regular file, written beside its place and then renamed. */
export class Replacement implements Destination {
  private readonly temporary: string;
  private readonly file: Descriptor;
  private unflushed = 0;
  private flushing: Promise<void> | undefined;

  constructor(
    readonly name: string,
    readonly place: string,
    private readonly earlier: fs.BigIntStats | undefined,
    private readonly scratch: Scratch,
  ) {
    this.temporary = scratch.reserve(path.dirname(place));
    // Private until it has the earlier file's group, to which that file's permissions refer.
    this.file = new Descriptor(fs.openSync(this.temporary, "wx", earlier ? 0o600 : 0o666));
  }

  async write(bytes: Uint8Array): Promise<void> {
    await this.file.write(bytes);
    this.unflushed += bytes.length;
    if (this.unflushed < FLUSH_BYTES || this.flushing) return;
    this.unflushed = 0;
    // The system reports a failed write only once, so a failure stays in `flushing` for `flush` to find.
    this.flushing = this.file.sync("data");
    this.flushing.then(
      () => (this.flushing = undefined),
      () => undefined,
    );
  }

  path(): string {
    return this.temporary;
  }

  async flush(): Promise<Pick<OutputStatistics, "bytes" | "modified">> {
    if (this.earlier) this.inheritAccess(this.earlier);
    await Promise.all([this.flushing, this.file.sync("all")]);
    const { size, mtime } = fs.statSync(this.temporary);
    this.close();
    return { bytes: size, modified: mtime.toISOString() };
  }

  /** Puts the file in its place. Gives a way to put the earlier one back, where the file system has hard links. */
  install(): () => void {
    const { place } = this;
    const kept = this.scratch.reserve(path.dirname(place));
    const replaces = fs.existsSync(place);
    if (replaces) ifPossible(() => fs.linkSync(place, kept));
    fs.renameSync(this.temporary, place);
    return () => ifPossible(() => (replaces ? fs.renameSync(kept, place) : fs.unlinkSync(place)));
  }

  close(): void {
    this.file.close();
  }

  private inheritAccess(earlier: fs.BigIntStats): void {
    const { fd } = this.file;
    const [uid, gid, mode] = [earlier.uid, earlier.gid, earlier.mode & 0o777n].map(Number);
    ifPossible(() => fs.fchownSync(fd, -1, gid));
    // Another group gets no more than everyone had.
    const allowed = fs.fstatSync(fd).gid === gid ? 0o777 : 0o707 | ((mode & 0o7) << 3);
    ifPossible(() => fs.fchmodSync(fd, mode & allowed));
    ifPossible(() => fs.fchownSync(fd, uid, -1));
  }
}
