import { brotliDecompressSync, gunzipSync } from "node:zlib";
import type { CompressionCodec, Compressors, FileMetaData } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { decompressPage } from "hyparquet/src/datapage.js";

/** Each is bounded by the size that the page declares. */
const CODECS: Compressors = {
  ...compressors,
  GZIP: (input, size) => gunzipSync(input, { maxOutputLength: size }),
  BROTLI: (input, size) => brotliDecompressSync(input, { maxOutputLength: size }),
};

/** Call it before any page is read. hyparquet's own decoder of Zstandard is unbounded, and much slower. */
export async function loadCodecs({ row_groups: groups }: FileMetaData): Promise<void> {
  if (!groups.some(({ columns }) => columns.some((column) => column.meta_data?.codec === "ZSTD"))) return;
  const { ZSTDDecoder } = await import("zstddec");
  const decoder = new ZSTDDecoder();
  await decoder.init();
  CODECS.ZSTD = (input, size) => decoder.decode(input, size);
}

export function canDecompress(codec: CompressionCodec): boolean {
  return codec === "UNCOMPRESSED" || codec in CODECS;
}

export function decompress(input: Uint8Array, size: number, codec: CompressionCodec): Buffer {
  if (size === 0) return Buffer.alloc(0);
  const { buffer, byteOffset, byteLength } = decompressPage(input, size, codec, CODECS);
  return Buffer.from(buffer, byteOffset, byteLength);
}
