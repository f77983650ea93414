import { brotliDecompressSync, gunzipSync } from "node:zlib";
import type { CompressionCodec, Compressors } from "hyparquet";
import { compressors, decompressZstd } from "hyparquet-compressors";
import { decompressPage } from "hyparquet/src/datapage.js";

/** Each is bounded by the size that the page declares. */
const CODECS: Compressors = {
  ...compressors,
  GZIP: (input, size) => gunzipSync(input, { maxOutputLength: size }),
  BROTLI: (input, size) => brotliDecompressSync(input, { maxOutputLength: size }),
  ZSTD: (input, size) => decompressZstd(input, new Uint8Array(size)),
};

export function canDecompress(codec: CompressionCodec): boolean {
  return codec === "UNCOMPRESSED" || codec in CODECS;
}

export function decompress(input: Uint8Array, size: number, codec: CompressionCodec): Buffer {
  if (size === 0) return Buffer.alloc(0);
  const { buffer, byteOffset, byteLength } = decompressPage(input, size, codec, CODECS);
  return Buffer.from(buffer, byteOffset, byteLength);
}
