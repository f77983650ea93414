import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import type { Batch } from "../engine/batches/batch.js";
import type { FileStatistics } from "../statistics/document.js";
import type { ReaderDefinition } from "./definition.js";
import { chooseFiles } from "./files/choosing.js";
import { cleanser } from "./files/cleansing.js";
import { extensionOf, readerFor } from "./files/formats.js";
import { Lineup } from "./files/lineup.js";
import { type NamedStream, type Origin, originsOf } from "./files/origins.js";
import { SourceFile } from "./files/source-file.js";
import { Spool } from "./files/spool.js";
import { gunzipped } from "./files/unpacking.js";
import type { OpenInput } from "./input.js";
import type { SourceSettings } from "./source-settings.js";

export { checkSource } from "./files/formats.js";

/** The longest that reading keeps the event loop from signals and from other threads' messages. */
const TURN_MILLIS = 10;

export interface SourceRequest {
  /** With its paths already filled in. */
  readonly settings: SourceSettings;
  readonly readers: readonly ReaderDefinition[];
  /** What the paths in `settings` are relative to. */
  readonly folder: string;
  /** These replace the files in `settings`; "-" is standard input. */
  readonly inputs: readonly (string | Readable | NamedStream | Origin)[];
  /** Gives nothing for a terminal. */
  readonly stdin?: () => Readable | undefined;
  readonly expected: readonly string[];
  /** No other column is wanted, so one pass is enough. */
  readonly onlyExpected: boolean;
  /** The caller will stop after about this many records, so late columns are not looked for past them. */
  readonly mostRecords?: number;
  readonly batchBytes: number;
  readonly now: number;
  readonly signal?: AbortSignal;
}

export interface SourceBatch {
  readonly batch: Batch;
  readonly file: FileStatistics;
  /** For each of the source's columns, its place in `batch.columns`, or -1. */
  readonly positions: Int32Array;
}

export interface SourceHeader {
  readonly file: FileStatistics;
  readonly columns: readonly string[];
}

/** Any number of files, read as one. */
export interface Source {
  /** The columns of all the files, lined up by name. Unless `headersComplete`, the expected ones are added. */
  readonly columns: readonly string[];
  /** The absolute paths of the regular files that are read. */
  readonly paths: readonly string[];
  /** The files left out for their age. */
  readonly expired: readonly string[];
  /** Whether `headers` is complete from the start, and not only after the last batch. */
  readonly headersComplete: boolean;
  /** The source fills these in, and counts `records` as it gives their batches. */
  readonly files: readonly FileStatistics[];
  /** One for each file, except that the files whose columns can come late share one. */
  headers(): readonly SourceHeader[];
  batches(): AsyncIterable<SourceBatch>;
  progress(): { bytes: number; totalBytes?: number };
  /** Never waits for a stalled input. */
  close(): Promise<void>;
}

/** Chooses the files, and reads as far as it takes to know their columns. */
export async function openSource(request: SourceRequest): Promise<Source> {
  const source = new FileSequence(request);
  try {
    await source.open();
    return source;
  } catch (error) {
    await source.close();
    request.signal?.throwIfAborted();
    throw error;
  }
}

class FileSequence implements Source {
  readonly #lineup = new Lineup();
  readonly columns = this.#lineup.columns;
  paths: string[] = [];
  expired: readonly string[] = [];
  headersComplete = true;
  files: FileStatistics[] = [];
  readonly #members: SourceFile[] = [];
  readonly #headers: SourceHeader[] = [];
  readonly #lateColumns = new Lineup();
  readonly #spool = new Spool();
  readonly #inputs: OpenInput[] = [];
  #closed = false;
  #lastTurn = performance.now();

