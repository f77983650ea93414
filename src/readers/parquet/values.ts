import { isUtf8 } from "node:buffer";
import type { DataPageHeader, Encoding, SchemaElement } from "hyparquet";
import { readDataPage } from "hyparquet/src/datapage.js";
import { deltaBinaryUnpack } from "hyparquet/src/delta.js";
import { viewOf } from "../../engine/batches/memory.js";
import { LIMITS } from "../../values/limits.js";
import { Refusal } from "../binary-file.js";
import { cellText } from "../typed-cells.js";
import { type CellMaker, cellMaker, isText, type Stored } from "./logical-types.js";

/** The values of a page as finished cells, marks included. Cell `i` is `spans[2i]` to `spans[2i + 1]` of `bytes`. */
export interface Cells {
  readonly bytes: DataView;
  readonly spans: Int32Array;
}

export const NO_CELLS: Cells = { bytes: viewOf(Buffer.alloc(0)), spans: new Int32Array(0) };

const INVALID_TEXT = "has text that is not valid UTF-8";

/** Decodes the `count` values that are not null. It may overwrite `bytes`, and keep them. */
export function decodeValues(bytes: Buffer, encoding: Encoding, count: number, element: SchemaElement): Cells {
  if (count === 0) return NO_CELLS;
  if (encoding === "PLAIN" && element.type === "BYTE_ARRAY" && isText(element)) return textInPlace(bytes, count);
  if (encoding === "DELTA_BYTE_ARRAY") checkPrefixes(bytes, count);
  // A column without a path has no levels, so the library reads values from the first byte.
  const column = { type: element.type, element, schemaPath: [] } as unknown as Parameters<typeof readDataPage>[2];
  const { dataPage } = readDataPage(bytes, { encoding, num_values: count } as DataPageHeader, column);
  const stored = dataPage as ArrayLike<Stored>;
  return isText(element) ? joinedText(stored as Uint8Array[]) : madeCells(stored, cellMaker(element));
}

/** Each value repeats a prefix of the one before, so a small page can stand for gigabytes. */
function checkPrefixes(bytes: Buffer, count: number): void {
  const lengths = new Int32Array(count);
  deltaBinaryUnpack({ view: viewOf(bytes), offset: 0 }, count, lengths);
  checkPageBytes(lengths.reduce((sum, length) => sum + Math.abs(length), 0));
}

export function checkPageBytes(size: number): void {
  if (size > LIMITS.parquetPageBytes)
    throw new Refusal(`has a page over the limit of ${LIMITS.parquetPageBytes >> 20} MB`);
}

/** Most of a usual file, so no object is made per value. Each length is zeroed, which lets one call check the page. */
function textInPlace(bytes: Buffer, count: number): Cells {
  const view = viewOf(bytes);
  const spans = new Int32Array(count * 2);
  let at = 0;
  for (let slot = 0; slot < spans.length; slot += 2) {
    const length = view.getUint32(at, true);
    view.setUint32(at, 0);
    spans[slot] = at + 4;
    spans[slot + 1] = at += 4 + length;
  }
  if (at > bytes.length) throw new RangeError("a page ends within a value");
  if (!isUtf8(bytes.subarray(0, at))) throw new Refusal(INVALID_TEXT);
  return { bytes: viewOf(bytes), spans };
}

function joinedText(values: readonly Uint8Array[]): Cells {
  const spans = new Int32Array(values.length * 2);
  // A zero after each value keeps the halves of a broken character from making a whole one.
  const bytes = Buffer.alloc(values.reduce((size, value) => size + value.length + 1, 0));
  let at = 0;
  values.forEach((value, index) => {
    bytes.set(value, at);
    spans[index * 2] = at;
    spans[index * 2 + 1] = at + value.length;
    at += value.length + 1;
  });
  if (!isUtf8(bytes)) throw new Refusal(INVALID_TEXT);
  return { bytes: viewOf(bytes), spans };
}

function madeCells(values: ArrayLike<Stored>, cellOf: CellMaker): Cells {
  const spans = new Int32Array(values.length * 2);
  let bytes = Buffer.allocUnsafe(values.length * 12);
  let at = 0;
  for (let index = 0; index < values.length; index++) {
    const cell = cellOf(values[index]);
    const text = cellText(cell);
    const most = at + 1 + text.length * 3;
    if (most > bytes.length) bytes = Buffer.concat([bytes], most * 2);
    spans[index * 2] = at;
    if (typeof cell === "string") {
      at += bytes.write(text, at);
    } else {
      bytes[at++] = cell.mark;
      for (let character = 0; character < text.length; character++) bytes[at++] = text.charCodeAt(character);
    }
    spans[index * 2 + 1] = at;
  }
  return { bytes: viewOf(bytes), spans };
}
