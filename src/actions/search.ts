// Finding an attribute's values among those that a macro or a table lists.

import { derive, type Operand, type Shape } from "../expressions/operand.js";
import { converter } from "../values/conversion.js";
import { keyOf } from "../values/text.js";
import { eachItem, Failure, isList, itemsOf, type Scalar, type ScalarType } from "../values/value.js";
import type { Indexed } from "../values/value-store.js";
import type { Step } from "./definition.js";
import { Positions } from "./positions.js";

export interface Listing {
  /** Empty ones are passed over, and each item of a list counts. */
  readonly values: Indexed;
  /** Left out, they are taken as text. */
  readonly type?: ScalarType;
  readonly ignoreCase?: boolean;
  /** Called for two positions that hold equal values. The first is the one that is found. */
  readonly onRepeat?: (first: number, again: number) => void;
}

type Use = (position: number | undefined, item: Scalar) => Scalar | null | Failure;

/** Reads values of `type` as a macro spells them: in plain notation, and dates as ISO or as the result has them. */
export function literalReader(type: ScalarType, step: Step): (item: Scalar) => Scalar | null | Failure {
  return converter({ type, ...(type === "date" && { format: ["iso", "yyyyMMddHHmmss"] }) }, step.now.millis);
}

/** Gives undefined for an item that is not of `type`. */
function keyMaker(type: ScalarType, step: Step, ignoreCase: boolean): (item: Scalar) => string | undefined {
  if (type === "string") return (item) => keyOf(item, ignoreCase);
  const read = literalReader(type, step);
  return (item) => {
    const typed = read(item);
    return typed === null || typed instanceof Failure ? undefined : keyOf(typed);
  };
}

/**
 * Prepares to search `listing` for each item of an attribute. The function that it gives makes an operand from what
 * `use` says of each item and the position at which it was found.
 *
 * Where either side is typed they compare by value, so 7 finds "007". A listed text that is not of the attribute's
 * type compares with the text that was read, so a date or a boolean can be listed as the source spells it.
 */
export function searchOf(step: Step, attribute: string, listing: Listing): (shape: Shape, use: Use) => Operand {
  const { values, ignoreCase = false, onRepeat } = listing;
  const operand = step.read(attribute);
  const type = operand.type === "string" || operand.type === "unknown" ? (listing.type ?? "string") : operand.type;
  const keyFor = keyMaker(type, step, ignoreCase);
  const byValue = new Positions();
  const bySpelling = new Positions();
  const add = (item: Scalar | null, position: number): void => {
    if (item === null) return;
    const valueKey = keyFor(item);
    const positions = valueKey === undefined ? bySpelling : byValue;
    const key = valueKey ?? keyOf(item, ignoreCase);
    const first = positions.claim(key, position);
    if (first !== undefined) onRepeat?.(first, position);
  };
  for (let position = 0; position < values.length; position++) {
    const value = values.at(position) ?? null;
    if (isList(value)) for (const item of value) add(item, position);
    else add(value, position);
  }

  const find = (item: Scalar): number | undefined => {
    const key = keyFor(item);
    return key === undefined ? undefined : byValue.find(key);
  };
  return (shape, use) => {
    if (bySpelling.size === 0) {
      const useEach = eachItem((item) => use(find(item), item));
      return derive(shape, [operand], useEach);
    }
    return derive(shape, [operand, step.text(attribute)], (value, text) => {
      const spellings = itemsOf(text).filter((_, position) => itemsOf(value)[position] !== null);
      let next = 0;
      return eachItem((item) => {
        const spelling = keyOf(spellings[next++] ?? null, ignoreCase);
        return use(find(item) ?? bySpelling.find(spelling), item);
      })(value);
    });
  };
}
