// What the operators of JavaScript and SQL have in common.

import type { Arithmetic } from "../runtime/arithmetic.js";
import { asNumeric, asScalar, convert } from "../runtime/coercions.js";
import { compare } from "../runtime/comparison.js";
import { type Datum, isEmpty } from "../runtime/datum.js";
import { reported, textFits } from "../runtime/evaluation.js";
import { asText } from "../runtime/texts.js";
import { BOOLEAN, NUMBER, single, TEXT } from "../operand.js";
import { commonShape, computed, settled, type Term } from "./term.js";

export function calculate(operate: Arithmetic, left: Datum, right: Datum): Datum {
  if (typeof left === "number" && typeof right === "number") return operate(left, right);
  if (left === null || right === null) return null;
  const first = asNumeric(left);
  const second = asNumeric(right);
  return first === null || second === null ? null : operate(first, second);
}

export function arithmetic(operate: Arithmetic, left: Term, right: Term): Term {
  const [first, second] = [left, right].map(
    (term) => (term.constant ? settled(NUMBER, () => asNumeric(term.run())) : term).run,
  );
  return computed(NUMBER, [left, right], () => calculate(operate, first(), second()));
}

/** A constant text that is compared with another type converts now, so that a bad one is a fault in the macro. */
export function comparableWith(other: Term, term: Term): Term {
  const { type } = other;
  if (!term.constant || term.type !== "string" || term.list || type === "string" || type === "unknown") return term;
  return settled(single(type), () => {
    const scalar = asScalar(term.run());
    return scalar === null ? null : reported(convert(scalar, type));
  });
}

export type Ordering = "<" | "<=" | ">" | ">=";

const ORDERINGS: Record<Ordering, (order: number) => boolean> = {
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
};

export function isOrdering(operator: string): operator is Ordering {
  return Object.hasOwn(ORDERINGS, operator);
}

/** `ifEmpty` is the result when a side is empty. */
export function ordering(operator: Ordering, left: Term, right: Term, ifEmpty: false | null): Term {
  const holds = ORDERINGS[operator];
  const first = comparableWith(right, left).run;
  const second = comparableWith(left, right).run;
  return computed(BOOLEAN, [left, right], () => {
    const order = compare(first(), second());
    return order === null ? ifEmpty : holds(order);
  });
}

/** The first of `terms` whose value is `decisive`, or else the last. Those after it do not run. */
export function firstThat(decisive: (datum: Datum) => boolean, terms: readonly Term[]): Term {
  const runs = terms.map((term) => term.run);
  return computed(commonShape(terms), terms, () => {
    let datum: Datum = null;
    for (const run of runs) if (decisive((datum = run()))) break;
    return datum;
  });
}

export function firstPresent(terms: readonly Term[]): Term {
  return firstThat((datum) => !isEmpty(datum), terms);
}

export function concatenation(terms: readonly Term[]): Term {
  const runs = terms.map((term) => term.run);
  return computed(TEXT, terms, () => {
    let text = "";
    for (const run of runs) {
      text += asText(run());
      if (!textFits(text.length)) return null;
    }
    return text;
  });
}
