import { SLACK } from "../../engine/batches/batch.js";
import { allocate, release } from "../../engine/batches/memory.js";
import { LIMITS } from "../../values/limits.js";
import type { Read } from "./decoding.js";

interface Stretch {
  /** From `allocate`, with SLACK bytes to spare after `end`. */
  readonly bytes: Buffer;
  readonly start: number;
  readonly end: number;
}

export interface Filled extends Stretch {
  readonly last: boolean;
}

/** Fills one buffer while the one before is in use. Each has room in front for what is left of the one before. */
export class ReadAhead {
  private pending: Promise<Stretch> | undefined;
  /** What was given back, with the earliest bytes last. */
  private readonly backlog: Uint8Array[] = [];
  private inputEnded = false;

  constructor(
    private readonly read: Read,
    /** The bytes of one buffer. A change does not reach the read that is under way. */
    public size: number,
  ) {}

  /** `kept`, followed by the next bytes. These are at least as many again, so that a long record costs linear time. */
  async next(kept: Uint8Array): Promise<Filled> {
    let { bytes, start, end } = await (this.pending ?? this.fill());
    this.pending = undefined;
    if (kept.length > start) {
      const fresh = bytes.subarray(start, end);
      const wanted = Math.max(fresh.length, Math.min(kept.length, LIMITS.recordBytes + 1 - kept.length));
      bytes = Buffer.from(allocate(kept.length + wanted + SLACK));
      start = kept.length;
      end = start + fresh.copy(bytes, start);
      release(fresh);
      end += await this.readInto(bytes.subarray(end, start + wanted));
    }
    bytes.set(kept, start - kept.length);
    const last = this.inputEnded && this.backlog.length === 0;
    if (!last) {
      this.pending = this.fill();
      // Its failure is thrown by the next call, and is of no concern if there is none.
      this.pending.catch(() => undefined);
    }
    return { bytes, start: start - kept.length, end, last };
  }

  /** Has `bytes` come again, as if they had never been read. */
  async unread(bytes: Uint8Array): Promise<void> {
    const ahead = await this.pending;
    this.pending = undefined;
    if (ahead) {
      this.backlog.push(Buffer.from(ahead.bytes.subarray(ahead.start, ahead.end)));
      release(ahead.bytes);
    }
    this.backlog.push(bytes);
  }

  private async fill(): Promise<Stretch> {
    const start = Math.max(this.size >> 5, 256);
    // `allocate` rounds up to a power of two, which a large size is likely to be already.
    const length = this.size > 16 * start ? this.size - start - SLACK : this.size;
    const bytes = Buffer.from(allocate(start + length + SLACK));
    const end = start + (await this.readInto(bytes.subarray(start, start + length)));
    return { bytes, start, end };
  }

  private async readInto(target: Uint8Array): Promise<number> {
    let filled = 0;
    for (let piece; filled < target.length && (piece = this.backlog.pop());) {
      const room = target.length - filled;
      target.set(piece.subarray(0, room), filled);
      if (piece.length > room) this.backlog.push(piece.subarray(room));
      filled += Math.min(room, piece.length);
    }
    if (this.inputEnded || filled === target.length) return filled;
    filled += await this.read(target.subarray(filled));
    this.inputEnded = filled < target.length;
    return filled;
  }
}
