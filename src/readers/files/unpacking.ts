import { pipeline, Readable, type Transform } from "node:stream";
import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { cannotRead, chunksOf, type OpenInput, StreamInput } from "../input.js";
import type { Origin } from "./origins.js";

const GZIP_START = [0x1f, 0x8b, 0x08];

/** Each piece costs a turn of the event loop, during which the inflating thread is idle. */
export const INFLATED_CHUNK_BYTES = 1024 * 1024;

/** Inflates a `.gz`, and a stream that starts like one, since streams have no extension to say so. */
export function gunzipped(origin: Origin): Origin {
  const named = /\.gz$/i.test(origin.name);
  if (!named && origin.size !== undefined) return origin;
  const open = async (): Promise<OpenInput> => {
    const packed = await origin.open();
    if (!named && !(packed instanceof StreamInput && (await packed.startsWith(GZIP_START)))) return packed;
    const { createGunzip } = await import("node:zlib");
    return new UnpackedInput(origin.name, packed, createGunzip({ chunkSize: INFLATED_CHUNK_BYTES }));
  };
  return { ...origin, open };
}

/** What a transform makes of another input, which it then owns. */
export class UnpackedInput extends StreamInput {
  readonly #packed: OpenInput;

  constructor(name: string, packed: OpenInput, unpacker: Transform, check?: (chunks: Chunks) => Chunks) {
    pipeline(Readable.from(chunksOf(packed), { highWaterMark: 2 }), unpacker, () => {});
    const chunks = withinExpansion(name, unpacker, packed);
    super(name, Readable.from(check?.(chunks) ?? chunks, { highWaterMark: 1 }), (error) => damaged(name, error));
    this.#packed = packed;
  }

  override taken(): number {
    return this.#packed.taken();
  }

  override verify(): void {
    this.#packed.verify();
  }

  override close(): void {
    super.close();
    this.#packed.close();
  }
}

export type Chunks = AsyncIterable<Buffer>;

async function* withinExpansion(name: string, unpacker: Transform, packed: OpenInput): Chunks {
  let unpacked = 0;
  for await (const chunk of unpacker as Chunks) {
    unpacked += chunk.length;
    const consumed = "bytesWritten" in unpacker ? Number(unpacker.bytesWritten) : packed.taken();
    if (unpacked > LIMITS.freeExpansionBytes && unpacked > consumed * LIMITS.expansionRatio) {
      throw new InputError(
        `${name} unpacks to more than the limit of ${LIMITS.expansionRatio} times its size. ` +
          "If you trust it, unpack it yourself and pipe it in.",
      );
    }
    yield chunk;
  }
}

function damaged(name: string, error: NodeJS.ErrnoException): Error {
  if (error.code === "Z_BUF_ERROR") return new InputError(`${name} is truncated: its compressed data ends too soon.`);
  if (error.code !== "Z_DATA_ERROR") return cannotRead(name, error);
  const what = error.message.includes("header") ? "is not gzip data from start to end" : "is damaged";
  return new InputError(`${name} ${what} (${error.message}).`);
}
