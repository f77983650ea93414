import type { OrderedOperand } from "../../expressions/operand.js";
import { Failure, type Value } from "../../values/value.js";
import type { Rows } from "../batches/spans.js";
import { type Coded, columnOf, valueAt } from "../columns/column.js";
import type { Frame } from "../columns/frame.js";
import type { Ask } from "./turns.js";

/** The operand's values, in which only `rows` take part. It is empty in the others. */
export function orderedColumn(frame: Frame, operand: OrderedOperand, rows: Rows, ask: Ask): Promise<Coded> {
  return operand.rule === "position"
    ? positions(frame, rows, ask)
    : carried(frame, frame.values(operand.inputs[0]), rows, ask);
}

async function positions({ size }: Frame, rows: Rows, ask: Ask): Promise<Coded> {
  const before = await ask({ kind: "position", count: rows.length });
  const values = new Array<Value>(size).fill(null);
  for (let index = 0; index < rows.length; index++) values[rows[index]] = before + index;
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
