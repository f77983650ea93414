import { SettingError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { suggestion } from "../../values/names.js";
import type { Outcome } from "../../values/value.js";
import { type Operand, place, type Shape } from "../operand.js";
import { evaluate, reported } from "../runtime/evaluation.js";
import type { Scope } from "../scope.js";
import { literal, type Term, variable } from "./term.js";

export const NAMESPACES = ["dataset", "config", "source"] as const;
export type Namespace = (typeof NAMESPACES)[number];

const PLACES = ["file", "line", "record"] as const;

export function isNamespace(name: string): name is Namespace {
  return NAMESPACES.some((namespace) => namespace === name);
}

export function nestedTooDeeply(limit: number = LIMITS.expressionNesting): SettingError {
  return new SettingError(`The expression is nested deeper than the limit of ${limit}.`);
}

/** One expression's view of its scope. It notes what the expression reads, and hands the values over at run time. */
export class Context {
  /** Each once, in the order in which `bind` takes their values. */
  readonly inputs: Operand[] = [];
  /** `value`, in the actions that go through a list. Its value comes before those of the inputs. */
  readonly item?: Term;
  private readonly cells: { value: Outcome }[] = [];
  private readonly terms = new Map<Operand | string, Term>();
  private depth = 0;

  constructor(
    readonly scope: Scope,
    item?: Shape,
  ) {
    if (item) this.item = this.argument(item);
  }

  member(namespace: Namespace, name: string): Term {
    if (namespace === "dataset") return this.input(this.scope.read(name));
    if (namespace === "config") {
      const { config } = this.scope;
      const value = config.get(name);
      if (value !== undefined) return literal(value === "" ? null : value);
      throw new SettingError(`The macro's config has no "${name}".${suggestion(name, config.keys())}`);
    }
    const found = PLACES.find((candidate) => candidate === name);
    if (found) return this.input(place(found), found);
    throw new SettingError(`There is no source.${name}, only ${PLACES.join(", ")}.${suggestion(name, PLACES)}`);
  }

  /** Compiles a part that is one level deeper. */
  nested<Part>(compile: () => Part): Part {
    if (++this.depth > LIMITS.expressionNesting) throw nestedTooDeeply();
    const part = compile();
    this.depth--;
    return part;
  }

  /** A function of the values that `run` reads. */
  bind(run: () => Outcome): (...values: Outcome[]) => Outcome {
    const { cells } = this;
    const [first, second] = cells;
    if (cells.length === 1) {
      return (value) => {
        first.value = value;
        return evaluate(run);
      };
    }
    if (cells.length === 2) {
      return (one, other) => {
        first.value = one;
        second.value = other;
        return evaluate(run);
      };
    }
    return (...values) => {
      for (let index = 0; index < cells.length; index++) cells[index].value = values[index];
      return evaluate(run);
    };
  }

  private input(operand: Operand, key: Operand | string = operand): Term {
    let term = this.terms.get(key);
    if (!term) {
      term = { ...this.argument(operand), operand };
      this.terms.set(key, term);
      this.inputs.push(operand);
    }
    return term;
  }

  private argument(shape: Shape): Term {
    const cell: { value: Outcome } = { value: null };
    this.cells.push(cell);
    return variable(shape, () => (typeof cell.value === "object" ? reported(cell.value) : cell.value));
  }
}
