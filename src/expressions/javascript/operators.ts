import type { BinaryOperator, LogicalOperator, UnaryOperator } from "acorn";
import { SettingError } from "../../values/errors.js";
import { isDate } from "../../values/value.js";
import { BOOLEAN, NUMBER, TEXT, UNKNOWN } from "../operand.js";
import {
  add,
  type Arithmetic,
  bitwise,
  divide,
  multiply,
  negate,
  power,
  remainder,
  subtract,
} from "../runtime/arithmetic.js";
import { areEqual, typeOf } from "../runtime/comparison.js";
import { type Datum, isFields, isItems, isTruthy } from "../runtime/datum.js";
import { textFits } from "../runtime/evaluation.js";
import { asText } from "../runtime/texts.js";
import {
  arithmetic,
  calculate,
  comparableWith,
  firstPresent,
  firstThat,
  isOrdering,
  ordering,
} from "../terms/operators.js";
import { commonShape, computed, literal, type Term } from "../terms/term.js";

const ARITHMETIC: Partial<Record<BinaryOperator, Arithmetic>> = {
  "-": subtract,
  "*": multiply,
  "/": divide,
  "%": remainder,
  "**": power,
  "&": bitwise((left, right) => left & right),
  "|": bitwise((left, right) => left | right),
  "^": bitwise((left, right) => left ^ right),
  "<<": bitwise((left, right) => left << right),
  ">>": bitwise((left, right) => left >> right),
  ">>>": bitwise((left, right) => left >>> right),
};

function refusal(operator: string): SettingError {
  return new SettingError(`An expression cannot use the operator "${operator}".`);
}

/** Whether `+` joins it, rather than adds it. */
function isTextual(datum: Datum): boolean {
  return typeof datum === "string" || isItems(datum) || isDate(datum) || isFields(datum);
}

function plus(left: Term, right: Term): Term {
  const terms = [left, right];
  if (terms.some(({ type }) => type === "date") && terms.some(({ type }) => type === "number")) {
    throw new SettingError("A number cannot be added to a date. Use the action add-time.");
  }
  const joins = terms.some(({ type }) => type === "string" || type === "date");
  const adds = terms.every(({ type, list }) => type !== "unknown" && !list);
  const [first, second] = [left.run, right.run];
  return computed(joins ? TEXT : adds ? NUMBER : UNKNOWN, terms, () => {
    const one = first();
    const other = second();
    if (typeof one === "number" && typeof other === "number") return add(one, other);
    if (!isTextual(one) && !isTextual(other)) return calculate(add, one, other);
    const text = asText(one) + asText(other);
    return textFits(text.length) ? text : null;
  });
}

function equality(operator: "==" | "!=" | "===" | "!==", left: Term, right: Term): Term {
  const strict = operator.length === 3;
  const wanted = operator.startsWith("=");
  const first = (strict ? left : comparableWith(right, left)).run;
  const second = (strict ? right : comparableWith(left, right)).run;
  return computed(BOOLEAN, [left, right], () => areEqual(first(), second(), strict) === wanted);
}

export function binary(operator: BinaryOperator, left: Term, right: Term): Term {
  if (operator === "+") return plus(left, right);
  if (operator === "==" || operator === "!=" || operator === "===" || operator === "!==")
    return equality(operator, left, right);
  if (isOrdering(operator)) return ordering(operator, left, right, false);
  const operate = ARITHMETIC[operator];
  if (operate) return arithmetic(operate, left, right);
  throw refusal(operator);
}

function typeName(datum: Datum): string {
  return datum === null || isItems(datum) || isFields(datum) || isDate(datum) ? "object" : typeOf(datum);
}

export function unary(operator: UnaryOperator, term: Term): Term {
  const { run } = term;
  if (operator === "!") return computed(BOOLEAN, [term], () => !isTruthy(run()));
  if (operator === "typeof") return computed(TEXT, [term], () => typeName(run()));
  if (operator === "-") return arithmetic(negate, term, literal(0));
  if (operator === "+") return arithmetic((number) => number, term, literal(0));
  if (operator === "~") return binary("^", term, literal(-1));
  throw refusal(operator);
}

export function logical(operator: LogicalOperator, terms: readonly Term[]): Term {
  if (operator === "??") return firstPresent(terms);
  return firstThat(operator === "||" ? isTruthy : (datum) => !isTruthy(datum), terms);
}

export function conditional(test: Term, consequent: Term, alternate: Term): Term {
  const [holds, then, otherwise] = [test.run, consequent.run, alternate.run];
  return computed(commonShape([consequent, alternate]), [test, consequent, alternate], () =>
    isTruthy(holds()) ? then() : otherwise(),
  );
}
