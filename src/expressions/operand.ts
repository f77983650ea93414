// A macro compiles to a graph of operands. Each says how one value of a record comes about; the engine decides
// whether to work it out per record or per distinct value.

import type { Outcome, ScalarType, Value } from "../values/value.js";

export interface Shape {
  /** The type of the value or of its items; "unknown" where only the record can tell. */
  readonly type: ScalarType | "unknown";
  /** True: a list whenever it is not empty. False: single, unless the source repeats it (ldif, xml, json). */
  readonly list: boolean;
}

interface Node extends Shape {
  readonly inputs: readonly Operand[];
}

/** A column of the source, as text. */
export interface ColumnOperand extends Node {
  readonly kind: "column";
  readonly column: number;
  /** The text of a cell that the file itself types opens with a sign that says so. */
  readonly native: boolean;
}

export type Place = "file" | "line" | "record" | "modified";

export interface PlaceOperand extends Node {
  readonly kind: "place";
  readonly place: Place;
}

export interface DerivedOperand extends Node {
  readonly kind: "derived";
  /** May return "" or [] for empty. */
  readonly apply: (...values: Outcome[]) => Outcome;
  /** Called for every record, because equal inputs may give different results. */
  readonly volatile: boolean;
  /** Called with the failures among its inputs. Otherwise the first of them is the result. */
  readonly seesFailures: boolean;
  /** Empty for any single text that is not blank, so most texts need not be decoded. */
  readonly onlyForBlanks?: boolean;
}

/** Single texts, end to end. */
export interface JoinedOperand extends Node {
  readonly kind: "joined";
}

/** Depends on the records before it. */
export type OrderedOperand = Node & { readonly kind: "ordered" } & (
    { readonly rule: "position"; readonly start: number } | { readonly rule: "carried" }
  );

export type Operand = ColumnOperand | PlaceOperand | DerivedOperand | JoinedOperand | OrderedOperand;

export function single(type: Shape["type"]): Shape {
  return { type, list: false };
}

export function listOf(type: Shape["type"]): Shape {
  return { type, list: true };
}

export const TEXT = single("string");
export const NUMBER = single("number");
export const BOOLEAN = single("boolean");
export const UNKNOWN = single("unknown");

function derived(
  { type, list }: Shape,
  inputs: readonly Operand[],
  apply: (...values: never[]) => Outcome,
): DerivedOperand {
  const untyped = apply as DerivedOperand["apply"];
  return { kind: "derived", type, list, inputs, apply: untyped, volatile: false, seesFailures: false };
}

/** A pure function of other operands. It never changes its arguments, and gets no failures: those pass it by. */
export function derive(shape: Shape, inputs: readonly Operand[], apply: (...values: Value[]) => Outcome): Operand {
  return derived(shape, inputs, apply);
}

/** Like `derive`, for a function that decides what becomes of its inputs' failures. */
export function recover(shape: Shape, inputs: readonly Operand[], apply: (...values: Outcome[]) => Outcome): Operand {
  return { ...derived(shape, inputs, apply), seesFailures: true };
}

/** Like `derive`, for a function that gives null for every single text with more than white space in it. */
export function ifBlank(shape: Shape, input: Operand, apply: (value: Value) => Outcome): Operand {
  return { ...derived(shape, [input], apply), onlyForBlanks: true };
}

/** A new value for each record, such as a random one. */
export function fresh(shape: Shape, make: () => Value): Operand {
  return { ...derived(shape, [], make), volatile: true };
}

export function constant(shape: Shape, value: Value): Operand {
  return derived(shape, [], () => value);
}

/** `parts` give single texts. */
export function joined(parts: readonly Operand[]): Operand {
  return { kind: "joined", ...single("string"), inputs: parts };
}

/** Numbers the records that reach this point. */
export function position(start: number): Operand {
  return { kind: "ordered", ...single("number"), inputs: [], rule: "position", start };
}

/** The value, or where it is empty, the last one of the same file or sheet to reach this point. */
export function carried(value: Operand): Operand {
  return { kind: "ordered", type: value.type, list: value.list, inputs: [value], rule: "carried" };
}

const PLACE_TYPES = { file: "string", line: "number", record: "number", modified: "date" } as const;

/** Where the record came from. `modified` is its file's time, and the run's for standard input. */
export function place(name: Place): Operand {
  return { kind: "place", ...single(PLACE_TYPES[name]), inputs: [], place: name };
}

/** These operands and all that they are made from. */
export function ingredients(operands: readonly Operand[]): Set<Operand> {
  const found = new Set(operands);
  for (const { inputs } of found) for (const input of inputs) found.add(input);
  return found;
}
