import { Readable } from "node:stream";
import { throwFaults } from "../macro/check.js";
import { RESULT, type TableData } from "../macro/planning/plan.js";
import { planTable } from "../macro/planning/tables.js";
import { InputError, MacroError } from "../values/errors.js";
import { isList, type Value } from "../values/value.js";
import { ValueStore } from "../values/value-store.js";
import { faultAt } from "../macro/places.js";
import { checkColumns } from "./fit.js";
import { type Circumstances, openReading } from "./opening.js";
import { replay } from "./replay.js";
import type { SourceOptions } from "./run-options.js";
import type { RejectSample } from "../statistics/document.js";

export interface LoadedTable {
  readonly data: TableData;
  /** The files that it was read from. */
  readonly paths: readonly string[];
}

function unreadableRow({ macro }: Circumstances, name: string, { file, line, events }: RejectSample): Error {
  const why = events.map(({ detail }) => detail).join("; ");
  if (macro.settings.tables![name].source)
    return new InputError(`${file}:${line}: the table "${name}" has a row that cannot be read: ${why}.`);
  return new MacroError([
    faultAt(macro, ["tables", name, "records", line - 1], `This row does not fit its table: ${why}.`),
  ]);
}

/** Reads the `wanted` columns of a reference table, whole. */
export async function loadTable(
  circumstances: Circumstances,
  name: string,
  wanted: readonly string[],
  { stdin, signal }: SourceOptions,
): Promise<LoadedTable> {
  const { macro, now } = circumstances;
  const table = macro.settings.tables![name];
  const { records } = table;
  if (records?.length === 0) return { data: new Map(), paths: [] };

  // Rows that stand in the macro are read as JSON Lines, and so are typed and selected like any others.
  const inputs = records && [Readable.from([records.map((record) => JSON.stringify(record)).join("\n")])];
  const reading = { ...table, otherAttributes: "ignore" as const, ...(records && { source: { format: "json" } }) };
  const draft = planTable(macro, name, wanted, now).plan;
  const stdinIfNamed = [table.source?.path].flat().includes("-") ? stdin : undefined;
  const { source, layout } = await openReading(circumstances, reading, draft, { inputs, stdin: stdinIfNamed, signal });
  try {
    const planning = planTable(macro, name, wanted, now, records ? { ...layout, repeatsAttributes: false } : layout);
    throwFaults(planning.program.faults.all);
    const plan = records ? { ...planning.plan, needed: [] } : planning.plan;
    const job = { ...circumstances, source, layout, plan, tables: new Map(), select: table.select ?? {} };
    if (source.headersComplete) checkColumns(job);

    const stores = wanted.map(() => new ValueStore());
    const hasLists = wanted.map(() => false);
    const writeColumns = (columns: readonly (readonly Value[])[]): void => {
      for (const [position, column] of columns.entries()) {
        for (const value of column) stores[position].add(value);
        hasLists[position] ||= column.some(isList);
      }
    };
    const { samples } = await replay(job, [{ writeColumns }], {
      threads: 1,
      signal,
      hasEnough: ({ rejected }) => rejected > 0,
    });
    if (samples.length > 0) throw unreadableRow(circumstances, name, samples[0]);
    // An export that failed may leave a file without a record, which no gate catches here.
    checkColumns(job);
    const { columns, sensitive } = plan.outputs[RESULT];
    const entries = columns.map(({ name, type }, position) => {
      const traits = { sensitive: sensitive[position], hasLists: hasLists[position] };
      const values = stores[position].finish();
      return [name, { type: type === "unknown" ? "string" : type, ...traits, values }] as const;
    });
    return { data: new Map(entries), paths: source.paths };
  } finally {
    await source.close();
  }
}
