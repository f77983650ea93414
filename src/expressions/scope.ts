import type { DateValue } from "../values/value.js";
import type { Operand } from "./operand.js";

/** All that an expression can reach. */
export interface Scope {
  /** The attribute as it stands at this point of the macro. An unknown name is reported by the scope. */
  read(name: string): Operand;
  readonly config: ReadonlyMap<string, string>;
  readonly now: DateValue;
}
