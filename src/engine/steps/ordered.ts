import type { Operand, OrderedOperand } from "../../expressions/operand.js";
import type { StoredNumbers } from "../../macro/planning/plan.js";
import { Failure, type Value } from "../../values/value.js";
import type { Rows } from "../batches/spans.js";
import { type Coded, columnOf, valueAt } from "../columns/column.js";
import type { Frame } from "../columns/frame.js";
import type { Ask } from "./turns.js";

/** The operand's values, in which only `rows` take part. It is empty in the others. */
export function orderedColumn(
  frame: Frame,
  operand: OrderedOperand,
  rows: Rows,
  ask: Ask,
  stored?: StoredNumbers,
): Promise<Coded> {
  return operand.rule === "position"
    ? positions(frame, operand.start, rows, ask, stored)
    : carried(frame, frame.values(operand.inputs[0]), rows, ask);
}

/** A record whose key has failed is rejected later on. */
function keyValues(frame: Frame, key: readonly Operand[], rows: Rows): Value[][] {
  const columns = key.map((operand) => frame.values(operand));
  return Array.from(rows, (row) =>
    columns.map((column) => valueAt(column, row)).map((value) => (value instanceof Failure ? null : value)),
  );
}

async function positions(frame: Frame, start: number, rows: Rows, ask: Ask, stored?: StoredNumbers): Promise<Coded> {
  const keyed = stored && { sequence: stored.sequence, keys: keyValues(frame, stored.key, rows) };
  const answer = await ask({ kind: "position", count: rows.length, keyed });
  const values = new Array<Value>(frame.size).fill(null);
  for (let index = 0; index < rows.length; index++)
    values[rows[index]] = typeof answer === "number" ? start + answer + index : answer[index];
  return columnOf(values);
}

async function carried({ size, task }: Frame, given: Coded, rows: Rows, ask: Ask): Promise<Coded> {
  // Each value has one code for all the rows that it reaches. Code 1 is what earlier batches hand on.
  const values: Value[] = [null, null];
  const codes = new Int32Array(size);
  for (let index = 0; index < rows.length; index++) {
    const value = valueAt(given, rows[index]);
    if (value !== null && !(value instanceof Failure)) values.push(value);
    codes[rows[index]] = values.length - 1;
  }
  values[1] = await ask({ kind: "carried", part: task.part, last: values[values.length - 1] });
  return columnOf(values, codes);
}
