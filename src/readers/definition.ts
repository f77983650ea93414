import type { TProperties } from "@sinclair/typebox";
import type { Batch } from "../engine/batches/batch.js";
import type { Settings } from "../values/options.js";

/** One file, archive member or stream, already unpacked. A reader calls one of its two methods, once. */
export interface Input {
  /** As the user would name it, for messages. */
  readonly name: string;
  /** Reads the next bytes into `target` and gives their number, which is less than its length only at the end. */
  read(target: Uint8Array): Promise<number>;
  /** For formats that seek. A stream is first copied to a private temporary file. The source closes `fd`. */
  seekable(): Promise<{ readonly fd: number; readonly size: number }>;
}

export interface ReadContext {
  /** The columns that the macro needs, by which a header is told from a title. Compare with `matchName`. */
  readonly expected: readonly string[];
  /** About how many bytes of records go in one batch. Batches depend on this and on the input's bytes alone. */
  readonly batchBytes: number;
  /** Reports settings that the reader worked out itself, under their names in the macro, and `titleLines`. */
  found(settings: Readonly<Record<string, string | number | boolean | readonly string[]>>): void;
  /** Counts blank lines and empty rows, which are not records. */
  blank(count: number): void;
  /** Says that a column of the batches so far has another name after all, because a late one takes its own. */
  rename(from: string, to: string): void;
}

/** Run as a test. */
export interface ReaderExample<Given> {
  readonly settings: Given;
  /** The lines of the file. */
  readonly input: readonly string[];
  /** The result, as the lines of a CSV file. */
  readonly result: readonly string[];
}

export interface ReaderDefinition<Options extends TProperties = TProperties> {
  readonly format: string;
  readonly description: string;
  /** In lower case, with the dot. */
  readonly extensions: readonly string[];
  /** Each with a description. Those of choosing files and of cleansing are added to them. */
  readonly options: Options;
  readonly examples?: readonly ReaderExample<Settings<Options>>[];
  /** A list is an attribute given several times, so a single text is one item and no bar splits it. */
  readonly repeatsAttributes?: boolean;
  /** Whether a later batch can have columns that the first one lacks. */
  lateColumns?(settings: Settings<Options>): boolean;
  /** Throws a SettingError for settings that cannot work. Runs before any file is opened. */
  check?(settings: Settings<Options>): void | Promise<void>;
  /** Yields at least one batch, so that a file without records has columns. Throws an InputError for a bad file. */
  read(input: Input, settings: Settings<Options>, context: ReadContext): AsyncIterable<Batch>;
}

export function defineReader<Options extends TProperties>(definition: ReaderDefinition<Options>): ReaderDefinition {
  return definition;
}
