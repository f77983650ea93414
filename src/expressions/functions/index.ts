// The allow-list: all that an expression can call.

import { SettingError } from "../../values/errors.js";
import { suggestion } from "../../values/names.js";
import { BOOLEAN, TEXT } from "../operand.js";
import { isItems, isTruthy } from "../runtime/datum.js";
import {
  type Call,
  type Callable,
  type Callables,
  compileCall,
  routine,
  special,
  table,
  termOf,
} from "../terms/callable.js";
import { concatenation } from "../terms/operators.js";
import { type Cell, commonShape, type Term, variable } from "../terms/term.js";
import { DATE_METHODS } from "./date-methods.js";
import { JSON_FUNCTIONS } from "./json.js";
import { LIST_METHODS } from "./list-methods.js";
import { NUMBER_FUNCTIONS, NUMBER_METHODS } from "./numbers.js";
import { PATTERN_METHODS } from "./pattern-methods.js";
import { SQL_FUNCTIONS } from "./sql-functions.js";
import { TEXT_METHODS } from "./text-methods.js";

const char = SQL_FUNCTIONS.get("char")!;
const fromCodes = special(1, Infinity, (codes, call) =>
  concatenation(codes.map((code) => char.compile({ ...call, args: [code] }))),
);

export const JAVASCRIPT_FUNCTIONS: Callables = new Map([
  ...NUMBER_FUNCTIONS,
  ...JSON_FUNCTIONS,
  ...table({
    "Array.isArray": routine(["any"], BOOLEAN, isItems),
    Boolean: routine(["any"], BOOLEAN, isTruthy),
    String: routine(["text"], TEXT, (text) => text),
    "String.fromCharCode": fromCodes,
    "String.fromCodePoint": fromCodes,
  }),
]);

const METHODS: Callables = new Map([
  ...LIST_METHODS,
  ...TEXT_METHODS,
  ...PATTERN_METHODS,
  ...NUMBER_METHODS,
  ...DATE_METHODS,
]);

/** The functions of SQL answer to their names in any case. */
export function findFunction(name: string, others?: Callables): Callable | undefined {
  return others?.get(name) ?? SQL_FUNCTIONS.get(name.toLowerCase());
}

export function callFunction(call: Call, others?: Callables): Term {
  const { name } = call;
  const callable = findFunction(name, others);
  if (callable) return compileCall(callable, { ...call, name: `${name}()` });
  throw new SettingError(
    `There is no function "${name}".${suggestion(name, [...SQL_FUNCTIONS.keys(), ...(others?.keys() ?? [])])}`,
  );
}

export function isMethod(name: string): boolean {
  return METHODS.has(name);
}

export function callMethod({ name, args, scope }: Call): Term {
  const method = METHODS.get(name);
  if (!method)
    throw new SettingError(`An expression cannot call a method "${name}".${suggestion(name, METHODS.keys())}`);
  const call = { name: `.${name}()`, args, scope };
  const ofLists = LIST_METHODS.get(name);
  return ofLists && ofLists !== method ? callEither(method, ofLists, call) : compileCall(method, call, 1);
}

/** A method that both strings and lists have. Only the record can tell whether a source repeats an attribute. */
function callEither(ofText: Callable, ofLists: Callable, call: Call): Term {
  const receiver = termOf(call.args[0], call.name);
  if (receiver.list) return compileCall(ofLists, call, 1);
  if (receiver.constant && receiver.type === "string") return compileCall(ofText, call, 1);
  const cell: Cell = { value: null };
  const args = [variable(receiver, () => cell.value), ...call.args.slice(1)];
  const [onText, onList] = [ofText, ofLists].map((callable) => compileCall(callable, { ...call, args }, 1));
  const { run } = receiver;
  const shape = receiver.type === "string" ? onText : { type: commonShape([onText, onList]).type, list: false };
  return variable(shape, () => (isItems((cell.value = run())) ? onList.run() : onText.run()));
}
