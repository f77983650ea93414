import { Failure, isList, itemsOf, type Outcome, type Scalar, type Value } from "../../values/value.js";

/**
 * Lifts a function of two scalars to values. Two lists go position by position, and a single value goes with every
 * item of a list. Where the first is empty, so is the result.
 */
export function eachPair<First extends Scalar, Second extends Scalar>(
  apply: (first: First, second: Second | null) => Scalar | null | Failure,
): (first: Value, second: Value) => Outcome {
  return (first, second) => {
    if (first === null) return null;
    if (!isList(first) && !isList(second)) return apply(first as First, second as Second | null);
    const [firsts, seconds] = [itemsOf(first), itemsOf(second)];
    if (firsts.length > 1 && seconds.length > 1 && firsts.length !== seconds.length) {
      return new Failure(`has ${firsts.length} values, which cannot be paired with ${seconds.length}`, first);
    }
    const results: (Scalar | null)[] = [];
    for (let at = 0; at < Math.max(firsts.length, seconds.length); at++) {
      const item = firsts[firsts.length > 1 ? at : 0];
      const other = seconds[seconds.length > 1 ? at : 0] ?? null;
      const result = item === null ? null : apply(item as First, other as Second | null);
      if (result instanceof Failure) return result;
      results.push(result);
    }
    return results;
  };
}
