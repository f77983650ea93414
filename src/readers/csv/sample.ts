import { LIMITS } from "../../values/limits.js";
import type { SampleRow } from "../header.js";
import type { Dialect } from "./dialect.js";
import { Scanner, type Shape } from "./scanner.js";

/** The first bytes of a file. How many depends on the file alone, never on how it is cut into blocks. */
export interface Opening {
  readonly bytes: Buffer;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  /** Whether that is all of the file. */
  readonly isWhole: boolean;
}

export interface OpeningRow extends SampleRow {
  /** Where the next row starts, and on which line. */
  readonly next: number;
  readonly nextLine: number;
  /** The blank lines so far, this one included. */
  readonly blankLines: number;
  /** It has a quote that does not close, and its only cell is its text. */
  readonly isUnclosed: boolean;
}

/** One more than the limit, so that a row past it is seen to be. */
const ANY_SHAPE: Shape = { width: LIMITS.columns + 1, least: 0, leastSpanning: 0 };

let spans: Int32Array | undefined;

/** The first rows, with one row for each run of blank lines, until `isEnough` says so. The bytes stay as they are. */
export function sampleRows(
  { bytes, start, end, line, isWhole }: Opening,
  dialect: Dialect,
  isEnough: (rows: readonly OpeningRow[]) => boolean,
): OpeningRow[] {
  spans ??= new Int32Array(ANY_SHAPE.width * 2);
  const scanner = new Scanner(dialect, ANY_SHAPE, bytes, end, isWhole);
  const rows: OpeningRow[] = [];
  let blankLines = 0;
  for (let at = start; at < end && !isEnough(rows); at = scanner.next, line += scanner.lines) {
    const verdict = scanner.scan(at, spans, 0);
    if (verdict === "unfinished") break;
    if (verdict === "comment") continue;
    const isUnclosed = verdict === "unclosed";
    let cells: string[] = [];
    if (isUnclosed) cells = [bytes.toString("utf8", at, scanner.textEnd)];
    else if (verdict !== "blank") cells = cellsOf(scanner, Buffer.from(bytes.subarray(at, scanner.textEnd)), at, spans);
    else if (blankLines++ > 0 && rows.at(-1)?.cells.length === 0) rows.pop();
    rows.push({ number: line, cells, next: scanner.next, nextLine: line + scanner.lines, blankLines, isUnclosed });
  }
  scanner.finish();
  return rows;
}

/** `record` is a copy of the bytes from `offset` on. */
function cellsOf(scanner: Scanner, record: Buffer, offset: number, found: Int32Array): string[] {
  const count = Math.min(scanner.fields, ANY_SHAPE.width);
  for (let at = 0; at < count * 2; at++) found[at] -= offset;
  scanner.settle(record, found, 0);
  const cells: string[] = [];
  for (let at = 0; at < count * 2; at += 2) cells.push(record.toString("utf8", found[at], found[at + 1]));
  return cells;
}

/** The number that occurs most often; the earliest of several. */
export function commonest(counts: readonly number[]): number {
  const times = new Map<number, number>();
  for (const count of counts) times.set(count, (times.get(count) ?? 0) + 1);
  const most = Math.max(...times.values());
  return counts.find((count) => times.get(count) === most) ?? 0;
}
