// How the text actions make operands of their functions.

import { constant, derive, listOf, type Operand, single } from "../../expressions/operand.js";
import { LIMITS } from "../../values/limits.js";
import {
  eachItem,
  Failure,
  isList,
  type List,
  ListBuilder,
  type Outcome,
  TOO_MANY_ITEMS,
  type Value,
} from "../../values/value.js";
import type { Step } from "../definition.js";

/** Empty where there is no such attribute yet. */
export function textIfAny(step: Step, name: string): Operand {
  return step.existing(name) ? step.text(name) : constant(single("string"), null);
}

/** One text for each text of the source. */
export function rewritten(source: Operand, rewrite: (text: string) => string | Failure): Operand {
  return derive({ type: "string", list: source.list }, [source], eachItem(rewrite));
}

/** A list for each. Where the source is itself a list, the lists of its items follow one another. */
export function divided(source: Operand, divide: (text: string) => List | Failure): Operand {
  function divideAll(items: List): List | Failure {
    const all = new ListBuilder();
    for (const item of items) {
      const failure = all.add(item === null ? null : divide(item as string));
      if (failure) return failure;
    }
    return all.items;
  }

  return derive(listOf("string"), [source], (value) => {
    if (value === null) return null;
    const parts = isList(value) ? divideAll(value) : divide(value as string);
    if (parts instanceof Failure) return parts;
    return parts.length > LIMITS.producedItems
      ? TOO_MANY_ITEMS
      : parts.length === 1 && parts[0] === null
        ? null
        : parts;
  });
}

/** `count` texts for each, worked out once and given as an operand each. Lists stay parallel to the source. */
export function severalOutputs(source: Operand, count: number, apply: (text: string) => List | Failure): Operand[] {
  // Lists do not nest, so the lists of the outputs stand end to end. One more item tells them from single results.
  function pack(value: Value): Outcome {
    if (!isList(value)) return value === null ? null : apply(value as string);
    const outputs = Array.from({ length: count }, () => new ListBuilder());
    for (const item of value) {
      const results = item === null ? [] : apply(item as string);
      if (results instanceof Failure) return results;
      for (let output = 0; output < count; output++) {
        const failure = outputs[output].add(results[output] ?? null);
        if (failure) return failure;
      }
    }
    return [...outputs.flatMap(({ items }) => items), null];
  }

  const packed = derive(listOf("string"), [source], pack);
  return Array.from({ length: count }, (_, output) =>
    derive({ type: "string", list: source.list }, [packed], (results) => {
      if (!isList(results)) return null;
      if (results.length === count) return results[output];
      const length = (results.length - 1) / count;
      return results.slice(output * length, (output + 1) * length);
    }),
  );
}
