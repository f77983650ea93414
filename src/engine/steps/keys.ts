import type { Operand } from "../../expressions/operand.js";
import { keyOf } from "../../values/text.js";
import { Failure, type Value } from "../../values/value.js";
import { hashBytes } from "../batches/hash.js";
import type { Rows } from "../batches/spans.js";
import { rowsWhere, valueAt } from "../columns/column.js";
import type { Frame } from "../columns/frame.js";
import { RowWriter } from "../columns/row-writer.js";
import { fileOf } from "../task.js";
import type { Ask, Keys } from "./turns.js";

const SEPARATOR = "\x1f";
const ESCAPE = "\x1e";
/** The first byte of U+0300. Below it, composing accents changes nothing. */
const FIRST_COMBINING = 0xcc;

export interface Key {
  readonly operands: readonly Operand[];
  readonly when?: Operand;
}

function keyWriter(count: number): RowWriter {
  const cell = (value: Value): string =>
    keyOf(value)
      .replaceAll(ESCAPE, ESCAPE + ESCAPE)
      .replaceAll(SEPARATOR, ESCAPE + SEPARATOR);
  const before = Array.from({ length: count }, (_, position) => (position === 0 ? "" : SEPARATOR));
  const verbatim = { wrap: "", holds: SEPARATOR + ESCAPE, starts: "", ends: "" };
  return new RowWriter({ before, afterRecord: "", between: "", cell, verbatim }, FIRST_COMBINING);
}

/** A key that is wholly empty, or of which a part has failed, is not judged. */
function keysOf(frame: Frame, key: Key): Keys {
  const { workshop, rows } = frame;
  const columns = key.operands.map((operand) => frame.column(operand));
  let judged = key.when ? rowsWhere(frame.values(key.when), rows) : rows;
  for (const column of columns) {
    if (column.table?.hasFailures) judged = judged.filter((row) => !(valueAt(column, row) instanceof Failure));
  }
  const sink = workshop.scratchSink(frame.task);
  const marks = new Int32Array(frame.size * 2);
  workshop.keep(key, () => keyWriter(columns.length)).write(columns, judged, sink, marks);

  const keys = { bytes: sink.bytes, spans: new Int32Array(rows.length * 2), hashes: new Int32Array(rows.length) };
  noteKeys(keys, sink.view, marks, rows, Math.max(columns.length, 1));
  return keys;
}

/** A key that is shorter than `least` has only its separators. */
function noteKeys({ spans, hashes }: Keys, view: DataView, marks: Int32Array, rows: Rows, least: number): void {
  for (let index = 0; index < rows.length; index++) {
    const start = marks[rows[index] * 2];
    const end = marks[rows[index] * 2 + 1];
    if (end - start < least) continue;
    spans[index * 2] = start;
    spans[index * 2 + 1] = end;
    hashes[index] = hashBytes(view, start, end);
  }
}

function placesOf(
  { rows, records, task }: Frame,
  events?: readonly unknown[],
): { mayClaim: Uint8Array; files: Int32Array; lines: Float64Array } {
  const places = {
    mayClaim: new Uint8Array(rows.length),
    files: new Int32Array(rows.length),
    lines: new Float64Array(rows.length),
  };
  const { mayClaim, files, lines } = places;
  for (let index = 0; index < rows.length; index++) {
    const record = records[rows[index]];
    mayClaim[index] = events?.[record] === undefined ? 1 : 0;
    files[index] = fileOf(task, record);
    lines[index] = task.lines[record];
  }
  return places;
}

export interface Repeats {
  /** The rows in play whose key under the first rule was judged. */
  judged(): Rows;
  each(visit: (row: number, rule: number, firstFile: number, firstLine: number) => void): void;
}

/** Finds the rows in play that repeat an earlier key. A record with `events` is judged, but claims no key. */
export async function findRepeats(
  frame: Frame,
  keys: readonly Key[],
  ask: Ask,
  events?: readonly unknown[],
): Promise<Repeats> {
  const { rows } = frame;
  const rules = keys.map((key) => keysOf(frame, key));
  const found = await ask({ kind: "keys", rules, ...placesOf(frame, events) });
  return {
    judged: () => rows.filter((_, index) => rules[0].spans[index * 2 + 1] > 0),
    each(visit) {
      for (let at = 0; at < found.length; at += 4) visit(rows[found[at]], found[at + 1], found[at + 2], found[at + 3]);
    },
  };
}
