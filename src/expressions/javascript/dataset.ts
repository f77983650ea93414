// The methods of `dataset`, which take an attribute's name.

import { SettingError } from "../../values/errors.js";
import { suggestion } from "../../values/names.js";
import { BOOLEAN } from "../operand.js";
import { isEmpty, isItems, isTruthy, type Datum } from "../runtime/datum.js";
import { asText } from "../runtime/texts.js";
import { type Argument, type Callable, compileCall, routine, special, table, termOf } from "../terms/callable.js";
import type { Context, Namespace } from "../terms/context.js";
import type { Term } from "../terms/term.js";

function anyValue(test: (value: string, text: string) => boolean): Callable {
  const passes = (item: Datum, text: string, exact: boolean): boolean =>
    item !== null && (exact ? test(asText(item), text) : test(asText(item).toLowerCase(), text.toLowerCase()));
  return routine(["any", "filler", "any?"], BOOLEAN, (value, text, caseSensitive = true) => {
    if (text === "") return false;
    const exact = isTruthy(caseSensitive);
    return isItems(value) ? value.some((item) => passes(item, text, exact)) : passes(value, text, exact);
  });
}

/** Each receives the attribute in the place of its name. */
const METHODS = table({
  contains: anyValue((value, text) => value.includes(text)),
  endsWith: anyValue((value, text) => value.endsWith(text)),
  equals: anyValue((value, text) => value === text),
  get: special(1, 1, ([attribute]) => attribute),
  isEmpty: routine(["any"], BOOLEAN, isEmpty),
  startsWith: anyValue((value, text) => value.startsWith(text)),
});

/** Names are resolved before the first record, so they cannot come from it. */
export function namedMember(context: Context, namespace: Namespace, name: Term): Term {
  if (name.constant) return context.member(namespace, asText(name.run()));
  throw new SettingError(`A name in ${namespace} must be written out, not computed from the record.`);
}

export function callDataset(context: Context, method: string, args: readonly Argument[]): Term {
  const name = `dataset.${method}()`;
  const callable = METHODS.get(method);
  if (!callable) throw new SettingError(`There is no ${name}.${suggestion(method, METHODS.keys())}`);
  const resolved = args.map((argument, index) =>
    index === 0 ? namedMember(context, "dataset", termOf(argument, name)) : argument,
  );
  return compileCall(callable, { name, args: resolved, scope: context.scope });
}
