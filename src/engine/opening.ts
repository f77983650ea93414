import { filledSource } from "../macro/check.js";
import type { Definitions, Macro, Reading } from "../macro/macro.js";
import type { Plan, SourceLayout, TableData } from "../macro/planning/plan.js";
import { openSource, type Source } from "../readers/source.js";
import type { SourceOptions } from "./run-options.js";

/** With less, the code that runs once for each batch costs too much. More takes memory and saves no time. */
export const BATCH_BYTES = 1024 * 1024;

/** What the source and the tables of one run have in common. */
export interface Circumstances {
  readonly macro: Macro;
  readonly definitions: Definitions;
  readonly now: number;
  readonly batchBytes: number;
}

/** An open source, with the plan for its columns and the tables that the plan reads. */
export interface Planned extends Circumstances {
  readonly plan: Plan;
  readonly source: Source;
  readonly layout: SourceLayout;
  readonly tables: ReadonlyMap<string, TableData>;
}

export function circumstancesOf(macro: Macro, definitions: Definitions, options: SourceOptions): Circumstances {
  return {
    macro,
    definitions,
    now: options.now?.getTime() ?? Date.now(),
    batchBytes: options.batchBytes ?? BATCH_BYTES,
  };
}

export interface OpeningOptions extends SourceOptions {
  /** No more than about this many records will be looked at, so columns that first appear later are not searched for. */
  readonly mostRecords?: number;
}

/** Opens what the macro, or one of its tables, reads. `draft` is its plan without a layout. */
export async function openReading(
  { macro, definitions: { readers }, now, batchBytes }: Circumstances,
  { source: given, otherAttributes, select }: Reading,
  draft: Plan,
  { inputs = [], stdin, encoding, signal, mostRecords = Infinity }: OpeningOptions,
): Promise<{ source: Source; layout: SourceLayout }> {
  const source = await openSource({
    settings: { ...filledSource(macro, given), ...(encoding !== undefined && { encoding }) },
    expected: draft.expected,
    onlyExpected: otherAttributes === "ignore",
    mostRecords: (select?.skip ?? 0) + Math.min(mostRecords, select?.max ?? Infinity),
    readers,
    folder: macro.folder,
    inputs,
    stdin,
    batchBytes,
    now,
    signal,
  });
  const reader = readers.findLast(({ format }) => format === source.files[0]?.format);
  return { source, layout: { columns: source.columns, repeatsAttributes: reader?.repeatsAttributes === true } };
}
