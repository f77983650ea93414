import type { TableColumn } from "../../actions/definition.js";
import type { Operand, OrderedOperand } from "../../expressions/operand.js";
import type { ActionStatistics, OutputStatistics } from "../../statistics/document.js";
import type { ProfiledAttribute } from "../../statistics/profile.js";
import { Failure, type Outcome } from "../../values/value.js";
import type { StoredValues } from "../../values/value-store.js";
import type { OutputColumn } from "../../writers/definition.js";
import type { MergeRules } from "../../writers/merge/index.js";
import type { Declaration } from "../declarations.js";

/** A value that is not of its declared type. Typing alone reports it: to the checks that need it, it is old news. */
export class TypeFailure extends Failure {}

/** One reason for which records are rejected. */
export interface Cause {
  /** A record's events are listed in this order. */
  readonly order: number;
  readonly event: string;
  /** The attributes at fault, which open the detail. */
  readonly attributes: readonly string[];
  readonly typing: boolean;
  readonly counter: number;
  /** Whether the value that was found must be masked. */
  sensitive: boolean;
}

export interface KeyRule {
  readonly operands: readonly Operand[];
  readonly when?: Operand;
  /** A repeat is rejected for this cause, or only counted with this counter. */
  readonly repeat: Cause | number;
}

export interface ProfiledOperands {
  /** What the histogram counts. */
  readonly texts: Operand;
  /** The numbers or dates, for their range. */
  readonly ranged?: Operand;
}

export interface Sighting {
  /** How many records the run has read, up to and with this one. */
  readonly read: number;
  readonly values: readonly Outcome[];
}

/** A sequence whose numbers are looked up in the result that `output.merge` updates. */
export interface StoredNumbers {
  /** Its place in the merge's `sequences`. */
  readonly sequence: number;
  readonly key: readonly Operand[];
}

/** Each works on the rows that are still in play. A `when` narrows those to the ones for which it is true. */
export type Instruction =
  /** Takes the records of `select.skip` out of play. */
  | { readonly op: "skip" }
  | { readonly op: "order"; readonly operand: OrderedOperand; readonly when?: Operand; readonly stored?: StoredNumbers }
  /** Notes an event where the verdict is a Failure. The record stays in play until "settle". */
  | { readonly op: "check"; readonly verdict: Operand; readonly cause: Cause }
  | { readonly op: "settle" }
  /** Filters out the rows where the condition is neither true nor a Failure. */
  | { readonly op: "keep"; readonly condition: Operand; readonly counter?: number }
  | { readonly op: "count"; readonly counter: number; readonly when?: Operand }
  /** A record claims its keys only if it has no event and repeats none of them. */
  | { readonly op: "unique"; readonly rules: readonly KeyRule[] }
  /** The profiles from `first` on. */
  | { readonly op: "profile"; readonly first: number; readonly attributes: readonly ProfiledOperands[] }
  /** Each list's items become the values of the operand at the same place in `items`. */
  | { readonly op: "explode"; readonly lists: readonly Operand[]; readonly items: readonly Operand[] }
  /** Sends the rows whose values are new to an output. */
  | { readonly op: "collect"; readonly output: number; readonly when?: Operand }
  /** Shows each row to `see`, and changes nothing. Only for a plan that one thread runs. */
  | {
      readonly op: "watch";
      readonly operands: readonly Operand[];
      readonly when?: Operand;
      readonly see: (sighting: Sighting) => void;
    }
  /** The records are kept. Each row goes to the first of these outputs that takes it. */
  | { readonly op: "deliver"; readonly to: readonly { readonly output: number; readonly when?: Operand }[] };

export interface PlannedOutput {
  readonly kind: Extract<OutputStatistics["kind"], "result" | "route" | "collect" | "rejects">;
  /** Absolute. The result and the rejects get theirs from the run. */
  readonly path?: string;
  readonly columns: readonly OutputColumn[];
  /** One for each column; for the rejects, one for each source attribute. */
  readonly operands: readonly Operand[];
  /** For each column, whether it holds sensitive values. */
  readonly sensitive: readonly boolean[];
}

export interface PlannedAction extends Omit<ActionStatistics, "counts"> {
  readonly counters: ReadonlyMap<string, number>;
}

export interface AttributeState {
  readonly name: string;
  readonly value: Operand;
  /** Whether it is in the result. */
  readonly shown: boolean;
  /** Only while it has the source's value, which the declaration vouches for. */
  readonly declaration?: Declaration;
}

/** How a record stands at one point of the macro. */
export interface Checkpoint {
  /** The last instruction before that point. */
  readonly after: Instruction;
  readonly attributes: readonly AttributeState[];
  /** The action that ends there. */
  readonly step?: { readonly action: PlannedAction; readonly cause: Cause; readonly when?: Operand };
}

export interface Plan {
  readonly instructions: readonly Instruction[];
  readonly counters: number;
  readonly actions: readonly PlannedAction[];
  /** For each gate that measures records, the counters of those that offend, and of all. */
  readonly gateCounters: readonly ({ readonly offences: number; readonly measured: number } | undefined)[];
  /** The source's attributes, then from `resultProfilesFrom` on the result's. */
  readonly profiles: readonly ProfiledAttribute[];
  readonly resultProfilesFrom: number;
  /** The result is the first and the rejects are the second. */
  readonly outputs: readonly PlannedOutput[];
  readonly merge?: MergeRules;
  /** Whether the text of a malformed record may hold a sensitive value. */
  readonly withholdsRaw: boolean;
  /** The columns that the macro names, and those of them that every file must have. */
  readonly expected: readonly string[];
  readonly needed: readonly string[];
  /** One before the first action, and one after each. */
  readonly checkpoints: readonly Checkpoint[];
  readonly isSensitive: (operand: Operand) => boolean;
}

export const RESULT = 0;
export const REJECTS = 1;

/** A reference table as plain data, by the names that the macro uses for its columns. */
export type TableData = ReadonlyMap<string, TableColumn<StoredValues>>;

/** What is known of a source once it is open. */
export interface SourceLayout {
  readonly columns: readonly string[];
  /** See `ReaderDefinition.repeatsAttributes`. */
  readonly repeatsAttributes: boolean;
}
