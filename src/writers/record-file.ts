import type { Value } from "../values/value.js";
import type { OutputColumn, RecordSink, TextLayout, WriterDefinition } from "./definition.js";
import { transcoder } from "./encoding.js";
import type { StagedFile } from "./publication.js";
import type { OutputSettings } from "./settings.js";

/** Rows are written in parts of about this many characters, so that no text outgrows what a string can hold. */
const PART_LENGTH = 1024 * 1024;

/** Calls may overlap and keep their order. */
export interface RecordFile {
  /**
   * For text formats: whole records as UTF-8, each starting with the layout's `between`.
   * Resolves once the bytes are no longer needed.
   */
  writeBytes(bytes: Uint8Array, records: number): Promise<void>;
  /** `numbers` gives each row's record in the source, for messages. */
  writeRows(rows: readonly (readonly Value[])[], numbers: ArrayLike<number>): Promise<void>;
  close(): Promise<void>;
}

/** Also counts the records in `file.records`. */
export async function openRecordFile(
  file: StagedFile,
  writer: WriterDefinition,
  columns: readonly OutputColumn[],
  settings: OutputSettings,
): Promise<RecordFile> {
  file.records = 0;
  return "layout" in writer
    ? textFile(file, writer.layout(columns, settings))
    : sinkFile(file, await writer.open(file, columns, settings));
}

async function textFile(file: StagedFile, layout: TextLayout): Promise<RecordFile> {
  const encode = await transcoder(layout.encoding, file.name);
  let written = 0;

  // The head waits for the first record, so that a run which ends in an error before it sends nothing down a pipe.
  const writeBytes = async (bytes: Uint8Array, records: number): Promise<void> => {
    if (records === 0) return;
    const parts =
      written === 0 ? [Buffer.from(layout.head), bytes.subarray(Buffer.byteLength(layout.between))] : [bytes];
    file.records = written += records;
    await Promise.all(parts.map((part) => encode(part)).map((part) => file.write(part)));
  };

  return {
    writeBytes,
    async writeRows(rows) {
      const writes: Promise<void>[] = [];
      for (let next = 0; next < rows.length;) {
        const first = next;
        let text = "";
        while (next < rows.length && text.length < PART_LENGTH) text += recordText(layout, rows[next++]);
        writes.push(writeBytes(Buffer.from(text), next - first));
      }
      await Promise.all(writes);
    },
    close: async () => file.writeAll(encode(Buffer.from((written === 0 ? layout.head : "") + layout.tail), "last")),
  };
}

export function recordText(layout: TextLayout, row: readonly Value[]): string {
  let text = layout.between;
  for (let column = 0; column < row.length; column++) text += layout.before[column] + layout.cell(row[column]);
  return text + layout.afterRecord;
}

function sinkFile(file: StagedFile, sink: RecordSink): RecordFile {
  let turn = Promise.resolve();
  let written = 0;
  return {
    writeBytes: () => Promise.reject(new TypeError(`${file.name} is not in a text format`)),
    writeRows(rows, numbers) {
      file.records = written += rows.length;
      return (turn = turn.then(() => sink.write(rows, numbers)));
    },
    close: () => (turn = turn.then(() => sink.close())),
  };
}
