// This run's rows wait in a temporary file, indexed by key. At the end the stored result streams past that index into
// the new file. Rows are handled as the cells that were written, so one that is left alone cannot change.

import { setImmediate } from "node:timers/promises";
import { SLACK } from "../../engine/batches/batch.js";
import { viewOf } from "../../engine/batches/memory.js";
import { ByteSink } from "../../engine/batches/spans.js";
import { TextBlock } from "../../readers/text/blocks.js";
import { OutputError, UsageError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import type { Value } from "../../values/value.js";
import type { OutputColumn, WriterDefinition } from "../definition.js";
import { Replacement } from "../files/replacement.js";
import type { Publication, StagedFile } from "../publication.js";
import { type RecordFile, recordText } from "../record-file.js";
import type { OutputSettings } from "../settings.js";
import { Arrivals } from "./arrivals.js";
import { DateKeyWatch } from "./date-keys.js";
import { storedFormat } from "./formats.js";
import { Numbering, type StoredSequence } from "./numbering.js";
import { type Cells, type Cutter, Misfit } from "./stored-format.js";
import { StoredResult } from "./stored-result.js";

const PART_BYTES = 1024 * 1024;

/** By places among the result's columns. */
export interface MergeRules {
  readonly key: readonly number[];
  readonly keepOnUpdate: readonly number[];
  readonly sequences: readonly StoredSequence[];
}

interface MergeRequest {
  readonly file: StagedFile;
  readonly writer: WriterDefinition;
  readonly columns: readonly OutputColumn[];
  readonly settings: OutputSettings;
  readonly rules: MergeRules;
  readonly signal?: AbortSignal;
}

/** Waits for other runs to leave the file, and keeps them away until the publication ends. */
export async function openMerge(request: MergeRequest, publication: Publication): Promise<MergedFile> {
  const { file, writer, columns, settings, rules, signal } = request;
  if (!(file.destination instanceof Replacement)) {
    throw new UsageError(`Cannot merge into ${file.name}: output.merge needs a file. Set output.result, or --result.`);
  }
  const format = await storedFormat(file, writer, columns, settings);
  await publication.lock([file]);
  const dateKeys = rules.key
    .filter((column) => columns[column].type === "date" && !columns[column].list)
    .flatMap((column) => DateKeyWatch.of(column, columns[column].name, format, settings) ?? []);
  const stored = new StoredResult(file.name, file.destination.place, format, rules.key, dateKeys);
  const numbering = new Numbering(stored, rules.sequences);
  await numbering.load(signal);
  const arrivals = new Arrivals(columns.length);
  publication.atEnd(() => arrivals.close());
  return new MergedFile(request, stored, arrivals, numbering);
}

class MergedFile implements RecordFile {
  private readonly cut: Cutter;
  private readonly isKept: readonly boolean[];
  /** What stands before each cell, and last what ends a row. */
  private readonly joints: readonly { readonly view: DataView; readonly length: number }[];
  private readonly part = new ByteSink(PART_BYTES);
  private partRows = 0;

  constructor(
    private readonly request: MergeRequest,
    private readonly stored: StoredResult,
    private readonly arrivals: Arrivals,
    readonly numbering: Numbering,
  ) {
    const { between, before, afterRecord } = stored.format.layout;
    this.cut = stored.format.rowCutter();
    this.isKept = before.map((_, column) => request.rules.keepOnUpdate.includes(column));
    this.joints = [between + before[0], ...before.slice(1), afterRecord].map((text) => {
      const length = Buffer.byteLength(text);
      return { view: viewOf(Buffer.concat([Buffer.from(text)], length + SLACK)), length };
    });
  }

  writeBytes(rows: Uint8Array): Promise<void> {
    const { stored, arrivals } = this;
    const end = rows.length;
    const block = new TextBlock(
      { name: stored.name, encoding: "UTF-8" },
      Buffer.concat([rows], end + SLACK),
      0,
      end,
      end,
      1,
      false,
    );
    this.cut(block, (cells) => arrivals.add(stored.keyOfRow(cells), cells));
    arrivals.flush();
    return Promise.resolve();
  }

  writeRows(rows: readonly (readonly Value[])[]): Promise<void> {
    return this.writeBytes(Buffer.from(rows.map((row) => recordText(this.stored.format.layout, row)).join("")));
  }

  async close(): Promise<void> {
    const { stored, arrivals, part } = this;
    const { file, signal } = this.request;
    const records = await stored.format.open();
    const flush = async (): Promise<void> => {
      await records.writeBytes(part.bytes.subarray(0, part.length), this.partRows);
      part.length = this.partRows = 0;
      await setImmediate(undefined, { signal });
    };

    const counts = { added: 0, updated: 0, unchanged: 0, repeated: arrivals.repeated };
    const isStored = new Uint8Array(arrivals.size);
    await stored.read((old, line) => {
      const code = arrivals.find(stored.keyOfRow(old));
      if (code < 0) return this.put(old, old);
      if (isStored[code]++) throw new Misfit(line, "repeats the key of an earlier row, so which to update is unknown");
      const latest = arrivals.last(code);
      counts[this.differs(latest, old) ? "updated" : "unchanged"]++;
      this.put(latest, old);
    }, flush);
    for (let code = 0; code < arrivals.size; code++) {
      if (isStored[code]) continue;
      const latest = arrivals.last(code);
      this.put(latest, arrivals.first(code) ?? latest);
      counts.added++;
      if (part.length >= PART_BYTES) await flush();
    }
    await flush();
    await records.close();
    file.merged = counts;
  }

  private differs(latest: Cells, old: Cells): boolean {
    return this.isKept.some((isKept, column) => !isKept && !isSameCell(latest, old, column));
  }

  private put(latest: Cells, earlier: Cells): void {
    const { part, joints, isKept } = this;
    const start = part.length;
    for (let column = 0; column < isKept.length; column++) {
      const { view, spans } = isKept[column] ? earlier : latest;
      part.append(joints[column].view, 0, joints[column].length);
      part.append(view, spans[column * 2], spans[column * 2 + 1]);
    }
    part.append(joints[isKept.length].view, 0, joints[isKept.length].length);
    this.partRows++;
    if (part.length - start > LIMITS.recordBytes) {
      throw new OutputError(
        `Cannot merge into ${this.stored.name}: a row is over the limit of ${LIMITS.recordBytes >> 20} MB for one ` +
          "record, so the next run could not read it.",
      );
    }
  }
}

function isSameCell(left: Cells, right: Cells, column: number): boolean {
  let at = left.spans[column * 2];
  const end = left.spans[column * 2 + 1];
  const shift = right.spans[column * 2] - at;
  if (right.spans[column * 2 + 1] !== end + shift) return false;
  while (at < end && left.bytes[at] === right.bytes[at + shift]) at++;
  return at === end;
}
