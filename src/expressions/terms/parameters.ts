import { SettingError } from "../../values/errors.js";
import type { DateValue, Numeric } from "../../values/value.js";
import { BOOLEAN, listOf, NUMBER, type Shape, single, TEXT } from "../operand.js";
import { asBoolean, asDate, asDouble, asNumeric, asScalar } from "../runtime/coercions.js";
import { asItems, type Datum, isItems, type Items } from "../runtime/datum.js";
import { asText } from "../runtime/texts.js";
import { settled, type Term, variable } from "./term.js";

/** What a function receives for each kind of parameter. An empty argument makes the call empty, except where noted. */
export interface Received {
  /** Anything, as text. */
  text: string;
  /** Anything, as text; empty is "". */
  filler: string;
  /** What a method of strings is called on: one text. */
  string: string;
  number: Numeric;
  double: number;
  integer: number;
  boolean: boolean;
  date: DateValue;
  items: Items;
  /** As it is, even if empty. */
  any: Datum;
}

export type Parameter = keyof Received;

interface Coercion {
  readonly shape?: Shape;
  readonly refuses: readonly Shape["type"][];
  /** Makes the closure itself, so that the usual case costs one test. */
  readonly wrap: (run: () => Datum) => () => Datum;
}

function asInteger(datum: Datum): number | null {
  const double = asDouble(datum);
  return double === null ? null : Math.trunc(double) || 0;
}

function asString(datum: Datum): string | null {
  const scalar = asScalar(datum);
  return scalar === null ? null : asText(scalar);
}

const COERCIONS: Record<Exclude<Parameter, "any">, Coercion> = {
  text: {
    shape: TEXT,
    refuses: [],
    wrap: (run) => () => {
      const datum = run();
      return typeof datum === "string" || datum === null ? datum : asText(datum);
    },
  },
  filler: { shape: TEXT, refuses: [], wrap: (run) => () => asText(run()) },
  string: {
    shape: TEXT,
    refuses: ["number", "boolean", "date"],
    wrap: (run) => () => {
      const datum = run();
      return typeof datum === "string" ? datum : asString(datum);
    },
  },
  number: { shape: NUMBER, refuses: ["date"], wrap: (run) => () => asNumeric(run()) },
  double: { shape: NUMBER, refuses: ["date"], wrap: (run) => () => asDouble(run()) },
  integer: { shape: NUMBER, refuses: ["date"], wrap: (run) => () => asInteger(run()) },
  boolean: { shape: BOOLEAN, refuses: ["date"], wrap: (run) => () => asBoolean(run()) },
  date: { shape: single("date"), refuses: ["boolean"], wrap: (run) => () => asDate(run()) },
  items: {
    refuses: [],
    wrap: (run) => () => {
      const datum = run();
      return datum === null || isItems(datum) ? datum : asItems(datum);
    },
  },
};

/** `term` as the parameter receives it. `user` names the function or operator in a message. */
export function coerced(term: Term, parameter: Parameter, user: string): Term {
  if (parameter === "any") return term;
  const { shape = listOf(term.type), refuses, wrap } = COERCIONS[parameter];
  if (refuses.includes(term.type)) {
    const hint = parameter === "string" ? " Make it text first, with string(…) or format(…)." : "";
    throw new SettingError(`${user} needs a ${shape.type}, not a ${term.type}.${hint}`);
  }
  return (term.constant ? settled : variable)(shape, wrap(term.run));
}
