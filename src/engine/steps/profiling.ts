import { bisectLeft } from "d3-array";
import type { ProfiledOperands } from "../../macro/planning/plan.js";
import { type Profile, spellingOf } from "../../statistics/profile.js";
import type { Range } from "../../statistics/range.js";
import { rankOf, Ranks } from "../../statistics/sample.js";
import { type DateValue, Failure, isList, itemsOf, type Numeric } from "../../values/value.js";
import { release } from "../batches/memory.js";
import { preload } from "../batches/preloading.js";
import { unsigned } from "../batches/signs.js";
import { allRows, ByteSink, type Rows, slicesOf } from "../batches/spans.js";
import { type Coded, valueAt } from "../columns/column.js";
import type { Frame } from "../columns/frame.js";
import type { Finding } from "../task.js";

/** Small enough for their cells to stay in a core's cache from one attribute to the next. */
const ROWS_PER_SLICE = 512;

/** Sets the items of a list apart from the rows of a record, for their ranks. */
const ITEM_STEP = 2 ** 20 + 1;

/** Adds the rows in play to the histograms from `first` on. Gives what each found, or nothing where it met lists. */
export function countRows(
  frame: Frame,
  first: number,
  attributes: readonly ProfiledOperands[],
): (Finding | undefined)[] {
  if (attributes.length === 0) return [];
  const { rows, size, task, workshop } = frame;
  const profiles = workshop.profiles.slice(first, first + attributes.length);
  const columns = attributes.map(({ texts }) => frame.column(texts));
  // A histogram may lose its dictionary after any slice, or get it back.
  const room = workshop.scratchNumbers(task, size * profiles.length);
  const codes = profiles.map((_, position) => room.subarray(position * size, (position + 1) * size));
  const hasAllCodes = profiles.map(() => true);
  const itemized = new Set<number>();
  const cells = columns.filter((column) => !column.table);
  for (const slice of slicesOf(rows, ROWS_PER_SLICE)) {
    preload(cells, slice);
    const ranks = ranksOf(frame, slice);
    for (let position = 0; position < columns.length; position++) {
      const column = columns[position];
      const profile = profiles[position];
      if (!profile.histogram.dictionary) hasAllCodes[position] = false;
      let filled = column.table ? undefined : profile.histogram.addCells(column, slice, ranks, codes[position]);
      if (filled === undefined) {
        itemized.add(position);
        filled = addItems(frame, slice, frame.values(attributes[position].texts), profile);
      }
      profile.filled += filled;
      profile.empty += slice.length - filled;
    }
  }
  return profiles.map(({ histogram: { dictionary } }, position) => {
    if (itemized.has(position)) return undefined;
    if (!dictionary || !hasAllCodes[position]) return "varied";
    return { size: dictionary.size, byteLength: dictionary.byteLength, codes: codes[position] };
  });
}

/** Adds the rows in play to the profiles from `first` on. With `counted`, the reading thread's histograms have them. */
export function profileRows(
  frame: Frame,
  first: number,
  attributes: readonly ProfiledOperands[],
  counted?: readonly (Finding | undefined)[],
): void {
  const findings = counted ?? countRows(frame, first, attributes);
  attributes.forEach(({ texts, ranged }, position) => {
    const finding = findings[position];
    // Each thread's histogram has codes of its own.
    if (finding) frame.offer(texts, counted ? ~(first + position) : first + position, finding);
    if (ranged) addRange(frame.workshop.profiles[first + position].range, frame.values(ranged), frame.rows);
  });
}

function ranksOf({ records, task }: Frame, rows: Rows): Ranks {
  const ranks = new Uint8Array(rows.length);
  for (let index = 0; index < rows.length; index++) {
    ranks[index] = rankOf(task.firstInRun + records[rows[index]], rows[index] - firstRowOf(records, rows[index]));
  }
  return new Ranks(ranks);
}

/** The rows that a record has become lie together, so this is a binary search, which as a rule ends at once. */
function firstRowOf(records: Int32Array, row: number): number {
  return row === 0 || records[row - 1] !== records[row] ? row : bisectLeft(records, records[row], 0, row);
}

/** For lists, and for values that are no longer bytes. Gives the number of rows that have any. */
function addItems({ records, task }: Frame, rows: Rows, column: Coded, { histogram }: Profile): number {
  const sink = new ByteSink(rows.length * 16);
  const spans: number[] = [];
  const ranks: number[] = [];
  let filled = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const value = valueAt(column, row);
    if (value === null || value instanceof Failure) continue;
    const before = ranks.length;
    let repeat = row - firstRowOf(records, row);
    for (const item of itemsOf(value)) {
      if (item === null) continue;
      spans.push(sink.length);
      sink.write(spellingOf(unsigned(item)));
      spans.push(sink.length);
      ranks.push(rankOf(task.firstInRun + records[row], repeat));
      repeat += ITEM_STEP;
    }
    if (ranks.length > before) filled++;
  }
  const items = allRows(ranks.length);
  histogram.addCells(sink.marked(new Int32Array(spans)), items, new Ranks(new Uint8Array(ranks)), items.slice());
  release(sink.bytes);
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
