import type { Operand } from "../../expressions/operand.js";
import type { Value } from "../../values/value.js";
import type { TextLayout } from "../../writers/definition.js";
import { ByteSink, type Rows } from "../batches/spans.js";
import { type Coded, type Column, valueAt } from "../columns/column.js";
import type { Frame } from "../columns/frame.js";
import { RowWriter } from "../columns/row-writer.js";
import { type Delivery, numberInFile } from "../task.js";

/** Turns rows into what one output takes. One for each thread. */
export interface Outlet {
  /** The operands in the form that `deliver` needs. */
  columnsOf(frame: Frame, operands: readonly Operand[]): Column[];
  deliver(frame: Frame, columns: readonly Column[], rows: Rows): Delivery & { readonly defused: number };
}

export function textOutlet(layout: TextLayout): Outlet {
  const writer = new RowWriter(layout);
  let bytesPerRow = 0;
  return {
    columnsOf: (frame, operands) => operands.map((operand) => frame.written(operand)),
    deliver(frame, columns, rows) {
      const sink = new ByteSink(Math.min(bytesPerRow * rows.length, 4 * frame.task.bytes.length));
      writer.defused = 0;
      writer.write(columns, rows, sink);
      bytesPerRow = sink.length / rows.length;
      return { bytes: sink.bytes.subarray(0, sink.length), count: rows.length, defused: writer.defused };
    },
  };
}

export const VALUE_OUTLET: Outlet = {
  columnsOf: (frame, operands) => operands.map((operand) => frame.values(operand)),
  deliver({ task, records }, columns, rows) {
    const valuesOf = (column: Column): Value[] => {
      const values = new Array<Value>(rows.length).fill(null);
      for (let index = 0; index < rows.length; index++) values[index] = valueAt(column as Coded, rows[index]) as Value;
      return values;
    };
    const numbers = new Float64Array(rows).map((row) => numberInFile(task, records[row]));
    return { columns: columns.map(valuesOf), numbers, defused: 0 };
  },
};
