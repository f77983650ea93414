import { SettingError } from "../../values/errors.js";
import type { Pattern } from "../../values/patterns/index.js";
import type { Shape } from "../operand.js";
import type { Datum } from "../runtime/datum.js";
import { produced, sizeOf, spend } from "../runtime/evaluation.js";
import type { Scope } from "../scope.js";
import { coerced, type Parameter, type Received } from "./parameters.js";
import { type Cell, computed, type Term } from "./term.js";

export interface RegexArgument {
  readonly pattern: Pattern;
  readonly global: boolean;
}

export interface Lambda {
  /** One for each parameter that it declares. */
  readonly cells: readonly Cell[];
  readonly body: Term;
  /** What one call costs, apart from the texts and lists that it goes through. */
  readonly work: number;
}

export interface LambdaArgument {
  /** The method that takes the function knows what its parameters will hold. */
  readonly compile: (parameters: readonly Shape[]) => Lambda;
}

export type Argument = Term | RegexArgument | LambdaArgument;

export interface Call {
  /** As messages show it. */
  readonly name: string;
  /** A method's receiver comes first. */
  readonly args: readonly Argument[];
  readonly scope: Scope;
}

/** A function or method that expressions may call. */
export interface Callable {
  readonly least: number;
  readonly most: number;
  readonly compile: (call: Call) => Term;
}

export type Callables = ReadonlyMap<string, Callable>;

export function table(entries: Record<string, Callable>): Callables {
  return new Map(Object.entries(entries));
}

/** `receivers` is 1 for a method: its user does not count the receiver as an argument. */
export function compileCall({ least, most, compile }: Callable, call: Call, receivers = 0): Term {
  const { length } = call.args;
  if (length >= least && length <= most) return compile(call);
  const [from, to] = [least - receivers, most - receivers];
  const range = from === to ? `${from}` : to === Infinity ? `at least ${from}` : `${from} to ${to}`;
  const noun = (to === Infinity ? from : to) === 1 ? "argument" : "arguments";
  throw new SettingError(`${call.name} takes ${range} ${noun}, not ${length - receivers}.`);
}

export function termOf(argument: Argument, user: string): Term {
  if ("run" in argument) return argument;
  throw new SettingError(`${user} cannot take ${"pattern" in argument ? "a regular expression" : "a function"} there.`);
}

function termsOf({ args, name }: Call): Term[] {
  return args.map((argument) => termOf(argument, name));
}

/** A function that decides itself how its arguments run. */
export function special(least: number, most: number, compile: (terms: Term[], call: Call) => Term): Callable {
  return { least, most, compile: (call) => compile(termsOf(call), call) };
}

/** A parameter's kind, with a question mark if it may be left out. */
export type Declared = Parameter | `${Parameter}?`;

export type Arguments<Takes extends readonly Declared[]> = {
  [Index in keyof Takes]: Takes[Index] extends `${infer Kind extends Parameter}?`
    ? Received[Kind] | undefined
    : Received[Takes[Index] & Parameter];
};

export function kindOf(declared: Declared): Parameter {
  return declared.replace("?", "") as Parameter;
}

export function arityOf(takes: readonly Declared[]): [least: number, most: number] {
  return [takes.filter((declared) => !declared.endsWith("?")).length, takes.length];
}

/** A plain function of values. `gives` may depend on the first argument. */
export function routine<const Takes extends readonly Declared[]>(
  takes: Takes,
  gives: Shape | ((first: Term) => Shape),
  apply: (...values: Arguments<Takes>) => Datum,
): Callable {
  return special(...arityOf(takes), (terms, { name }) => {
    const args = terms.map((term, index) => coerced(term, kindOf(takes[index]), name));
    const needed = args.map((_, index) => kindOf(takes[index]) !== "any");
    return applied(typeof gives === "function" ? gives(terms[0]) : gives, args, apply as Apply, needed);
  });
}

export type Apply = (...values: Datum[]) => Datum;

/** `apply` on the values of `args`, within the limits. It is empty if one of the `needed` values is. */
export function applied(shape: Shape, args: readonly Term[], apply: Apply, needed: readonly boolean[]): Term {
  const runs = args.map((term) => term.run);
  const [first, second] = runs;
  if (args.length === 1 && needed[0]) {
    return computed(shape, args, () => {
      const value = first();
      return value !== null && spend(sizeOf(value)) ? produced(apply(value)) : null;
    });
  }
  if (args.length === 2 && needed[0] && needed[1]) {
    return computed(shape, args, () => {
      const value = first();
      const other = value === null ? null : second();
      return other !== null && spend(sizeOf(value) + sizeOf(other)) ? produced(apply(value, other)) : null;
    });
  }
  // Reused: a call cannot start again before it has ended.
  const values = runs.map((): Datum => null);
  return computed(shape, args, () => {
    let read = 0;
    for (let index = 0; index < runs.length; index++) {
      const value = runs[index]();
      if (value === null && needed[index]) return null;
      values[index] = value;
      read += sizeOf(value);
    }
    return spend(read) ? produced(apply(...values)) : null;
  });
}
