import type { OpenInput } from "../../readers/input.js";
import type { TextBlock } from "../../readers/text/blocks.js";
import type { TextLayout } from "../definition.js";
import type { RecordFile } from "../record-file.js";

/** One row as it is written, quotes and all: the start and end of each cell, in the order of the result's columns. */
export interface Cells {
  readonly bytes: Buffer;
  readonly view: DataView;
  readonly spans: Int32Array;
}

/** Visits each whole row of a block and has the block keep the rest. The cells hold only for the visit. */
export type Cutter = (block: TextBlock, visit: (cells: Cells, line: number) => void) => void;

/** How a format's rows are taken apart and put together again, without ever being interpreted. */
export interface StoredFormat {
  readonly layout: TextLayout;
  /** For rows in `layout`, without its head and tail. */
  rowCutter(): Cutter;
  fileCutter(): Cutter;
  /** A file's text, for `fileCutter`. */
  textOf(file: OpenInput): { readonly input: OpenInput; readonly encoding?: string };
  /** What a cell says, whichever way it is spelt. */
  meaning(cell: string): string;
  /** Opens the new file, which takes rows in `layout`. */
  open(): Promise<Pick<RecordFile, "writeBytes" | "close">>;
}

/** Why a stored result cannot be merged into. */
export class Misfit extends Error {
  constructor(line: number | string, reason: string) {
    super(`${typeof line === "number" ? `line ${line}` : line} ${reason}`);
  }
}

/** For each stored name, its place among the `wanted` ones. Every one of those must be there, once. */
export function placesOf(stored: readonly string[], wanted: readonly string[], line: number | string): number[] {
  const places = new Map(wanted.map((name, place) => [name, place]));
  const found = stored.map((name) => places.get(name) ?? -1);
  const missing = wanted.filter((name) => !stored.includes(name));
  if (missing.length > 0) throw new Misfit(line, `lacks "${missing[0]}", which the result has`);
  if (found.length > wanted.length) {
    throw new Misfit(line, `has ${found.length} columns, and the result has ${wanted.length}`);
  }
  return found;
}
