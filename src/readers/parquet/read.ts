import type { FileMetaData, RowGroup } from "hyparquet";
import { parquetMetadata, parquetSchema } from "hyparquet/src/metadata.js";
import type { Batch } from "../../engine/batches/batch.js";
import { BatchBuilder } from "../../engine/batches/builder.js";
import { LIMITS } from "../../values/limits.js";
import { type BinaryFile, mislabelled, readBinary, readRange, Refusal } from "../binary-file.js";
import type { Input, ReadContext } from "../definition.js";
import { columnNames } from "../header.js";
import type { SkippedRows } from "../skipped-rows.js";
import { loadCodecs } from "./codecs.js";
import { ColumnCursor } from "./column.js";
import { type Leaf, leavesOf } from "./leaves.js";
import { pagesOf } from "./pages.js";

const MAGIC = "PAR1";
const ENCRYPTED_MAGIC = "PARE";
const ENCRYPTED = "is encrypted. Save a copy that is not";

export function readParquet(input: Input, skipped: SkippedRows, context: ReadContext): AsyncIterable<Batch> {
  return readBinary(input, async function* (file) {
    const metadata = readFooter(file);
    await loadCodecs(metadata);
    yield* batchesOf(file, metadata, skipped, context);
  });
}

function* batchesOf(
  file: BinaryFile,
  metadata: FileMetaData,
  skipped: SkippedRows,
  context: ReadContext,
): Generator<Batch> {
  const leaves = leavesOf(parquetSchema(metadata));
  const builder = new BatchBuilder(columnNames(leaves.map(({ name }) => name)), context.batchBytes);
  const total = metadata.row_groups.reduce((rows, group) => rows + Number(group.num_rows), 0);
  if (total < Number(metadata.num_rows)) throw new RangeError("it has fewer rows than it declares");
  const first = (skipped.skipLines ?? 0) + 1;
  const last = total - (skipped.skipEndLines ?? 0);
  let before = 0;
  for (const group of metadata.row_groups) {
    const end = before + Number(group.num_rows);
    if (end >= first && before < last) {
      const cursors = cursorsOf(file.fd, group, leaves);
      for (let row = before + 1; row <= Math.min(end, last); row++) {
        if (row < first || cursors.every(isEmpty)) {
          for (const cursor of cursors) cursor.skipRow();
          if (row >= first) context.blank(1);
          continue;
        }
        builder.startRow(row);
        for (let column = 0; column < cursors.length; column++) cursors[column].writeRow(builder, column);
        if (builder.full) yield builder.take();
      }
      if (end <= last && cursors.some((cursor) => cursor.hasEntry())) {
        throw new RangeError("a column goes on after its rows end");
      }
    }
    before = end;
  }
  yield builder.take();
}

function isEmpty(cursor: ColumnCursor): boolean {
  return cursor.isEmpty();
}

function cursorsOf(fd: number, { columns }: RowGroup, leaves: readonly Leaf[]): ColumnCursor[] {
  if (columns.length !== leaves.length || leaves.length === 0)
    throw new RangeError("its columns do not fit its schema");
  return columns.map(({ meta_data: chunk, file_path: elsewhere, crypto_metadata: key }, position) => {
    if (key !== undefined || chunk === undefined) throw new Refusal(ENCRYPTED);
    if (elsewhere) throw new Refusal("only describes rows that are kept in other files. Name those files instead");
    return new ColumnCursor(pagesOf(fd, chunk, leaves[position]), leaves[position]);
  });
}

function readFooter(file: BinaryFile): FileMetaData {
  const { fd, size } = file;
  const start = readRange(fd, 0, Math.min(size, 4)).toString("latin1");
  if (start === ENCRYPTED_MAGIC) throw new Refusal(ENCRYPTED);
  if (start !== MAGIC) throw mislabelled(file, "a Parquet file");
  const tail = readRange(fd, Math.max(4, size - 8), Math.min(8, size - 4));
  if (tail.toString("latin1", 4) !== MAGIC)
    throw new Refusal("is truncated: the footer of the Parquet file is missing");
  const length = tail.readUInt32LE(0) + 8;
  if (length > size) throw new RangeError("its footer is longer than the file");
  if (length > LIMITS.parquetFooterBytes) {
    throw new Refusal(`has a footer over the limit of ${LIMITS.parquetFooterBytes >> 20} MB`);
  }
  return parquetMetadata(readRange(fd, size - length, length), { geoparquet: false });
}
