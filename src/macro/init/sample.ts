import { type Batch, DATE_MARK, ITEM_MARK, NUMBER_MARK } from "../../engine/batches/batch.js";
import { cellValue } from "../../engine/batches/cells.js";
import type { Origin } from "../../readers/files/origins.js";
import { READERS } from "../../readers/index.js";
import { inputOf } from "../../readers/input.js";
import type { SourceSettings } from "../../readers/source-settings.js";
import { openSource } from "../../readers/source.js";
import { InputError } from "../../values/errors.js";
import { isBinaryFormat } from "./sources/format.js";
import { HEAD_BYTES, type Specimen } from "./specimen.js";

const MOST_RECORDS = 10_000;
const MOST_CELLS = 200_000;
/** However wide the records are. */
const FEWEST_RECORDS = 20;
const BATCH_BYTES = 64 * 1024;

export interface SampledCell {
  /** Never empty, and more than one only in a list. */
  readonly texts: readonly string[];
  readonly isList: boolean;
  /** What the file itself says that it is. */
  readonly native?: "number" | "date";
}

export interface SampledRecord {
  readonly line: number;
  /** By the place of their columns in the sample. */
  readonly cells: readonly (SampledCell | undefined)[];
  /** Set if the record cannot be read: its text, where the reader has it. */
  readonly raw?: string;
}

export interface Sample {
  readonly columns: readonly string[];
  readonly records: readonly SampledRecord[];
  /** Whether the file has no more records. */
  readonly isWhole: boolean;
  readonly hasLateColumns: boolean;
  /** What the reader worked out itself. */
  readonly found: Readonly<Record<string, unknown>>;
}

/** The first records, as a run with these settings would read them. */
export async function sampleOf(specimen: Specimen, settings: SourceSettings, most = MOST_RECORDS): Promise<Sample> {
  const { name, head } = specimen;
  const isBinary = isBinaryFormat(settings.format);
  const isCut = !isBinary && !specimen.isWhole;
  const origin: Origin = isBinary
    ? await specimen.whole()
    : { name, size: head.length, open: () => inputOf(name, head) };
  const source = await openSource({
    ...{ settings, readers: READERS, folder: ".", inputs: [origin], now: Date.now() },
    ...{ expected: [], onlyExpected: true, batchBytes: BATCH_BYTES },
  });
  const places = new Map<string, number>();
  const records: SampledRecord[] = [];
  let isWhole = !isCut;
  try {
    for await (const { batch } of source.batches()) {
      const isFull = (): boolean =>
        records.length >= Math.min(most, Math.max(FEWEST_RECORDS, MOST_CELLS / places.size));
      for (const column of batch.columns) if (!places.has(column)) places.set(column, places.size);
      // The reader must not come to the cut, where the last record is damaged.
      let hasEnough = isCut && source.progress().bytes > HEAD_BYTES / 2;
      for (const record of recordsOf(batch, places)) {
        if (isFull()) hasEnough = true;
        else records.push(record);
      }
      isWhole &&= !hasEnough;
      if (hasEnough) break;
    }
  } catch (error) {
    if (!(isCut && error instanceof InputError && error.message.includes("truncated") && records.length > 0))
      throw error;
  } finally {
    await source.close();
  }
  const hasLateColumns = READERS.some((reader) => reader.format === settings.format && reader.lateColumns?.(settings));
  return { columns: [...places.keys()], records, isWhole, hasLateColumns, found: source.files[0].found };
}

/** Undefined where the settings do not fit the file at all. */
export function trialOf(specimen: Specimen, settings: SourceSettings, most?: number): Promise<Sample | undefined> {
  return sampleOf(specimen, settings, most).catch((error: unknown) => {
    if (error instanceof InputError) return undefined;
    throw error;
  });
}

export function isSound({ raw }: SampledRecord): boolean {
  return raw === undefined;
}

/** A record as plain text cells, up to its last filled one. */
export function textsOf({ cells }: SampledRecord): string[] {
  return Array.from(cells, (cell) => cell?.texts[0] ?? "");
}

function* recordsOf(batch: Batch, places: ReadonlyMap<string, number>): Generator<SampledRecord> {
  const { columns, spans, bytes } = batch;
  const filtered = new Set(batch.filtered);
  const unreadable = new Map(batch.unreadable.map(({ row, raw = "" }) => [row, raw]));
  const order = columns.map((name) => places.get(name) ?? 0);
  for (let row = 0; row < batch.count; row++) {
    if (filtered.has(row)) continue;
    const raw = unreadable.get(row);
    const cells: SampledCell[] = [];
    for (let column = 0; column < columns.length; column++) {
      const at = (row * columns.length + column) * 2;
      const cell = cellAt(bytes, spans[at], spans[at + 1]);
      if (cell) cells[order[column]] = cell;
    }
    yield { line: batch.lines[row], cells, raw };
  }
}

function cellAt(bytes: Buffer, start: number, end: number): SampledCell | undefined {
  const value = cellValue(bytes, start, end);
  const texts = typeof value === "string" ? [value] : (value ?? []).filter((item) => item !== null);
  if (texts.length === 0) return undefined;
  const isList = bytes[start] === ITEM_MARK;
  const mark = bytes[isList ? start + 1 : start];
  return { texts, isList, native: mark === NUMBER_MARK ? "number" : mark === DATE_MARK ? "date" : undefined };
}
