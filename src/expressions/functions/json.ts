import { visit } from "jsonc-parser";
import { parsePlainNumber } from "../../values/numbers.js";
import { TEXT, UNKNOWN } from "../operand.js";
import type { Datum } from "../runtime/datum.js";
import { fail, listFits, mayDescend, OBJECT_WORK, spend } from "../runtime/evaluation.js";
import { jsonOf } from "../runtime/texts.js";
import { routine, table } from "../terms/callable.js";

const WIDEST_INDENT = 10;

/** Leaves the parser, which has no other way to stop. */
class Abandoned extends Error {}

/** Unlike JSON.parse, it keeps every digit of a number. */
function parse(text: string): Datum {
  const root: Datum[] = [];
  const open: (Datum[] | Map<string, Datum>)[] = [root];
  let name = "";
  const put = (datum: Datum): void => {
    const parent = open[open.length - 1];
    const size = Array.isArray(parent) ? parent.push(datum) : parent.set(name, datum).size;
    if (!listFits(size) || !mayDescend(open.length - 2, 1)) throw new Abandoned();
  };
  const begin = (container: Datum[] | Map<string, Datum>): void => {
    spend(OBJECT_WORK);
    put(container);
    open.push(container);
  };
  try {
    visit(
      text,
      {
        onObjectBegin: () => begin(new Map()),
        onArrayBegin: () => begin([]),
        onObjectEnd: () => void open.pop(),
        onArrayEnd: () => void open.pop(),
        onObjectProperty: (property) => void (name = property),
        onLiteralValue: (value: Datum, offset, length) =>
          put(typeof value === "number" ? (parsePlainNumber(text.slice(offset, offset + length)) ?? value) : value),
        onError: () => {
          throw new Abandoned();
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (!(error instanceof Abandoned)) throw error;
    return fail("is not JSON", text);
  }
  return root[0];
}

function stringify(datum: Datum, replacer: Datum = null, space: Datum = null): Datum {
  if (replacer !== null) return fail("gives JSON.stringify a replacer, which it does not take");
  const indent =
    typeof space === "number" ? "".padEnd(Math.min(space, WIDEST_INDENT)) : typeof space === "string" ? space : "";
  return datum === null ? null : jsonOf(datum, indent.slice(0, WIDEST_INDENT));
}

export const JSON_FUNCTIONS = table({
  "JSON.parse": routine(["string"], UNKNOWN, (text) => (text === "" ? null : parse(text))),
  "JSON.stringify": routine(["any", "any?", "any?"], TEXT, stringify),
});
