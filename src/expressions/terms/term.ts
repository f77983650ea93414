import { SettingError } from "../../values/errors.js";
import { Failure, type Scalar } from "../../values/value.js";
import { type Operand, type Shape, single, TEXT, UNKNOWN } from "../operand.js";
import { typeOf } from "../runtime/comparison.js";
import type { Datum } from "../runtime/datum.js";
import { evaluate, fail, sizeOf, spend } from "../runtime/evaluation.js";
import { asText } from "../runtime/texts.js";

/** A compiled part of an expression. Its shape finds faults early and types the result; `run` never relies on it. */
export interface Term extends Shape {
  readonly run: () => Datum;
  /** Whether `run` only gives back a value that is known already. */
  readonly constant: boolean;
  /** Set if the term is nothing but this operand. */
  readonly operand?: Operand;
}

/** Where a variable's value is put before the terms that read it run. */
export interface Cell {
  value: Datum;
}

/** A larger result is worked out when it is needed, not held from the start. */
const LARGEST_FOLDED = 100_000;
const PREPARATION_WORK = 10_000;

function known({ type, list }: Shape, value: Datum): Term {
  return { type, list, run: () => value, constant: true };
}

export function literal(value: Scalar | null): Term {
  return known(value === null ? UNKNOWN : single(typeOf(value)), value);
}

export function variable({ type, list }: Shape, run: () => Datum): Term {
  return { type, list, run, constant: false };
}

/** A pure function of `parts`, worked out at once if they are constant. A failure waits: its branch may never run. */
export function computed(shape: Shape, parts: readonly Term[], run: () => Datum): Term {
  if (parts.every((part) => part.constant)) {
    const value = evaluate(run);
    if (!(value instanceof Failure) && sizeOf(value) <= LARGEST_FOLDED) return known(shape, value);
  }
  return variable(shape, run);
}

/** Works out a constant that has to be sound, such as a date literal. */
export function settled(shape: Shape, run: () => Datum): Term {
  const value = evaluate(run);
  if (!(value instanceof Failure)) return known(shape, value);
  throw new SettingError(`${value.found === null ? "The expression" : `"${asText(value.found)}"`} ${value.reason}.`);
}

function isNull(term: Term): boolean {
  return term.constant && term.run() === null;
}

/** The shape of a choice among `terms`. */
export function commonShape(terms: readonly Term[]): Shape {
  const shapes = terms.filter((term) => !isNull(term) && !(term.constant && term.run() === ""));
  if (shapes.length === 0) return terms.some((term) => term.type === "string") ? TEXT : UNKNOWN;
  const { type } = shapes[0];
  return {
    type: shapes.every((shape) => shape.type === type) ? type : "unknown",
    list: shapes.some((shape) => shape.list),
  };
}

/**
 * Something costly that is made from a text, such as a pattern: made now if the text is constant, and otherwise
 * whenever it changes. `make` throws a SettingError, which for a record's text becomes a failure with `reason`.
 */
export function prepared<Made>(text: Term, make: (text: string) => Made, reason: string): () => Made | null {
  const { run } = text;
  if (text.constant) {
    const source = asText(run());
    const made = source === "" ? null : make(source);
    return () => made;
  }
  let lastSource = "";
  let last: Made | null = null;
  return () => {
    const source = asText(run());
    // Charged even if it is at hand, so that a record's outcome does not depend on the one before.
    if (source === "" || !spend(PREPARATION_WORK + source.length * 100)) return null;
    if (source !== lastSource) [lastSource, last] = [source, attempt(make, source)];
    return last ?? fail(reason, source);
  };
}

function attempt<Made>(make: (text: string) => Made, source: string): Made | null {
  try {
    return make(source);
  } catch (error) {
    if (error instanceof SettingError) return null;
    throw error;
  }
}
