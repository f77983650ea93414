// How the values of one operand are held for a batch.
//
// A column is either text that is still bytes, or a code for each row and a table of the codes' values. Codes belong to
// a space. A lasting space is a dictionary that outlives the batch, so its tables fill once per distinct value; in any
// other, the code is as a rule the row itself. Operands whose inputs share a space share its codes. Two codes may come
// to hold one value, so codes only ever save work: nothing is compared by them.

import type { Operand } from "../../expressions/operand.js";
import type { Outcome } from "../../values/value.js";
import { grown } from "../batches/memory.js";
import { allRows, type Rows, type Spans } from "../batches/spans.js";

/** What a table has for a code. */
export const MISSING = 0;
export const SOUND = 1;
export const FAILED = 2;

const NO_BITS = new Int32Array(0);

export class Table {
  /** By code. Far more of these than of the values fit in the cache. */
  states: Uint8Array;
  /** A bit for each code that `rowsToFill` has found filled. These do stay in the cache. */
  seenFilled = NO_BITS;
  filled = 0;
  hasFailures = false;

  /** `values` is by code, and undefined until a row with that code needs it. */
  constructor(readonly values: (Outcome | undefined)[]) {
    this.states = new Uint8Array(values.length);
  }
}

let blanks: undefined[] = [];

/** Copying is several times as fast as `fill`. */
export function unfilled(count: number): undefined[] {
  if (blanks.length < count) blanks = new Array<undefined>(count).fill(undefined);
  return blanks.slice(0, count);
}

function clear(values: unknown[]): void {
  const count = values.length;
  for (let code = 0; code < count; code++) values[code] = undefined;
}

export class Space {
  /** About how many bytes its tables hold. */
  weight = 0;
  private readonly tables = new Map<Operand, Table>();

  /** A space of pairs has `parts`, whose codes its own determine. */
  constructor(
    public size: number,
    readonly isLasting: boolean,
    private readonly parts: readonly Space[] = [],
  ) {}

  tableOf(operand: Operand): Table {
    let table = this.tables.get(operand);
    if (table === undefined) this.tables.set(operand, (table = new Table(unfilled(this.size))));
    while (table.values.length < this.size) table.values.push(undefined);
    table.states = grown(table.states, this.size);
    return table;
  }

  determines(other: Space): boolean {
    return other === this || this.parts.some((part) => part.determines(other));
  }

  /** For a space that ends with its batch. A dead table in the old generation would keep its young values alive. */
  empty(): void {
    for (const { values } of this.tables.values()) clear(values);
  }

  /** Batches that are under way keep the tables that they have. */
  forget(): void {
    this.tables.clear();
    this.weight = 0;
  }
}

export interface Coding {
  readonly space: Space;
  /** By row. Only the rows that were in play have one. */
  readonly codes: Int32Array;
}

export interface Coded extends Coding {
  readonly table: Table;
}

/** Its cells may have the marks of a batch. */
export interface Texts extends Spans {
  readonly table?: undefined;
}

export type Column = Coded | Texts;

let ascending: Rows = allRows(0);
let zeros = new Int32Array(0);

/** At least `count` codes, each of which is its row. Shared, so never written to. */
export function ownCodes(count: number): Int32Array {
  if (ascending.length < count) ascending = allRows(count * 2);
  return ascending;
}

/** At least `count` codes that are all 0. Shared, so never written to. */
export function sameCodes(count: number): Int32Array {
  if (zeros.length < count) zeros = new Int32Array(count * 2);
  return zeros;
}

/** A column for one batch, from values that are already tidy. Without `codes`, they are by row. */
export function columnOf(values: (Outcome | undefined)[], codes = ownCodes(values.length)): Coded {
  const table = new Table(values);
  table.states.fill(SOUND);
  table.filled = values.length;
  return { space: new Space(values.length, false), codes, table };
}

/** The value of a row that was in play when the column was made. */
export function valueAt({ table, codes }: Coded, row: number): Outcome {
  return table.values[codes[row]] as Outcome;
}

/** The rows for which the column is true. */
export function rowsWhere({ table: { values }, codes }: Coded, rows: Rows): Rows {
  const chosen = new Int32Array(rows.length);
  let count = 0;
  for (let index = 0; index < rows.length; index++)
    if (values[codes[rows[index]]] === true) chosen[count++] = rows[index];
  return count === rows.length ? rows : chosen.subarray(0, count);
}
