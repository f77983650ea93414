import { crc32 } from "node:zlib";
import type { ColumnMetaData, Encoding, PageHeader } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { viewOf } from "../../engine/batches/memory.js";
import { LIMITS } from "../../values/limits.js";
import { readRange, Refusal } from "../binary-file.js";
import { canDecompress, decompress } from "./codecs.js";
import type { Leaf } from "./leaves.js";
import { decodeRuns } from "./runs.js";
import { type Cells, checkPageBytes, decodeValues } from "./values.js";

/** A page has an entry for each value, null and empty list. Levels that the column has no need of are left out. */
export interface Page {
  readonly entries: number;
  readonly repetitions: Int32Array | undefined;
  readonly definitions: Int32Array | undefined;
  readonly cells: Cells;
  /** Which cell each value is. Without it, the values are the cells in order. */
  readonly codes: Int32Array | undefined;
}

interface Sections {
  readonly entries: number;
  readonly encoding: Encoding;
  readonly repetitions: Uint8Array;
  readonly definitions: Uint8Array;
  readonly values: Buffer;
}

const USUAL_HEADER_BYTES = 1024;
const BOOLEANS: Cells = { bytes: viewOf(Buffer.from("falsetrue")), spans: Int32Array.of(0, 5, 5, 9) };

/** The data pages of one column in one row group, read one at a time. */
export function* pagesOf(fd: number, chunk: ColumnMetaData, leaf: Leaf): Generator<Page, void> {
  const { codec } = chunk;
  if (!canDecompress(codec)) throw new Refusal(`is compressed with ${codec}, which is not supported`);
  let at = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const end = at + Number(chunk.total_compressed_size);
  let dictionary: Cells | undefined;
  for (let left = Number(chunk.num_values); left > 0;) {
    const { header, size } = readHeader(fd, at, end);
    checkSize(header);
    const body = readRange(fd, at + size, header.compressed_page_size);
    at += size + body.length;
    if (header.crc !== undefined && crc32(body) !== header.crc >>> 0) throw new RangeError("a page fails its checksum");
    if (header.dictionary_page_header) {
      const bytes = decompress(body, header.uncompressed_page_size, codec);
      dictionary = decodeValues(bytes, "PLAIN", header.dictionary_page_header.num_values, leaf.element);
    } else if (header.type !== "INDEX_PAGE") {
      const sections = sectionsOf(body, header, chunk, leaf);
      left -= sections.entries;
      if (left < 0) throw new RangeError("a column has more values than it declares");
      yield decodePage(sections, leaf, dictionary);
    }
  }
}

/** A header does not say how long it is, and its statistics may hold long values. */
function readHeader(fd: number, at: number, end: number): { header: PageHeader; size: number } {
  for (let length = USUAL_HEADER_BYTES; ; length *= 32) {
    const bytes = readRange(fd, at, Math.min(length, end - at));
    const reader = { view: viewOf(bytes), offset: 0 };
    try {
      return { header: parquetHeader(reader), size: reader.offset };
    } catch (error) {
      if (length >= Math.min(end - at, LIMITS.recordBytes)) throw error;
    }
  }
}

function checkSize(header: PageHeader): void {
  const values = (header.data_page_header ?? header.data_page_header_v2 ?? header.dictionary_page_header)?.num_values;
  checkPageBytes(Math.max(header.uncompressed_page_size, header.compressed_page_size));
  if ((values ?? 0) > LIMITS.parquetPageValues) {
    throw new Refusal(`has a page over the limit of ${LIMITS.parquetPageValues} values`);
  }
}

function sectionsOf(body: Buffer, header: PageHeader, { codec }: ColumnMetaData, leaf: Leaf): Sections {
  const { data_page_header: first, data_page_header_v2: second, uncompressed_page_size: size } = header;
  if (second) {
    const split = second.repetition_levels_byte_length;
    const start = split + second.definition_levels_byte_length;
    return {
      entries: second.num_values,
      encoding: second.encoding,
      repetitions: body.subarray(0, split),
      definitions: body.subarray(split, start),
      values: decompress(body.subarray(start), size - start, second.is_compressed ? codec : "UNCOMPRESSED"),
    };
  }
  if (!first) throw new RangeError("a page is of no known kind");
  let rest = decompress(body, size, codec);
  const levels = (highest: number, encoding: Encoding): Uint8Array => {
    if (highest === 0) return rest.subarray(0, 0);
    if (encoding === "BIT_PACKED") throw new Refusal("uses the obsolete BIT_PACKED encoding, which is not supported");
    const section = rest.subarray(4, 4 + rest.readUInt32LE(0));
    rest = rest.subarray(4 + section.length);
    return section;
  };
  const repetitions = levels(leaf.itemLevels.length, first.repetition_level_encoding);
  const definitions = levels(leaf.valueLevel, first.definition_level_encoding);
  return { entries: first.num_values, encoding: first.encoding, repetitions, definitions, values: rest };
}

function decodeLevels(bytes: Uint8Array, highest: number, entries: number): Int32Array | undefined {
  return highest === 0 ? undefined : decodeRuns(bytes, 32 - Math.clz32(highest), entries, highest);
}

function decodePage(sections: Sections, leaf: Leaf, dictionary: Cells | undefined): Page {
  const { entries, encoding, values } = sections;
  const { valueLevel, element } = leaf;
  const repetitions = decodeLevels(sections.repetitions, leaf.itemLevels.length, entries);
  const definitions = decodeLevels(sections.definitions, valueLevel, entries);
  let count = entries;
  if (definitions) for (let entry = 0; entry < entries; entry++) if (definitions[entry] !== valueLevel) count--;

  if (encoding === "RLE") {
    return { entries, repetitions, definitions, cells: BOOLEANS, codes: decodeRuns(values.subarray(4), 1, count, 1) };
  }
  if (count > 0 && encoding.endsWith("_DICTIONARY")) {
    if (!dictionary) throw new RangeError("a column has lost its dictionary");
    const codes = decodeRuns(values.subarray(1), values.readUInt8(0), count, dictionary.spans.length / 2 - 1);
    return { entries, repetitions, definitions, cells: dictionary, codes };
  }
  return { entries, repetitions, definitions, cells: decodeValues(values, encoding, count, element), codes: undefined };
}
