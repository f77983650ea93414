import type { TProperties } from "@sinclair/typebox";
import type { Operand } from "../expressions/operand.js";
import type { Scope } from "../expressions/scope.js";
import type { Conversion } from "../values/conversion.js";
import type { Settings } from "../values/options.js";
import type { ScalarType } from "../values/value.js";
import type { Indexed } from "../values/value-store.js";

/** A reference table, loaded whole. While a macro is only being checked, it has no rows. */
export interface Table {
  /** What it was read from, for messages. Left out, its rows stand in the macro. */
  readonly file?: string;
  /** Throws a SettingError for an unknown name. */
  column(name: string): TableColumn;
}

export interface TableColumn<Values = Indexed> {
  readonly type: ScalarType;
  readonly sensitive: boolean;
  /** Whether any row has a list. */
  readonly hasLists: boolean;
  /** By row. */
  readonly values: Values;
}

/**
 * What an action may do to the records that reach it. `when`, `event` and `onError` are applied around these calls,
 * and a Failure in any operand that is handed over rejects the record.
 */
export interface Step extends Scope {
  /** With `type`, an attribute of another type is a fault in the macro. */
  read(name: string, type?: ScalarType): Operand;
  /** The attribute as text. One that only its declaration has typed gives the text that was read. */
  text(name: string): Operand;
  /** The attribute if there is one by that name, without asking that there be. */
  existing(name: string): Operand | undefined;
  /** The names of all attributes at this point, ignored ones too. */
  attributes(): readonly string[];
  table(name: string): Table;
  /** Converts each item. A source cell that the file itself types as a date or number satisfies any format. */
  convert(value: Operand, conversion: Conversion): Operand;

  /** An attribute that exists keeps its place, and a new one goes last. */
  write(name: string, value: Operand): void;
  /** Rejects the records for which `verdict` is a Failure. */
  check(verdict: Operand): void;
  /** Rejects each record whose `keys` equal those of an earlier one, as text, unless all are empty. */
  rejectRepeats(keys: readonly Operand[]): void;
  /** Filters out the records for which `condition` is not true. */
  keep(condition: Operand): void;
  /** Counts the records for which `condition` is true, under this name in the statistics. */
  count(counter: string, condition: Operand): void;
  /** Makes one row for each position of these lists. */
  explode(names: readonly string[]): void;
  /** Publishes the distinct combinations of these attributes, in the order in which they first appear. */
  collect(path: string, names: readonly string[]): void;

  rename(name: string, to: string): void;
  /** Puts the attribute in the result, or leaves it out. */
  show(name: string, shown: boolean): void;
  /** From here on the result has exactly these attributes, in this order. */
  arrange(attributes: readonly (readonly [name: string, value: Operand])[]): void;
}

/** Shown in the help and the manual, and run as a test. */
export interface ActionExample<Given> {
  readonly title: string;
  /** The action as it stands in `transform`, without its name. */
  readonly settings: Given & { readonly when?: string; readonly event?: string; readonly onError?: "empty" };
  /** Other keys of the macro that the example needs, such as `attributes` or `tables`. */
  readonly macro?: Readonly<Record<string, unknown>>;
  /** The source, as the lines of a CSV file. */
  readonly input: readonly string[];
  /** The result, as the lines of a CSV file, with "now" at 2027-01-04T00:00:00Z. */
  readonly result: readonly string[];
}

export interface ActionDefinition<Options extends TProperties = TProperties> {
  readonly name: string;
  /** Only checks may stand in `reject`. Every other action also takes `onError`. */
  readonly group: "checks" | "values" | "text" | "dates" | "lists";
  readonly description: string;
  /** Each with a description. `action`, `description`, `when`, `event` and `onError` are added to them. */
  readonly options: Options;
  readonly examples: readonly ActionExample<Settings<Options>>[];
  /** Runs before the first record, once in each thread. Throws a SettingError for settings that cannot work. */
  plan(settings: Settings<Options>, step: Step): void | Promise<void>;
}

export function defineAction<Options extends TProperties>(definition: ActionDefinition<Options>): ActionDefinition {
  return definition;
}
