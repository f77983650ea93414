// Values are plain data, so that they cross threads unchanged.

import { LIMITS } from "./limits.js";

export const SCALAR_TYPES = ["string", "number", "boolean", "date"] as const;
export type ScalarType = (typeof SCALAR_TYPES)[number];

/** A number that a double would not write back whole, as plain decimal text without needless zeros. */
export interface ExactNumber {
  readonly digits: string;
}

export type Numeric = number | ExactNumber;

export interface DateValue {
  /** Since 1970 UTC. For a calendar day, its midnight in UTC. */
  readonly millis: number;
  /** The zone of calendar arithmetic, as luxon names it; null for a calendar day, which no zone shifts. */
  readonly zone: string | null;
}

export interface ScalarOf {
  string: string;
  number: Numeric;
  boolean: boolean;
  date: DateValue;
}

export type Scalar = ScalarOf[ScalarType];
export type List = readonly (Scalar | null)[];

/** Empty is always null: never "" and never a list without items. */
export type Value = Scalar | List | null;

/**
 * Returned, never thrown, for a value that cannot be handled. It reads `"FOUND" REASON`, as in
 * `"31/02" is not a date in the format dd/MM/yyyy`. Only `found` may hold data, so that it can be masked.
 */
export class Failure {
  constructor(
    readonly reason: string,
    readonly found: Value = null,
  ) {}
}

export type Outcome = Value | Failure;

export function isList(value: unknown): value is List {
  return Array.isArray(value);
}

export function isDate(value: unknown): value is DateValue {
  return typeof value === "object" && value !== null && "millis" in value;
}

export function isExactNumber(value: unknown): value is ExactNumber {
  return typeof value === "object" && value !== null && "digits" in value;
}

/** Any value as a list: a single value is its only item, and empty has none. */
export function itemsOf(value: Value): List {
  return isList(value) ? value : value === null ? [] : [value];
}

export const TOO_MANY_ITEMS = new Failure(`would have more than the limit of ${LIMITS.producedItems} items`);
export const TOO_MANY_CHARACTERS = new Failure(
  `would have more than the limit of ${LIMITS.producedCharacters} characters`,
);

/** Makes a list that stays within the limits, on its items and on their characters together. */
export class ListBuilder {
  readonly items: (Scalar | null)[] = [];
  private characters = 0;

  /** Adds a value, or each item of a list. Gives the Failure that it was handed, or one for passing a limit. */
  add(outcome: Outcome): Failure | undefined {
    if (outcome instanceof Failure) return outcome;
    if (isList(outcome)) {
      for (const item of outcome) this.push(item);
    } else this.push(outcome);
    if (this.items.length > LIMITS.producedItems) return TOO_MANY_ITEMS;
    return this.characters > LIMITS.producedCharacters ? TOO_MANY_CHARACTERS : undefined;
  }

  private push(item: Scalar | null): void {
    if (typeof item === "string") this.characters += item.length;
    this.items.push(item === "" ? null : item);
  }
}

/** Lifts a function of one scalar to values: empty stays empty, and a list fails if one of its items does. */
export function eachItem<In extends Scalar>(apply: (item: In) => Scalar | null | Failure): (value: Value) => Outcome {
  return (value) => {
    if (value === null) return null;
    if (!isList(value)) return apply(value as In);
    const results = new ListBuilder();
    for (const item of value) {
      const failure = results.add(item === null ? null : apply(item as In));
      if (failure) return failure;
    }
    return results.items;
  };
}

/** No value, or only spaces. */
export function isBlank(value: Value): boolean {
  return value === null || (typeof value === "string" && value.trimStart() === "");
}
