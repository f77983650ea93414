// The methods of arrays. None changes its list: `sort` and `reverse` give a copy.

import { BOOLEAN, listOf, NUMBER, type Shape, single, TEXT, UNKNOWN } from "../operand.js";
import { asDouble } from "../runtime/coercions.js";
import { areEqual } from "../runtime/comparison.js";
import { asItems, type Datum, isEmpty, isItems, isTruthy, type Items } from "../runtime/datum.js";
import { fail, ITEM_WORK, listFits, mayDescend, produced, sizeOf, spend } from "../runtime/evaluation.js";
import { asText, joinItems } from "../runtime/texts.js";
import { applied, type Apply, type Callable, routine, special, table, termOf } from "../terms/callable.js";
import { invoker, lambdaOf } from "../terms/lambdas.js";
import { coerced } from "../terms/parameters.js";
import { commonShape, computed, literal, type Term, variable } from "../terms/term.js";

const sameList = ({ type }: Shape): Shape => listOf(type);
const itemOf = ({ type }: Shape): Shape => single(type);

/** The shape of a list whose items have this shape. */
export function listOfItems({ type, list }: Shape): Shape {
  return listOf(list ? "unknown" : type);
}

/** A single value is its own item 0. */
export function itemAt(list: Term, index: Term): Term {
  const { run } = list;
  const position = index.run;
  return computed(itemOf(list), [list, index], () => {
    const datum = run();
    const at = position();
    if (typeof at !== "number") return null;
    return isItems(datum) ? (datum[at] ?? null) : at === 0 ? datum : null;
  });
}

export function sizeOfList(list: Term): Term {
  const { run } = list;
  return computed(NUMBER, [list], () => {
    const datum = run();
    return isItems(datum) ? datum.length : isEmpty(datum) ? 0 : 1;
  });
}

/** Adds `items` to `result`, opening the lists among them down to `levels`. */
function flatten(items: Items, levels: number, result: Datum[] = [], depth = 0): Datum[] {
  if (!mayDescend(depth, items.length)) return result;
  for (const item of items) {
    if (!listFits(result.length)) break;
    if (levels > 0 && isItems(item)) flatten(item, levels - 1, result, depth + 1);
    else result.push(item);
  }
  return result;
}

/** The items of all `lists`, one list after the other. */
export function chained(lists: readonly Term[], needed: readonly boolean[] = []): Term {
  return applied(listOf(commonShape(lists).type), lists, (...values) => flatten(values.map(asItems), 1), needed);
}

/** A method that calls a function with each item, its position and the list. */
function iterating(
  gives: (list: Shape, body: Shape) => Shape,
  iterate: (items: Items, call: Apply) => Datum,
): Callable {
  return {
    least: 2,
    most: 2,
    compile: ({ args, name }) => {
      const list = coerced(termOf(args[0], name), "items", name);
      const lambda = lambdaOf(args[1], [itemOf(list), NUMBER, list], name);
      return overItems(gives(list, lambda.body), list, iterate, invoker(lambda));
    },
  };
}

/** Never constant, because the function may read the record. */
function overItems(shape: Shape, { run }: Term, iterate: (items: Items, call: Apply) => Datum, call: Apply): Term {
  return variable(shape, () => {
    const items = run();
    return isItems(items) && spend(sizeOf(items)) ? produced(iterate(items, call)) : null;
  });
}

function testing(
  gives: (list: Shape) => Shape,
  iterate: (items: Items, test: (item: Datum, index: number, all: Items) => boolean) => Datum,
): Callable {
  return iterating(gives, (items, call) => iterate(items, (item, index, all) => isTruthy(call(item, index, all))));
}

function reducing(method: "reduce" | "reduceRight"): Callable {
  return {
    least: 2,
    most: 3,
    compile: ({ args, name }) => {
      const list = coerced(termOf(args[0], name), "items", name);
      const lambda = lambdaOf(args[1], [UNKNOWN, itemOf(list), NUMBER, list], name);
      const initial = args.length > 2 ? termOf(args[2], name).run : undefined;
      const reduce = (items: Items, call: Apply): Datum =>
        initial ? items[method]<Datum>(call, initial()) : items.length === 0 ? null : items[method](call);
      return overItems(UNKNOWN, list, reduce, invoker(lambda));
    },
  };
}

