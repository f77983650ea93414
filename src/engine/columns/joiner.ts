import type { Operand } from "../../expressions/operand.js";
import { textOf } from "../../values/text.js";
import { RowWriter } from "./row-writer.js";

/** Puts texts end to end. Those that are the same for all records are only written between the others. */
export interface Joiner {
  readonly varying: readonly Operand[];
  readonly writer: RowWriter;
}

export function joinerOf(parts: readonly Operand[]): Joiner {
  const varying: Operand[] = [];
  const before: string[] = [];
  let fixed = "";
  for (const part of parts) {
    const value = part.kind === "derived" && part.inputs.length === 0 && !part.volatile ? part.apply() : undefined;
    if (typeof value === "string") fixed += value.toWellFormed();
    else {
      varying.push(part);
      before.push(fixed);
      fixed = "";
    }
  }
  const verbatim = { wrap: "", holds: "", starts: "", ends: "" };
  return { varying, writer: new RowWriter({ before, afterRecord: fixed, between: "", cell: textOf, verbatim }) };
}
