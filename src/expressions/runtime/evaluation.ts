// The state of the evaluation in progress. Evaluations are synchronous and never nest, so one serves a thread.
//
// A part that cannot go on calls `fail` and gives empty, which every other part accepts. So no part tests for
// failures, and the first one is reported when the whole expression has ended.

import { LIMITS } from "../../values/limits.js";
import { Failure, type Value } from "../../values/value.js";
import { type Datum, isItems } from "./datum.js";

/** What reading one list item costs, in characters. */
export const ITEM_WORK = 4;
/** Making one costs more, so that the limit on work also bounds memory. */
export const NEW_ITEM_WORK = 20;
export const OBJECT_WORK = 200;

const TOO_LONG = new Failure(`makes a text longer than the limit of ${LIMITS.producedCharacters} characters`);
const TOO_MANY = new Failure(`makes a list longer than the limit of ${LIMITS.producedItems} items`);
const TOO_MUCH = new Failure(`takes more than the limit of ${LIMITS.expressionWork} steps for one record`);

let failure: Failure | undefined;
let work = 0;
let sharesWork = false;

export function evaluate<Result>(run: () => Result): Result | Failure {
  failure = undefined;
  if (!sharesWork) work = 0;
  const result = run();
  return takeFailure() ?? result;
}

/** For a function that evaluates expressions on each item of a list: the limit on work holds for them together. */
export function overItems<Result>(apply: (...values: Value[]) => Result): (...values: Value[]) => Result {
  return (...values) => {
    work = 0;
    sharesWork = true;
    try {
      return apply(...values);
    } finally {
      sharesWork = false;
    }
  };
}

export function report(cause: Failure): null {
  failure ??= cause;
  return null;
}

export function fail(reason: string, found: Value = null): null {
  return report(new Failure(reason, found));
}

/** Removes the failure so far, for a part that may do without the value that failed. */
export function takeFailure(): Failure | undefined {
  const taken = failure;
  failure = undefined;
  return taken;
}

/** The outcome if it is a value. A failure is reported. */
export function reported<Result>(outcome: Result | Failure): Result | null {
  return outcome instanceof Failure ? report(outcome) : outcome;
}

/** Counts work against the limit. False, with a failure, once that is passed. */
export function spend(steps: number): boolean {
  work += steps;
  return work <= LIMITS.expressionWork || refuse(TOO_MUCH);
}

export function sizeOf(datum: Datum): number {
  return typeof datum === "string" ? datum.length : isItems(datum) ? datum.length * ITEM_WORK : 1;
}

export function textFits(length: number): boolean {
  return length <= LIMITS.producedCharacters || refuse(TOO_LONG);
}

export function listFits(length: number): boolean {
  return length <= LIMITS.producedItems || refuse(TOO_MANY);
}

/** A function's result, if it is within the limits. */
export function produced(result: Datum): Datum {
  if (typeof result === "string") return textFits(result.length) && spend(result.length) ? result : null;
  return !isItems(result) || (listFits(result.length) && spend((result.length + 2) * NEW_ITEM_WORK)) ? result : null;
}

/** Whether a walk through nested lists or objects may enter one of `size` items at `depth`. */
export function mayDescend(depth: number, size: number): boolean {
  if (depth < LIMITS.nesting) return spend((size + 1) * ITEM_WORK * 4);
  return refuse(new Failure(`nests lists or objects deeper than the limit of ${LIMITS.nesting}`));
}

function refuse(cause: Failure): false {
  report(cause);
  return false;
}