/** By text, as JavaScript sorts without a function, and with empty items last. */
function byText(one: Datum, other: Datum): number {
  const [first, second] = [asText(one), asText(other)];
  if (!spend(first.length + ITEM_WORK) || first === second) return 0;
  return first === "" ? 1 : second === "" || first < second ? -1 : 1;
}

const sort: Callable = {
  least: 1,
  most: 2,
  compile: ({ args, name }) => {
    const list = coerced(termOf(args[0], name), "items", name);
    const order = args.length > 1 ? invoker(lambdaOf(args[1], [itemOf(list), itemOf(list)], name)) : byText;
    return overItems(list, list, (items, call) => items.toSorted((a, b) => asDouble(call(a, b)) ?? 0), order);
  },
};

function indexOf(items: Items, wanted: Datum, from = 0): number {
  const start = from < 0 ? items.length + from : from;
  return items.findIndex((item, index) => index >= start && areEqual(item, wanted, true));
}

function lastIndexOf(items: Items, wanted: Datum, from = Infinity): number {
  const end = from < 0 ? items.length + from : from;
  return items.findLastIndex((item, index) => index <= end && areEqual(item, wanted, true));
}

const reverse = routine(["items"], sameList, (items) => items.toReversed());

const toSpliced = special(3, Infinity, ([list, start, count, ...added], { name }) => {
  const args = [
    coerced(list, "items", name),
    coerced(start, "integer", name),
    coerced(count, "integer", name),
    ...added,
  ];
  const splice: Apply = (items, from, removed, ...rest) =>
    (items as Items).toSpliced(from as number, removed as number, ...rest);
  return applied(listOf(commonShape([list, ...added]).type), args, splice, [true, true, true]);
});

export const LIST_METHODS = table({
  get: special(1, 2, ([list, index = literal(0)], { name }) => itemAt(list, coerced(index, "integer", name))),
  size: special(1, 1, ([list]) => sizeOfList(list)),

  at: routine(["items", "integer"], itemOf, (items, index) => items.at(index) ?? null),
  concat: special(1, Infinity, (lists) => chained(lists, [true])),
  flat: routine(["items", "integer?"], sameList, (items, levels = 1) => flatten(items, levels)),
  includes: routine(["items", "any", "integer?"], BOOLEAN, (items, wanted, from) => indexOf(items, wanted, from) >= 0),
  indexOf: routine(["items", "any", "integer?"], NUMBER, indexOf),
  join: routine(["items", "filler?"], TEXT, (items, separator = ",") => joinItems(items, separator)),
  lastIndexOf: routine(["items", "any", "integer?"], NUMBER, lastIndexOf),
  reverse,
  slice: routine(["items", "integer?", "integer?"], sameList, (items, start, end) => items.slice(start, end)),
  sort,
  toReversed: reverse,
  toSorted: sort,
  toSpliced,
  with: routine(["items", "integer", "any"], listOf("unknown"), (items, index, item) =>
    index >= -items.length && index < items.length
      ? items.with(index, item)
      : fail("is not a position in the list", index),
  ),

  every: testing(
    () => BOOLEAN,
    (items, test) => items.every(test),
  ),
  filter: testing(sameList, (items, test) => items.filter(test)),
  find: testing(itemOf, (items, test) => items.find(test) ?? null),
  findIndex: testing(
    () => NUMBER,
    (items, test) => items.findIndex(test),
  ),
  findLast: testing(itemOf, (items, test) => items.findLast(test) ?? null),
  findLastIndex: testing(
    () => NUMBER,
    (items, test) => items.findLastIndex(test),
  ),
  flatMap: iterating(
    (_, body) => listOf(body.type),
    (items, call) => flatten(items.map(call), 1),
  ),
  map: iterating(
    (_, body) => listOfItems(body),
    (items, call) => items.map(call),
  ),
  reduce: reducing("reduce"),
  reduceRight: reducing("reduceRight"),
  some: testing(
    () => BOOLEAN,
    (items, test) => items.some(test),
  ),
});
