import type { DerivedOperand } from "../../expressions/operand.js";
import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { Failure, type Outcome } from "../../values/value.js";
import type { Rows } from "../batches/spans.js";
import type { Coded } from "./column.js";

/** What a value, or an item of a list, costs besides its characters. */
const VALUE_BYTES = 24;

type Derivation = Pick<DerivedOperand, "apply" | "seesFailures">;

/** The usual numbers of inputs are spelt out, because a call with a spread costs several times as much. */
function outcomesOf({ apply, seesFailures }: Derivation, inputs: readonly Coded[]): (row: number) => Outcome {
  const values = inputs.map(({ table }) => table.values as Outcome[]);
  const codes = inputs.map((input) => input.codes);
  const [[a, b, c], [i, j, k]] = [values, codes];
  const given = new Array<Outcome>(inputs.length).fill(null);
  const call = [
    (): Outcome => apply(),
    (row: number): Outcome => apply(a[i[row]]),
    (row: number): Outcome => apply(a[i[row]], b[j[row]]),
    (row: number): Outcome => apply(a[i[row]], b[j[row]], c[k[row]]),
    (row: number): Outcome => {
      for (let input = 0; input < given.length; input++) given[input] = values[input][codes[input][row]];
      return apply(...given);
    },
  ][Math.min(inputs.length, 4)];

  const fallible = seesFailures ? [] : inputs.filter(({ table }) => table.hasFailures);
  if (fallible.length === 0) return call;
  return (row) => {
    for (let input = 0; input < fallible.length; input++) {
      const outcome = fallible[input].table.values[fallible[input].codes[row]];
      if (outcome instanceof Failure) return outcome;
    }
    return call(row);
  };
}

/** Works out the entries of the table that these rows need and that it does not have yet. */
export function fillTable(
  { codes, table, space }: Coded,
  derivation: Derivation,
  inputs: readonly Coded[],
  rows: Rows,
): void {
  const { values } = table;
  if (table.filled === values.length) return;
  const outcomeOf = outcomesOf(derivation, inputs);
  let filled = 0;
  let weight = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (values[codes[row]] !== undefined) continue;
    let outcome = outcomeOf(row);
    if (typeof outcome === "string") {
      weight += outcome.length;
      if (outcome.length === 0) outcome = null;
    } else if (Array.isArray(outcome)) {
      weight += outcome.length * VALUE_BYTES;
      if (outcome.length === 0) outcome = null;
    } else if (outcome instanceof Failure) table.hasFailures = true;
    values[codes[row]] = outcome ?? null;
    filled++;
    if (weight > LIMITS.batchValueBytes) {
      throw new InputError(
        `One step makes more than the limit of ${LIMITS.batchValueBytes >> 20} MB out of a few records.`,
      );
    }
  }
  table.filled += filled;
  space.weight += weight + filled * VALUE_BYTES;
}
