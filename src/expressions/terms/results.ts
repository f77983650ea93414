// Where a term's value leaves the expression, and becomes an operand's.

import { SettingError } from "../../values/errors.js";
import { joinList, splitList } from "../../values/text.js";
import { isList, type Scalar, type ScalarType, type Value } from "../../values/value.js";
import { constant, derive, listOf, type Operand, type Shape, TEXT } from "../operand.js";
import { asScalar, asValue, convert } from "../runtime/coercions.js";
import { typeOf } from "../runtime/comparison.js";
import { isItems } from "../runtime/datum.js";
import { produced, reported } from "../runtime/evaluation.js";
import { asText } from "../runtime/texts.js";
import type { Context } from "./context.js";
import { computed, settled, type Term } from "./term.js";

function typed(item: Scalar | null, type: ScalarType): Scalar | null {
  if (item === null || typeOf(item) === type) return item;
  return type === "string" ? asText(item) : reported(convert(item, type));
}

/** Gives the term's value as `shape` has it. A type that is "unknown" leaves the value as it is. */
export function resultOf(term: Term, { type, list }: Shape): () => Value {
  const { run } = term;
  const types = [term.type, type];
  if (types.includes("date") && (types.includes("boolean") || type === "number")) {
    throw new SettingError(`The expression gives a ${term.type}, where a ${type} is needed.`);
  }
  if (list) {
    return () => {
      const value = asValue(run());
      const items = value === null || isList(value) ? value : [value];
      return type === "unknown" ? items : (items?.map((item) => typed(item, type)) ?? null);
    };
  }
  if (type === "unknown") return () => asValue(run());
  if (type === "string") return () => asValue(asText(run()));
  return () => typed(asScalar(asValue(run())), type);
}

/** An expression's part in `splitAtBars`: a bar in its text is data, and separates nothing. */
export function guardBars(term: Term): Term {
  const { run } = term;
  return computed(TEXT, [term], () => {
    const datum = run();
    return isItems(datum) ? asText(datum) : joinList([asText(datum)], "|");
  });
}

/** Text in the place of a list is read as one, with bars between its items. */
export function splitAtBars(term: Term): Term {
  const { run } = term;
  return computed(listOf("string"), [term], () => {
    const text = asText(run());
    return text === "" ? null : produced(splitList(text, "|"));
  });
}

export function operandOf(term: Term, context: Context, wanted: Shape): Operand {
  const shape = wanted.type === "unknown" ? { type: term.type, list: wanted.list || term.list } : wanted;
  if (term.operand && term.type === shape.type && term.list === shape.list) return term.operand;
  const run = resultOf(term, shape);
  if (term.constant) return constant(shape, settled(shape, run).run() as Value);
  return derive(shape, context.inputs, context.bind(run));
}
