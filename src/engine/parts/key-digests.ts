// Keys as 64-bit digests, from which `merge` learns whether a key is in several parts.

import { constants } from "node:buffer";
import { createCipheriv, scryptSync } from "node:crypto";
import { scramble } from "../batches/hash.js";
import { grown, viewOf } from "../batches/memory.js";
import type { Keys } from "../steps/turns.js";
import { tooLarge } from "./part.js";

const BLOCK_BYTES = 16;
const FIRST_TIDY = 2 ** 22;

/** FNV-1a, which has nothing in common with `hashBytes`. */
function secondHash(view: DataView, start: number, end: number): number {
  let hash = 0x811c9dc5;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ view.getUint8(at), 0x01000193);
  return scramble(hash);
}

/** Sorts in place, and gives each digest once. */
function distinct(digests: BigUint64Array): BigUint64Array {
  const halves = new Int32Array(digests.sort().buffer, digests.byteOffset, digests.length * 2);
  let end = 0;
  for (let at = 0; at < halves.length; at += 2) {
    if (end > 0 && halves[at] === halves[end - 2] && halves[at + 1] === halves[end - 1]) continue;
    halves[end++] = halves[at];
    halves[end++] = halves[at + 1];
  }
  return digests.subarray(0, end / 2);
}

/** Keeps equal digests equal, and of no use to anyone who tries guesses without the secret. */
export class Disguise {
  private readonly key: Buffer;

  constructor(secret: string) {
    this.key = scryptSync(secret, "rediscover parts", 32);
  }

  /** Tells secrets apart. */
  get seal(): string {
    return this.of(new BigUint64Array(1))[0].toString(16);
  }

  of(digests: BigUint64Array): BigUint64Array {
    const blocks = new BigUint64Array(digests.length * 2);
    digests.forEach((digest, at) => (blocks[at * 2] = digest));
    const hidden = createCipheriv("aes-256-ecb", this.key, null).update(new Uint8Array(blocks.buffer));
    return digests.map((_, at) => hidden.readBigUInt64LE(at * BLOCK_BYTES));
  }
}

/** The keys that one rule meets in one part. */
export class KeyDigests {
  private halves = new Int32Array(1024);
  private length = 0;
  private tidyAt = FIRST_TIDY;

  add({ bytes, spans, hashes }: Keys): void {
    // Repeats are dropped now and then, so that memory follows the distinct keys.
    if (this.length > this.tidyAt) this.tidyAt = Math.max(FIRST_TIDY, 4 * this.digests().length);
    const halves = (this.halves = grown(this.halves, this.length + spans.length));
    const view = viewOf(bytes);
    for (let at = 0; at < spans.length; at += 2) {
      if (spans[at] === spans[at + 1]) continue;
      halves[this.length++] = hashes[at / 2];
      halves[this.length++] = secondHash(view, spans[at], spans[at + 1]);
    }
  }

  /** Each digest once, in base64. */
  text(disguise?: Disguise): string {
    const digests = disguise ? disguise.of(this.digests()).sort() : this.digests();
    if (digests.byteLength > constants.MAX_STRING_LENGTH * 0.7) throw tooLarge();
    return Buffer.from(digests.buffer, digests.byteOffset, digests.byteLength).toString("base64");
  }

  private digests(): BigUint64Array {
    const digests = distinct(new BigUint64Array(this.halves.buffer, 0, this.length / 2));
    this.length = digests.length * 2;
    return digests;
  }
}

/** How many of these parts' keys are in an earlier part too. Each has its `text`, decoded. */
export function repeatsAmong(parts: readonly Uint8Array[]): number {
  const all = new BigUint64Array(parts.reduce((bytes, { length }) => bytes + length, 0) / 8);
  let offset = 0;
  for (const part of parts) {
    new Uint8Array(all.buffer).set(part, offset);
    offset += part.length;
  }
  return all.length - distinct(all).length;
}
