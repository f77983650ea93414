import type { Writable } from "node:stream";
import type { TProperties } from "@sinclair/typebox";
import type { Shape } from "../expressions/operand.js";
import type { Settings } from "../values/options.js";
import type { Value } from "../values/value.js";
import type { OutputSettings } from "./settings.js";

export interface OutputColumn extends Shape {
  readonly name: string;
}

/** A format made of one text per value. The engine lays the texts out, in every thread. */
export interface TextLayout {
  readonly head: string;
  /** What stands before each column's value. */
  readonly before: readonly string[];
  readonly afterRecord: string;
  /** Stands between two records. */
  readonly between: string;
  readonly tail: string;
  /** What the file is turned into once it is laid out. Left out, it stays UTF-8. */
  readonly encoding?: string;
  /** A value as it is written. */
  cell(value: Value): string;
  /** Whether `cell` adds an apostrophe so that a spreadsheet does not run this value. */
  defuses?(value: Value): boolean;
  /**
   * `cell` gives single text back, between `wrap`s, unless it is empty or holds, starts or ends with one of these
   * characters. Only `holds` can have characters outside ASCII.
   */
  readonly verbatim: {
    readonly wrap: string;
    readonly holds: string;
    readonly starts: string;
    readonly ends: string;
    /** Nor is text given back that starts with one of `starts` and also holds one of `holds`. */
    readonly risky?: { readonly starts: string; readonly holds: string };
    /** For a value that is no text: one for which `cell` gives the same. */
    textOf?(value: Value): string;
    /** Where only the ASCII in `holds` is in the way, `cell` gives the text between these `wrap`s, with each such spelt anew. */
    readonly escaping?: { readonly wrap: string; spell(held: string): string };
  };
}

export interface RecordSink {
  /** Resolves when more may be written. `numbers` gives each row's record in the source, for messages. */
  write(rows: readonly (readonly Value[])[], numbers: ArrayLike<number>): void | Promise<void>;
  /** Finishes the file. Not called after an error. */
  close(): void | Promise<void>;
}

/** A file that becomes the output once it is whole. A writer uses either the stream or the path. */
export interface WriteTarget {
  /** As the user named it, for messages. */
  readonly name: string;
  /** Opens the stream. The writer ends it. */
  stream(): Writable;
  /** An empty file, for libraries that open files themselves. */
  path(): string;
}

type WriterSettings<Options extends TProperties> = OutputSettings & Partial<Settings<Options>>;

interface Named<Options extends TProperties> {
  readonly format: string;
  readonly description: string;
  /** In lower case, with the dot. */
  readonly extensions: readonly string[];
  /** Keys that it adds to a macro's `output`, each with a description. All are optional. */
  readonly options?: Options;
}

export interface TextWriterDefinition<Options extends TProperties = TProperties> extends Named<Options> {
  layout(columns: readonly OutputColumn[], settings: WriterSettings<Options>): TextLayout;
}

/** Gets the records as values, in order, in the main thread. */
export interface RecordWriterDefinition<Options extends TProperties = TProperties> extends Named<Options> {
  open(
    target: WriteTarget,
    columns: readonly OutputColumn[],
    settings: WriterSettings<Options>,
  ): RecordSink | Promise<RecordSink>;
}

export type WriterDefinition = TextWriterDefinition | RecordWriterDefinition;

export function defineWriter<Options extends TProperties>(
  definition: TextWriterDefinition<Options> | RecordWriterDefinition<Options>,
): WriterDefinition {
  return definition;
}
