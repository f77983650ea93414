import { throwFaults } from "../macro/check.js";
import type { Macro } from "../macro/macro.js";
import { planMacro } from "../macro/planning/index.js";
import type { TableData } from "../macro/planning/plan.js";
import { definitionsWith } from "../macro/plugins/index.js";
import { checkColumns } from "./fit.js";
import { circumstancesOf, type OpeningOptions, openReading, type Planned } from "./opening.js";

/** A macro with its tables loaded, its source open, and a plan for that source's columns. */
export interface Job extends Planned {
  /** The paths of all the files that it reads. */
  readonly inputs: readonly string[];
  close(): Promise<void>;
}

/** Throws if the source does not fit the macro, as far as that shows before the records are read. */
export async function openJob(macro: Macro, options: OpeningOptions = {}): Promise<Job> {
  const definitions = await definitionsWith(macro.plugins);
  const circumstances = circumstancesOf(macro, definitions, options);
  const { now } = circumstances;
  const draft = await planMacro({ macro, now }, definitions);
  throwFaults(draft.faults);

  const tables = new Map<string, TableData>();
  const inputs = [macro.file, ...macro.plugins];
  for (const [name, wanted] of draft.tableColumns) {
    const { data, paths } = await (await import("./tables.js")).loadTable(circumstances, name, [...wanted], options);
    tables.set(name, data);
    inputs.push(...paths);
  }

  const { source, layout } = await openReading(circumstances, macro.settings, draft.plan, options);
  try {
    const { plan, faults } = await planMacro({ macro, now, layout, tables }, definitions);
    throwFaults(faults);
    const job = {
      ...circumstances,
      plan,
      source,
      layout,
      tables,
      inputs: inputs.concat(source.paths),
      close: () => source.close(),
    };
    if (source.headersComplete) checkColumns(job);
    return job;
  } catch (error) {
    await source.close();
    throw error;
  }
}
