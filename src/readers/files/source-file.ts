import type { Batch } from "../../engine/batches/batch.js";
import { release } from "../../engine/batches/memory.js";
import type { FileStatistics } from "../../statistics/document.js";
import { InputError } from "../../values/errors.js";
import { matchName } from "../../values/names.js";
import type { ReaderDefinition } from "../definition.js";
import type { OpenInput } from "../input.js";
import type { SourceSettings } from "../source-settings.js";
import type { Origin } from "./origins.js";
import type { Spool } from "./spool.js";

/** Enough for a header, where the file will be read again anyway. */
const GLANCE_BYTES = 4096;

/** What the files of one run have in common. */
export interface Reading {
  readonly settings: SourceSettings;
  readonly expected: readonly string[];
  readonly batchBytes: number;
  readonly spool: Spool;
  cleanse(batch: Batch): Batch;
}

/** One file of a run. It can be read ahead of its turn to learn its columns, and then gives each batch once. */
export class SourceFile {
  readonly statistics: FileStatistics;
  readonly hasLateColumns: boolean;
  /** Whether its reader has come to the end. */
  exhausted = false;
  /** The bytes that the batches given so far stand for. */
  progress = 0;
  readonly #ahead: { batch: () => Batch; columns: readonly string[]; taken: number }[] = [];
  #isGiving = false;
  #batches: AsyncGenerator<Batch, void> | undefined;
  #input: OpenInput | undefined;
  #takenInAll = 0;
  #firstFault: string | undefined;

  constructor(
    private readonly origin: Origin,
    private readonly reader: ReaderDefinition,
    private readonly reading: Reading,
  ) {
    const { name, size, modified } = origin;
    this.statistics = {
      name,
      format: reader.format,
      ...(size !== undefined && { bytes: size }),
      ...(modified && { modified: modified.toISOString() }),
      records: 0,
      blankLines: 0,
      found: {},
    };
    this.hasLateColumns = reader.lateColumns?.(reading.settings) ?? false;
  }

  /** The columns at the start of a file that can be opened again. Nothing stays open. */
  async glance(): Promise<readonly string[]> {
    for await (const { columns, bytes, spans } of this.#read(GLANCE_BYTES)) {
      release(bytes);
      release(spans);
      return columns;
    }
    return [];
  }

  /** Reads one more batch, keeps it for later, in the spool or else as it is, and gives the number of its records. */
  async readAhead(spooled: boolean): Promise<number> {
    const batch = await this.#next();
    if (batch === undefined) return 0;
    const { columns, count, lines, unreadable } = batch;
    if (unreadable.length > 0) this.#firstFault ??= `line ${lines[unreadable[0].row]}: ${unreadable[0].detail}`;
    this.#ahead.push({ batch: spooled ? this.reading.spool.keep(batch) : () => batch, columns, taken: this.#taken() });
    return count;
  }

  /** The different lists of columns among the batches that were read ahead. */
  columnsAhead(): (readonly string[])[] {
    return [...new Set(this.#ahead.map(({ columns }) => columns))];
  }

  async *batches(): AsyncGenerator<Batch> {
    this.#isGiving = true;
    for (let kept = this.#ahead.shift(); kept; kept = this.#ahead.shift()) {
      this.progress = kept.taken;
      yield { ...kept.batch(), columns: kept.columns };
    }
    for (let batch = await this.#next(); batch; batch = await this.#next()) {
      this.progress = this.#taken();
      yield batch;
    }
    this.progress = this.statistics.bytes ??= this.#taken();
  }

  /** For a file that was read to its end and gave no column. */
  withoutAttributes(): InputError {
    const what = this.#firstFault === undefined ? "with a value" : `that can be read (${this.#firstFault})`;
    return new InputError(`${this.origin.name} has no record ${what}.`);
  }

  /** Makes a read that is waiting fail. */
  closeInput(): void {
    this.#input?.close();
  }

  /** Lets the reader clean up. After `closeInput`, this cannot wait for a stalled stream. */
  async stop(): Promise<void> {
    await this.#batches?.return().catch(() => {});
  }

  #rename(from: string, to: string): void {
    if (this.#isGiving && matchName(from, this.reading.expected).length > 0) {
      throw new InputError(
        `In ${this.origin.name}, "${from}" stood for "${to}" until a later record had a "${from}" of its own. ` +
          `Declare an attribute with "from": "${to}", which keeps the two apart from the start.`,
      );
    }
    for (const columns of this.columnsAhead()) {
      const renamed = columns.map((name) => (name === from ? to : name));
      for (const kept of this.#ahead) if (kept.columns === columns) kept.columns = renamed;
    }
  }

  #taken(): number {
    return this.#input?.taken() ?? this.#takenInAll;
  }

  async #next(): Promise<Batch | undefined> {
    this.#batches ??= this.#read(this.reading.batchBytes);
    const { value } = await this.#batches.next();
    if (value) return this.reading.cleanse(value);
    this.exhausted = true;
    return undefined;
  }

  async *#read(batchBytes: number): AsyncGenerator<Batch, void> {
    const { statistics } = this;
    const { settings, expected } = this.reading;
    const input = (this.#input = await this.origin.open());
    statistics.blankLines = 0;
    try {
      yield* this.reader.read(input, settings, {
        expected,
        batchBytes,
        found: (found) => void Object.assign(statistics.found, found),
        blank: (count) => void (statistics.blankLines += count),
        rename: (from, to) => this.#rename(from, to),
      });
      input.verify();
    } catch (error) {
      // A file that changed under its reader is the cause of whatever else went wrong.
      input.verify();
      const { name } = this.origin;
      if (!(error instanceof InputError) || error.message.includes(name)) throw error;
      throw new InputError(`${name}: ${error.message}`, { cause: error });
    } finally {
      input.close();
      this.#takenInAll = input.taken();
      this.#input = undefined;
    }
  }
}
