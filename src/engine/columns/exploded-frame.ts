import type { Operand } from "../../expressions/operand.js";
import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { itemsOf, type Value } from "../../values/value.js";
import { allRows } from "../batches/spans.js";
import { type Column, columnOf, valueAt } from "./column.js";
import { Frame } from "./frame.js";

/** Has one row for each position of some lists, and takes all else from the row that held them. */
class ExplodedFrame extends Frame {
  private readonly spreadCodes = new Map<Int32Array, Int32Array>();

  constructor(
    private readonly parent: Frame,
    private readonly origins: Int32Array,
  ) {
    const records = origins.map((origin) => parent.records[origin]);
    super(parent.workshop, parent.task, allRows(origins.length), origins.length, records, parent.load);
  }

  override has(operand: Operand): boolean {
    return super.has(operand) || this.parent.has(operand);
  }

  protected override evaluate(operand: Operand): Column {
    const { parent, origins } = this;
    const isInherited = parent.has(operand) || operand.kind === "column" || operand.kind === "place";
    if (!isInherited) return super.evaluate(operand);
    const column = parent.column(operand);
    if (column.table) {
      const codes = this.spreadCodes.get(column.codes) ?? this.spread(column.codes);
      return { space: column.space, codes, table: column.table };
    }
    const { bytes, view, first, stride } = column;
    const spans = new Int32Array(origins.length * 2);
    for (let row = 0; row < origins.length; row++) {
      spans[row * 2] = column.spans[first + origins[row] * stride];
      spans[row * 2 + 1] = column.spans[first + origins[row] * stride + 1];
    }
    return { bytes, view, spans, first: 0, stride: 2, delimited: undefined };
  }

  private spread(codes: Int32Array): Int32Array {
    const { origins } = this;
    const spread = new Int32Array(origins.length);
    for (let row = 0; row < origins.length; row++) spread[row] = codes[origins[row]];
    this.spreadCodes.set(codes, spread);
    return spread;
  }
}

/** The lists of one row are equally long. Empty ones give one row. */
export function explode(frame: Frame, lists: readonly Operand[], items: readonly Operand[]): Frame {
  const columns = lists.map((list) => frame.values(list));
  const origins: number[] = [];
  const values = lists.map((): Value[] => []);
  for (const row of frame.rows) {
    const count = Math.max(1, itemsOf(valueAt(columns[0], row) as Value).length);
    if (origins.length + count > LIMITS.batchRows) {
      throw new InputError(`explode makes more than the limit of ${LIMITS.batchRows} rows out of a few records.`);
    }
    for (let position = 0; position < count; position++) origins.push(row);
    for (let list = 0; list < columns.length; list++) {
      const given = itemsOf(valueAt(columns[list], row) as Value);
      for (let position = 0; position < count; position++) values[list].push(given[position] ?? null);
    }
  }
  const exploded = new ExplodedFrame(frame, Int32Array.from(origins));
  items.forEach((item, list) => exploded.define(item, columnOf(values[list])));
  return exploded;
}
