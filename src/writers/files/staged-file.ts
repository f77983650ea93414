import { createRequire } from "node:module";
import { finished, pipeline, Writable } from "node:stream";
import type * as Zlib from "node:zlib";
import type { OutputStatistics } from "../../statistics/document.js";
import type { WriteTarget } from "../definition.js";
import type { Destination } from "./destination.js";
import { writeFailure } from "./failures.js";

export const GZIP_EXTENSION = /\.gz$/i;

/** An output that is being written. What is written to one whose name ends in `.gz` is compressed. */
export class StagedFile implements WriteTarget {
  readonly name: string;
  records?: number;
  merged?: OutputStatistics["merged"];
  private opened: { readonly stream: Writable; readonly done: Promise<void> } | undefined;

  constructor(
    readonly givenPath: string,
    readonly kind: OutputStatistics["kind"] | "stats",
    readonly destination: Destination,
  ) {
    this.name = outputName(givenPath);
  }

  stream(): Writable {
    return this.open().stream;
  }

  path(): string {
    try {
      return this.destination.path();
    } catch (error) {
      throw writeFailure(this.name, error);
    }
  }

  /** Resolves once the bytes are no longer needed. Calls may overlap and keep their order. */
  async write(chunk: string | Uint8Array): Promise<void> {
    const { stream, done } = this.open();
    // The stream's own failure says more than what it tells each write that was waiting.
    await Promise.race([done, new Promise<void>((resolve) => stream.write(chunk, (error) => error ?? resolve()))]);
  }

  /** Writes the whole content, or its last part. */
  async writeAll(chunk: string | Uint8Array): Promise<void> {
    const { stream, done } = this.open();
    stream.end(chunk);
    await done;
  }

  /** Waits until everything is on disk. */
  async flush(): Promise<Omit<OutputStatistics, "kind">> {
    try {
      if (this.opened?.stream.writableEnded === false) this.opened.stream.end();
      await this.opened?.done;
      const { givenPath: path, records, merged } = this;
      return {
        path,
        ...(records !== undefined && { records }),
        ...(merged && { merged }),
        ...(await this.destination.flush()),
      };
    } catch (error) {
      throw writeFailure(this.name, error);
    }
  }

  close(): void {
    this.opened?.stream.destroy();
    this.destination.close();
  }

  private open(): { readonly stream: Writable; readonly done: Promise<void> } {
    if (this.opened) return this.opened;
    const sink = new Writable({
      highWaterMark: 1024 * 1024,
      write: (bytes: Buffer, _encoding, next) => {
        this.destination.write(bytes).then(
          () => next(),
          (error) => next(writeFailure(this.name, error)),
        );
      },
    });
    const gzip = GZIP_EXTENSION.test(this.givenPath) ? createGzip() : undefined;
    const done = new Promise<void>((resolve, reject) => {
      const settle = (error?: Error | null): void => (error ? reject(writeFailure(this.name, error)) : resolve());
      if (gzip) pipeline(gzip, sink, settle);
      else finished(sink, settle);
    });
    // A failure is reported by the next write or by flush, and by neither if the file is discarded.
    done.catch(() => undefined);
    return (this.opened = { stream: gzip ?? sink, done });
  }
}

export function outputName(path: string): string {
  return path === "-" ? "standard output" : path;
}

function createGzip(): Zlib.Gzip {
  return (createRequire(import.meta.url)("node:zlib") as typeof Zlib).createGzip({ chunkSize: 256 * 1024 });
}
