// The steps that depend on order. A batch asks a short question, which the reading thread answers from its ledger once
// all earlier batches have asked theirs. Every batch asks every question, even with no rows left.

import type { Value } from "../../values/value.js";

/** The keys of one rule. A row's key is in `bytes`, between the entries of `spans` at twice its place in the question. */
export interface Keys {
  readonly bytes: Uint8Array;
  /** An empty span is a key that is not judged. */
  readonly spans: Int32Array;
  readonly hashes: Int32Array;
}

export interface KeyedRows {
  readonly sequence: number;
  /** For each row, the values of its key. */
  readonly keys: readonly (readonly Value[])[];
}

export type Question =
  /** How many rows came before these? Or, in a run that merges, which numbers do their keys have? */
  | { readonly kind: "position"; readonly count: number; readonly keyed?: KeyedRows }
  /** What was the last value in this part, before the last one here? */
  | { readonly kind: "carried"; readonly part: number; readonly last: Value }
  /** Which of these keys are repeats? Only the rows with `mayClaim` add theirs. */
  | {
      readonly kind: "keys";
      readonly rules: readonly Keys[];
      readonly mayClaim: Uint8Array;
      readonly files: Int32Array;
      readonly lines: Float64Array;
    };

export interface Answers {
  position: number | Float64Array;
  carried: Value;
  /** Four numbers for each repeat: its place in the question, its rule, and the file and line of the first. */
  keys: Float64Array;
}

export type Answer = Answers[keyof Answers];

/** Asks on behalf of one batch, at one instruction. */
export type Ask = <Asked extends Question>(question: Asked) => Promise<Answers[Asked["kind"]]>;
