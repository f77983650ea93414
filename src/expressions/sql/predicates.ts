// Conditions in three-valued logic: true, false, or null for unknown.

import { SettingError } from "../../values/errors.js";
import type { Failure } from "../../values/value.js";
import { BOOLEAN } from "../operand.js";
import { compare } from "../runtime/comparison.js";
import { asItems, type Datum, isEmpty, isItems, type Items } from "../runtime/datum.js";
import { report, spend, takeFailure } from "../runtime/evaluation.js";
import { comparableWith } from "../terms/operators.js";
import { coerced } from "../terms/parameters.js";
import { computed, type Term } from "../terms/term.js";

export function truth(term: Term): Term {
  return coerced(term, "boolean", "A condition");
}

export function not(term: Term): Term {
  const { run } = truth(term);
  return computed(BOOLEAN, [term], () => {
    const value = run();
    return value === null ? null : !value;
  });
}

/** One part that decides it is enough, wherever it stands: the failure of another then does not count. */
export function junction(kind: "AND" | "OR", parts: readonly Term[]): Term {
  const decisive = kind === "OR";
  const runs = parts.map((part) => truth(part).run);
  return computed(BOOLEAN, parts, () => {
    const earlier = takeFailure();
    let failure: Failure | undefined;
    let result: boolean | null = !decisive;
    for (const run of runs) {
      const value = run();
      const own = takeFailure();
      if (value === decisive && !own) return earlier ? report(earlier) : decisive;
      failure ??= own;
      if (value === null) result = null;
    }
    failure = earlier ?? failure;
    return failure ? report(failure) : result;
  });
}

export function emptiness(term: Term): Term {
  const { run } = term;
  return computed(BOOLEAN, [term], () => isEmpty(run()));
}

/** `term`, fit to be compared with `other`. Beside a date, a number is a date literal without its quotes. */
export function aligned(other: Term, term: Term): Term {
  if (other.type === "date" && term.type === "number" && term.constant) return coerced(term, "date", "A comparison");
  if (other.type === "date" && (term.type === "number" || term.type === "boolean")) {
    throw new SettingError(`A date cannot be compared with a ${term.type}.`);
  }
  return comparableWith(other, term);
}

function presentItems(datum: Datum): Items {
  return asItems(datum).filter((item) => !isEmpty(item));
}

/** Whether each of `items` is among `candidates`. */
function allAmong(items: Items, candidates: Items): boolean {
  const same = items.length > 1 ? new Set(candidates) : undefined;
  return items.every(
    (item) =>
      same?.has(item) || (spend(candidates.length) && candidates.some((candidate) => compare(item, candidate) === 0)),
  );
}

/** Lists are equal if they have the same values, in any order. */
export function equality(left: Term, right: Term): Term {
  const first = aligned(right, left).run;
  const second = aligned(left, right).run;
  return computed(BOOLEAN, [left, right], () => {
    const one = first();
    const other = second();
    if (!isItems(one) && !isItems(other)) {
      const order = compare(one, other);
      return order === null ? null : order === 0;
    }
    const [ours, theirs] = [presentItems(one), presentItems(other)];
    return ours.length === 0 || theirs.length === 0 ? null : allAmong(ours, theirs) && allAmong(theirs, ours);
  });
}

/** Every value of the subject must be among the candidates, or among the values of those that are lists. */
export function membership(subject: Term, terms: readonly Term[]): Term {
  const candidates = terms.map((term) => aligned(subject, term));
  const { run } = subject;
  const runs = candidates.map((candidate) => candidate.run);
  const fixed = candidates.every((candidate) => candidate.constant) ? runs.map((candidate) => candidate()) : undefined;
  const kind = typeof fixed?.[0];
  // Long lists of literals are common, and a value of their own kind needs no conversion.
  const lookup = kind !== "object" && fixed?.every((item) => typeof item === kind) ? new Set(fixed) : undefined;
  return computed(BOOLEAN, [subject, ...candidates], () => {
    const datum = run();
    if (isEmpty(datum)) return null;
    if (lookup && typeof datum === kind) return lookup.has(datum);
    const values = fixed ?? runs.map((candidate) => candidate());
    const items = presentItems(datum);
    if (items.length === 0) return null;
    return allAmong(items, values.flatMap(presentItems)) || (values.some(isEmpty) ? null : false);
  });
}
