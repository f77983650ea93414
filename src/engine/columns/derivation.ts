import type { DerivedOperand } from "../../expressions/operand.js";
import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { Failure, isList, type List, type Outcome } from "../../values/value.js";
import { grown } from "../batches/memory.js";
import { FEWEST_TO_PRELOAD, keepLoaded } from "../batches/preloading.js";
import type { Rows } from "../batches/spans.js";
import { type Coded, FAILED, MISSING, SOUND, valueAt } from "./column.js";
import { rowsToFill } from "./gaps.js";

/** What a value, or an item of a list, costs besides its characters. */
const VALUE_BYTES = 24;
/** What a date or a long number in a list costs on top of that. */
const OBJECT_BYTES = 56;
const LARGE_VALUE_BYTES = 2048;
const HEAVY_STEP_BYTES = 8 * 1024 * 1024;

/** The large values that heavy steps have made of one batch. Ordinary steps add nothing, so any number may follow. */
export interface Load {
  bytes: number;
}

function bytesOfList(items: List): number {
  let bytes = items.length * VALUE_BYTES;
  for (let position = 0; position < items.length; position++) {
    const item = items[position];
    bytes += typeof item === "string" ? item.length * 2 : typeof item === "object" ? OBJECT_BYTES : 0;
  }
  return bytes;
}

/** A value that a step only hands on takes no more room. */
function isAmong(inputs: readonly Coded[], row: number, outcome: Outcome): boolean {
  return inputs.some((input) => valueAt(input, row) === outcome);
}

let present = new Int32Array(0);

/**
 * The values of a large table lie all over the heap. Asking what kind each is brings it into the cache. Where a later
 * input is empty, the earlier ones are seldom looked at.
 */
function preloadValues(inputs: readonly Coded[], rows: Rows): void {
  let wanted = rows;
  for (const input of inputs.toReversed()) {
    if (!input.space.isLasting || input.table.values.length < FEWEST_TO_PRELOAD) continue;
    present = grown(present, rows.length);
    wanted = present.subarray(0, gatherPresent(input, wanted, present));
    loadValues(input, wanted);
  }
}

function gatherPresent({ table: { values }, codes }: Coded, rows: Rows, found: Int32Array): number {
  const rowCount = rows.length;
  let count = 0;
  for (let index = 0; index < rowCount; index++) {
    const row = (found[count] = rows[index]);
    count += Number(values[codes[row]] !== null);
  }
  return count;
}

function loadValues({ table: { values }, codes }: Coded, rows: Rows): void {
  let bits = 0;
  for (let index = 0; index < rows.length; index++) bits += Number(typeof values[codes[rows[index]]] === "string");
  keepLoaded(bits);
}

type Derivation = Pick<DerivedOperand, "apply" | "seesFailures">;

/** The usual numbers of inputs are spelt out, because a call with a spread costs several times as much. */
function outcomesOf({ apply, seesFailures }: Derivation, inputs: readonly Coded[]): (row: number) => Outcome {
  const values = inputs.map(({ table }) => table.values as Outcome[]);
  const codes = inputs.map((input) => input.codes);
  const { 0: a, 1: b, 2: c } = values;
  const { 0: i, 1: j, 2: k } = codes;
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
      const { table, codes } = fallible[input];
      if (table.states[codes[row]] === FAILED) return table.values[codes[row]] as Failure;
    }
    return call(row);
  };
}

/** Works out the entries of the table that these rows need and that it does not have yet. */
export function fillTable(
  coded: Coded,
  derivation: Derivation,
  inputs: readonly Coded[],
  rows: Rows,
  load: Load,
): void {
  const wanted = rowsToFill(coded, rows);
  if (wanted.length === 0) return;
  const { space } = coded;
  if (!space.isLasting) preloadValues(inputs, rows);
  const made = { values: 0, smallBytes: 0, largeBytes: 0 };
  fillRows(coded, outcomesOf(derivation, inputs), inputs, wanted, made, LIMITS.batchValueBytes - load.bytes);
  coded.table.filled += made.values;
  space.weight += made.smallBytes + made.largeBytes + made.values * VALUE_BYTES;
  if (made.largeBytes > HEAVY_STEP_BYTES) load.bytes += made.largeBytes;
}

interface Made {
  values: number;
  smallBytes: number;
  largeBytes: number;
}

function fillRows(
  { codes, table }: Coded,
  outcomeOf: (row: number) => Outcome,
  inputs: readonly Coded[],
  rows: Rows,
  made: Made,
  room: number,
): void {
  const { values, states } = table;
  const count = rows.length;
  for (let index = 0; index < count; index++) {
    const row = rows[index];
    const code = codes[row];
    if (states[code] !== MISSING) continue;
    states[code] = SOUND;
    let outcome = outcomeOf(row);
    let bytes = 0;
    if (typeof outcome === "string") {
      bytes = outcome.length * 2;
      if (outcome.length === 0) outcome = null;
    } else if (isList(outcome)) {
      bytes = bytesOfList(outcome);
      if (outcome.length === 0) outcome = null;
    } else if (outcome instanceof Failure) {
      states[code] = FAILED;
      table.hasFailures = true;
    }
    values[code] = outcome ?? null;
    made.values++;
    if (bytes < LARGE_VALUE_BYTES) made.smallBytes += bytes;
    else if (!isAmong(inputs, row, outcome)) made.largeBytes += bytes;
    if (made.smallBytes + made.largeBytes > room) {
      throw new InputError(
        `The macro makes more than the limit of ${LIMITS.batchValueBytes >> 20} MB out of a few records.`,
      );
    }
  }
}