  constructor(private readonly request: SourceRequest) {
    request.signal?.addEventListener("abort", this.#closeInputs);
  }

  async open(): Promise<void> {
    const { settings, readers, expected, batchBytes } = this.request;
    const reading = { settings, expected, batchBytes, spool: this.#spool, cleanse: cleanser(settings, expected) };
    const origins = await this.#choose();
    const chosenReaders = origins.map(({ name }) => readerFor(name, settings, readers));
    for (const reader of new Set(chosenReaders)) await reader.check?.(settings);
    for (const [at, origin] of origins.entries())
      this.#members.push(new SourceFile(origin, chosenReaders[at], reading));
    this.files = this.#members.map(({ statistics }) => statistics);
    await this.#learnColumns();
    if (!this.headersComplete) this.#lineup.expect(expected);
    if (this.columns.length === 0 && this.#members.every(({ exhausted }) => exhausted)) {
      throw this.#members[0].withoutAttributes();
    }
  }

  headers(): readonly SourceHeader[] {
    return this.#headers;
  }

  async *batches(): AsyncGenerator<SourceBatch> {
    try {
      for (const member of this.#members) {
        for await (const batch of member.batches()) {
          if (member.hasLateColumns) this.#lateColumns.add(batch.columns);
          member.statistics.records += batch.count;
          if (batch.filtered.length > 0)
            member.statistics.leftOut = (member.statistics.leftOut ?? 0) + batch.filtered.length;
          yield { batch, file: member.statistics, positions: this.#lineup.positionsIn(batch.columns) };
          await this.#takeTurns();
          if (this.#closed) return;
        }
      }
    } catch (error) {
      this.request.signal?.throwIfAborted();
      throw error;
    }
  }

  progress(): { bytes: number; totalBytes?: number } {
    const bytes = this.#members.reduce((sum, { progress }) => sum + progress, 0);
    const totalBytes = this.files.reduce((sum, file) => sum + (file.bytes ?? NaN), 0);
    return Number.isNaN(totalBytes) ? { bytes } : { bytes, totalBytes };
  }

  async close(): Promise<void> {
    this.request.signal?.removeEventListener("abort", this.#closeInputs);
    this.#closeInputs();
    for (const member of this.#members) await member.stop();
    this.#spool.close();
  }

  async #choose(): Promise<Origin[]> {
    const { settings, inputs, folder, now, stdin } = this.request;
    const { chosen, expired } =
      inputs.length > 0 ? { chosen: inputs, expired: [] } : chooseFiles(settings, folder, now);
    const packed = originsOf(chosen, stdin);
    this.expired = expired;
    this.paths = packed.flatMap(({ path, alias }) => path ?? alias ?? []).map((path) => resolve(path));
    const origins: Origin[][] = [];
    for (const given of packed) {
      const origin = gunzipped(given.size === undefined ? this.#tracked(given) : given);
      const extension = extensionOf(origin.name);
      if (extension === ".zip" || (settings.entry !== undefined && origin.size === undefined && extension === "")) {
        const { zipMembers } = await import("./files/zip.js");
        const members = await zipMembers(origin, await this.#tracked(origin).open(), settings.entry);
        origins.push(members.map(gunzipped));
      } else origins.push([origin]);
    }
    return origins.flat();
  }

  /** For inputs that are waited on before a SourceFile has them: they close with the source. */
  #tracked(origin: Origin): Origin {
    const open = async (): Promise<OpenInput> => {
      const input = await origin.open();
      this.#inputs.push(input);
      if (this.#closed) input.close();
      return input;
    };
    return { ...origin, open };
  }

  /**
   * Only the last file, or one that is too long to wait for, stays open. Of the others, those that are small, cannot be
   * opened again or must be read to the end go to the spool, and the rest get a glance.
   */
  async #learnColumns(): Promise<void> {
    const { onlyExpected, mostRecords = Infinity } = this.request;
    let records = 0;
    for (const member of this.#members) {
      const { bytes: size } = member.statistics;
      const isLast = member === this.#members.at(-1);
      const searches = (): boolean => member.hasLateColumns && !onlyExpected && records < mostRecords;
      const spoolsAll = !isLast && (size === undefined || this.#isSmall(size));
      if (!isLast && !spoolsAll && !searches()) this.#learn(member, [await member.glance()]);
      else {
        do {
          records += await member.readAhead(spoolsAll || searches());
          await this.#takeTurns();
        } while (!member.exhausted && (spoolsAll || searches()));
        this.#learn(member, member.columnsAhead());
      }
      if (member.hasLateColumns && !member.exhausted) this.headersComplete = false;
      await this.#takeTurns();
    }
    // Without a record, these formats cannot show their columns, so none is missing.
    if (records === 0 && this.#members.every(({ hasLateColumns }) => hasLateColumns)) this.headersComplete = false;
  }

  #isSmall(size: number): boolean {
    return size <= this.request.batchBytes && this.#spool.hasRoomFor(2 * size);
  }

  #learn({ statistics: file, hasLateColumns }: SourceFile, lists: readonly (readonly string[])[]): void {
    const shared = this.#lateColumns.columns;
    if (!hasLateColumns) this.#headers.push({ file, columns: lists[0] });
    else if (!this.#headers.some(({ columns }) => columns === shared)) this.#headers.push({ file, columns: shared });
    for (const columns of lists) {
      this.#lineup.add(columns);
      if (hasLateColumns) this.#lateColumns.add(columns);
    }
  }

  async #takeTurns(): Promise<void> {
    if (performance.now() - this.#lastTurn > TURN_MILLIS) {
      await setImmediate();
      this.#lastTurn = performance.now();
    }
    this.request.signal?.throwIfAborted();
  }

  readonly #closeInputs = (): void => {
    this.#closed = true;
    for (const input of this.#inputs.splice(0)) input.close();
    for (const member of this.#members) member.closeInput();
  };
}
