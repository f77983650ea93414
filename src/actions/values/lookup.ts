import { Type } from "@sinclair/typebox";
import { derive, single } from "../../expressions/operand.js";
import { InputError, SettingError } from "../../values/errors.js";
import { choice, described } from "../../values/options.js";
import { keyOf, textOf } from "../../values/text.js";
import { eachItem, Failure, isList, itemsOf, ListBuilder, type Outcome, type Value } from "../../values/value.js";
import { defineAction, type Table } from "../definition.js";
import { attribute, ignoreCase, match, optionalInto, table } from "../options.js";
import { searchOf } from "../search.js";

type Translation = (row: Value, item: Value) => Outcome;

const MISSING = -1;

function ambiguity(table: Table, name: string, match: string, rows: readonly [number, number]): Error {
  const { values, sensitive } = table.column(match);
  const found = sensitive ? "the same value" : JSON.stringify(textOf(values.at(rows[1])!));
  const message =
    `The column ${match} of the table ${name} is ambiguous: its rows ${rows[0] + 1} and ${rows[1] + 1} both match ` +
    `${found}, but give different results.`;
  return table.file === undefined ? new SettingError(message, match) : new InputError(`${table.file}: ${message}`);
}

const asText = eachItem(textOf);

function hasMiss(rows: Value): boolean {
  return isList(rows) ? rows.includes(MISSING) : rows === MISSING;
}

/** `rows` has the row of each item of `value`. A list that is taken for an item joins the list around it. */
function translateEach(translate: Translation, list: boolean): Translation {
  return (rows, value) => {
    if (value === null || !(list || isList(value))) return translate(rows, value);
    const results = new ListBuilder();
    for (const [position, item] of itemsOf(value).entries()) {
      const result = translate(itemsOf(rows)[position], item);
      const failure = result !== null || isList(value) ? results.add(result) : undefined;
      if (failure) return failure;
    }
    return results.items;
  };
}

export const lookup = defineAction({
  name: "lookup",
  group: "values",
  description: "Translates a value through a reference table. The statistics count the records with a miss.",
  options: {
    attribute,
    into: optionalInto,
    table,
    match: described(match, `${match.description} Equal values in it must not lead to different results.`),
    take: Type.String({ minLength: 1, description: "The table's column that gives the result." }),
    ignoreCase,
    onMissing: Type.Optional(
      choice(["reject", "keep", "empty"], {
        default: "reject",
        description: "For a value that is not in the table. With keep, columns of two types give a string.",
      }),
    ),
  },
  examples: [
    {
      title: "From labels to identifiers",
      macro: {
        tables: {
          roles: {
            records: [
              { label: "Clerk", id: "c7" },
              { label: "Buyer", id: "b3" },
            ],
          },
        },
      },
      settings: { attribute: "role", table: "roles", match: "label", take: "id", onMissing: "keep" },
      input: ["role", "Buyer", "Owner"],
      result: ["role", "b3", "Owner"],
    },
  ],
  plan({ attribute, into = attribute, table: name, match, take, ignoreCase, onMissing = "reject" }, step) {
    const value = step.read(attribute);
    const table = step.table(name);
    const { type: takenType, values: taken, hasLists } = table.column(take);
    const onRepeat = (first: number, again: number): void => {
      if (keyOf(taken.at(first)!) !== keyOf(taken.at(again)!)) throw ambiguity(table, name, match, [first, again]);
    };
    const search = searchOf(step, attribute, { ...table.column(match), ignoreCase, onRepeat });
    const rows = search({ type: "number", list: value.list }, (row) => row ?? MISSING);
    step.count("misses", derive(single("boolean"), [rows], hasMiss));

    const reason = `is not in column ${match} of the table ${name}`;
    const translate: Translation = (row, item) => {
      if (row !== MISSING) return row === null ? null : taken.at(row as number)!;
      if (onMissing === "reject") return new Failure(reason, item);
      return onMissing === "keep" ? item : null;
    };
    const shape = { type: takenType, list: value.list || hasLists };
    const result = derive(shape, [rows, value], translateEach(translate, shape.list));
    const isMixed = onMissing === "keep" && takenType !== value.type;
    step.write(into, isMixed ? derive({ ...shape, type: "string" }, [result], asText) : result);
  },
});
