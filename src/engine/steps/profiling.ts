import type { ProfiledOperands } from "../../macro/planning/plan.js";
import { type Profile, spellingOf } from "../../statistics/profile.js";
import type { Range } from "../../statistics/range.js";
import { rankOf } from "../../statistics/sample.js";
import { type DateValue, Failure, isList, itemsOf, type Numeric } from "../../values/value.js";
import { unsigned } from "../batches/signs.js";
import { allRows, type Rows } from "../batches/spans.js";
import { type Coded, valueAt } from "../columns/column.js";
import type { Frame } from "../columns/frame.js";

/** Adds the rows in play to the profiles from `first` on. */
export function profileRows(frame: Frame, first: number, attributes: readonly ProfiledOperands[]): void {
  if (attributes.length === 0) return;
  const { rows, workshop } = frame;
  const ranks = ranksOf(frame);
  for (const [position, { texts, ranged }] of attributes.entries()) {
    const profile = workshop.profiles[first + position];
    const column = frame.column(texts);
    const added = column.table ? undefined : profile.histogram.addCells(column, rows, ranks);
    if (added) frame.offer(texts, added.counted);
    const filled = added?.filled ?? addItems(frame, frame.values(texts), profile);
    profile.filled += filled;
    profile.empty += rows.length - filled;
    if (ranged) addRange(profile.range, frame.values(ranged), rows);
  }
}

function ranksOf({ size, records, task }: Frame): Uint8Array {
  const ranks = new Uint8Array(size);
  for (let row = 0, repeat = 0; row < size; row++) {
    repeat = row > 0 && records[row] === records[row - 1] ? repeat + 1 : 0;
    ranks[row] = rankOf(task.firstInRun + records[row], repeat);
  }
  return ranks;
}

/** For lists, and for values that are no longer bytes. Gives the number of rows that have any. */
function addItems({ rows, records, task, workshop }: Frame, column: Coded, { histogram }: Profile): number {
  const sink = workshop.scratchSink(task);
  const spans: number[] = [];
  const ranks: number[] = [];
  let filled = 0;
  for (let index = 0, record = -1, repeat = 0; index < rows.length; index++) {
    const value = valueAt(column, rows[index]);
    if (value === null || value instanceof Failure) continue;
    if (record !== records[rows[index]]) [record, repeat] = [records[rows[index]], 0];
    const before = ranks.length;
    for (const item of itemsOf(value)) {
      if (item === null) continue;
      spans.push(sink.length);
      sink.write(spellingOf(unsigned(item)));
      spans.push(sink.length);
      ranks.push(rankOf(task.firstInRun + record, repeat++));
    }
    if (ranks.length > before) filled++;
  }
  histogram.addCells(sink.marked(Int32Array.from(spans)), allRows(ranks.length), Uint8Array.from(ranks));
  return filled;
}

function addRange(range: Range, { table: { values }, codes }: Coded, rows: Rows): void {
  for (let index = 0; index < rows.length; index++) {
    const value = values[codes[rows[index]]];
    if (typeof value === "number") range.add(value);
    else if (isList(value)) {
      for (const item of value) if (item !== null) range.add(item as Numeric | DateValue);
    } else if (value !== null && !(value instanceof Failure)) range.add(value as Numeric | DateValue);
  }
}
