import { compareNumbers } from "../../values/numbers.js";
import { Failure, isDate, type Numeric, type Scalar, type ScalarType } from "../../values/value.js";
import { asScalar, convert } from "./coercions.js";
import { type Datum, isEmpty, isFields, isItems } from "./datum.js";
import { mayDescend, reported, spend } from "./evaluation.js";

export function typeOf(scalar: Scalar): ScalarType {
  if (typeof scalar === "string") return "string";
  if (typeof scalar === "boolean") return "boolean";
  return isDate(scalar) ? "date" : "number";
}

function magnitude(scalar: Exclude<Scalar, string>): Numeric {
  return typeof scalar === "boolean" ? Number(scalar) : isDate(scalar) ? scalar.millis : scalar;
}

function compareMagnitudes(left: Numeric, right: Numeric): number {
  if (typeof left === "number" && typeof right === "number") return left === right ? 0 : left - right;
  if (typeof left === "number" && !Number.isFinite(left)) return left;
  if (typeof right === "number" && !Number.isFinite(right)) return -right;
  return compareNumbers(left, right);
}

/** Negative, zero or positive; NaN where there is no order. Text converts to the type of the other side. */
function compareScalars(left: Scalar, right: Scalar): number | Failure {
  if (typeof left !== "string") {
    if (typeof right !== "string") return compareMagnitudes(magnitude(left), magnitude(right));
    const order = compareScalars(right, left);
    return typeof order === "number" ? -order : order;
  }
  if (typeof right === "string") {
    return !spend(left.length) ? NaN : left === right ? 0 : left < right ? -1 : 1;
  }
  const converted = convert(left, typeOf(right));
  return converted === null ? NaN : converted instanceof Failure ? converted : compareScalars(converted, right);
}

/** Like `compareScalars`, but null if either side is empty or fails. */
export function compare(left: Datum, right: Datum): number | null {
  if (typeof left === "number" && typeof right === "number") return compareMagnitudes(left, right);
  if (isDate(left) && isDate(right)) return left.millis - right.millis;
  if (isEmpty(left) || isEmpty(right)) return null;
  const first = asScalar(left);
  const second = asScalar(right);
  return first === null || second === null ? null : reported(compareScalars(first, second));
}

/** JavaScript's `==`, or `===` if `strict`. All that is empty is equal, and a list of one equals its item. */
export function areEqual(left: Datum, right: Datum, strict: boolean, depth = 0): boolean {
  if (typeof left === "string" && typeof right === "string") return spend(left.length) && left === right;
  if (typeof left === "number" && typeof right === "number") return left === right;
  if (isEmpty(left) || isEmpty(right)) return isEmpty(left) && isEmpty(right);
  if (isItems(left) || isItems(right)) {
    const first = isItems(left) ? left : [left];
    const second = isItems(right) ? right : [right];
    if (first.length !== second.length || !mayDescend(depth, first.length)) return false;
    return first.every((item, index) => areEqual(item, second[index], strict, depth + 1));
  }
  if (left === null || right === null || isFields(left) || isFields(right)) return left === right;
  return (!strict || typeOf(left) === typeOf(right)) && compareScalars(left, right) === 0;
}
