// The functions that both SQL and JavaScript call by name.

import { dateWriter } from "../../values/dates/index.js";
import { characterCount } from "../../values/text.js";
import { NUMBER, type Shape, TEXT } from "../operand.js";
import { asDate, asNumeric } from "../runtime/coercions.js";
import { type Datum, isItems } from "../runtime/datum.js";
import { fail, produced, sizeOf, spend, textFits } from "../runtime/evaluation.js";
import { asText, joinItems } from "../runtime/texts.js";
import {
  applied,
  type Apply,
  type Arguments,
  arityOf,
  type Callable,
  type Declared,
  kindOf,
  special,
  table,
} from "../terms/callable.js";
import { firstPresent } from "../terms/operators.js";
import { coerced } from "../terms/parameters.js";
import { computed, literal, prepared, type Term, variable } from "../terms/term.js";
import { character, insert, left, padder, positionIn, repeat, replace, right, substring } from "./characters.js";
import { itemAt, sizeOfList } from "./list-methods.js";

/** Applies a function position by position to the lists among its arguments. */
function acrossLists(apply: Apply, values: readonly Datum[]): Datum {
  const lists = values.filter(isItems);
  const uneven = lists.find((list) => list.length !== lists[0].length);
  if (uneven) return fail("has another number of values than the list that it goes with", asText(uneven));
  return lists[0].map((_, index) => {
    const row = values.map((value) => (isItems(value) ? value[index] : value));
    return row.every((value) => spend(sizeOf(value))) ? produced(apply(...row)) : null;
  });
}

function shapeAcross({ type }: Shape, terms: readonly Term[]): Shape {
  return { type, list: terms.some((term) => term.list) };
}

/** A function that applies to each value of a list in the place of a "text". The empty text is NULL to it. */
function perValue<const Takes extends readonly Declared[]>(
  takes: Takes,
  gives: Shape,
  apply: (...values: Arguments<Takes>) => Datum,
): Callable {
  const isText = takes.map((declared) => kindOf(declared) === "text");
  const plain = apply as Apply;
  const onItems: Apply = (...row) => {
    const texts = row.map((value, index) => (isText[index] ? asText(value) || null : value));
    return texts.includes(null) ? null : plain(...texts);
  };
  return special(...arityOf(takes), (terms, { name }) => {
    const args = terms.map((term, index) =>
      isText[index] ? textOrList(term) : coerced(term, kindOf(takes[index]), name),
    );
    // There are four parameters at most. Only the first two can be lists, and nothing else arrives as an object.
    const run: Apply = (a, b, c, d) =>
      typeof a === "object" || typeof b === "object"
        ? acrossLists(onItems, [a, b, c, d].slice(0, args.length))
        : plain(a, b, c, d);
    return applied(
      shapeAcross(gives, args),
      args,
      run,
      args.map(() => true),
    );
  });
}

function textOrList(term: Term): Term {
  const { run } = term;
  return computed(term, [term], () => {
    const datum = run();
    return isItems(datum) ? datum : asText(datum) || null;
  });
}

/** A conversion of each value. */
function eachValue(shape: Shape, term: Term, convert: (item: Datum) => Datum): Term {
  return applied(
    shapeAcross(shape, [term]),
    [term],
    (value) => (isItems(value) ? acrossLists(convert, [value]) : convert(value)),
    [true],
  );
}

/** An empty value adds nothing. */
function joinArguments(...values: Datum[]): Datum {
  let text = "";
  for (const value of values) {
    if (isItems(value)) return acrossLists((...row) => joinItems(row, ""), values);
    text += asText(value);
    if (!textFits(text.length)) return null;
  }
  return text;
}

const concat = special(1, Infinity, (terms) => applied(shapeAcross(TEXT, terms), terms, joinArguments, []));

const format = special(2, 2, ([date, pattern], { name }) => {
  // Checks the type, and a literal. A list converts item by item instead.
  coerced(date.list ? variable(date, date.run) : date, "date", name);
  const writer = prepared(pattern, (format) => dateWriter({ format }), "is not a date format");
  // Never constant, because the pattern may come from the record.
  return eachValue(TEXT, variable(date, date.run), (item) => {
    const value = asDate(item);
    return value && (writer()?.(value) ?? null);
  });
});

function listItem([list, position]: Term[], name: string): Term {
  const { run } = coerced(position, "integer", name);
  const index = computed(NUMBER, [position], () => {
    const number = run();
    return typeof number === "number" ? number - 1 : null;
  });
  return itemAt(list, index);
}

const char = perValue(["integer"], TEXT, character);
const length = perValue(["text"], NUMBER, characterCount);
const lower = perValue(["text"], TEXT, (text) => text.toLowerCase());
const upper = perValue(["text"], TEXT, (text) => text.toUpperCase());
const now = special(0, 0, (_, { scope }) => literal(scope.now));
const position = perValue(["text", "text", "integer?"], NUMBER, (search, text, start) =>
  positionIn(text, search, start),
);
const mid = perValue(["text", "integer", "integer?"], TEXT, substring);

/** By their names in lower case. */
export const SQL_FUNCTIONS = table({
  ascii: perValue(["text"], NUMBER, (text) => text.codePointAt(0) ?? null),
  char,
  chr: char,
  coalesce: special(1, Infinity, firstPresent),
  concat,
  format,
  insert: perValue(["text", "integer", "integer", "filler"], TEXT, insert),
  instr: perValue(["text", "text", "integer?", "integer?"], NUMBER, positionIn),
  lcase: lower,
  left: perValue(["text", "integer"], TEXT, left),
  len: length,
  length,
  listget: special(2, 2, (terms, { name }) => listItem(terms, name)),
  listgetstring: special(2, 2, (terms, { name }) => coerced(listItem(terms, name), "text", name)),
  listsize: special(1, 1, ([list]) => sizeOfList(list)),
  localtimestamp: now,
  locate: position,
  lower,
  lpad: perValue(["text", "integer", "filler?"], TEXT, padder("left")),
  ltrim: perValue(["text"], TEXT, (text) => text.trimStart()),
  mid,
  now,
  number: special(1, 1, ([term]) => eachValue(NUMBER, term, asNumeric)),
  position,
  repeat: perValue(["text", "integer"], TEXT, repeat),
  replace: perValue(["text", "filler", "filler"], TEXT, replace),
  right: perValue(["text", "integer"], TEXT, right),
  rpad: perValue(["text", "integer", "filler?"], TEXT, padder("right")),
  rtrim: perValue(["text"], TEXT, (text) => text.trimEnd()),
  space: perValue(["integer"], TEXT, (count) => repeat(" ", count)),
  string: perValue(["text"], TEXT, (text) => text),
  substr: mid,
  substring: mid,
  trim: perValue(["text"], TEXT, (text) => text.trim()),
  ucase: upper,
  upper,
});
