import { checkSource } from "../readers/source.js";
import type { SourceSettings } from "../readers/source-settings.js";
import { MacroError, type MacroFault } from "../values/errors.js";
import { checkOutput } from "../writers/check.js";
import type { Definitions, Macro } from "./macro.js";
import { checkOutputName } from "./output-names.js";
import { fillPath, resolvePath } from "./paths.js";
import { Faults } from "./planning/faults.js";
import { planMacro } from "./planning/index.js";
import { planTable } from "./planning/tables.js";

/** The settings of a source, with `{config.name}` filled in. */
export function filledSource({ config }: Macro, source: SourceSettings = {}): SourceSettings {
  const { path, files } = source;
  const fill = (text: string): string => fillPath(text, config);
  return {
    ...source,
    ...(path !== undefined && { path: typeof path === "string" ? fill(path) : path.map(fill) }),
    ...(files?.directory !== undefined && { files: { ...files, directory: fill(files.directory) } }),
  };
}

export function throwFaults(faults: readonly MacroFault[]): void {
  if (faults.length > 0) throw new MacroError(faults.toSorted((a, b) => a.line - b.line || a.column - b.column));
}

/** The faults that a macro which fits the schema can still have, as far as they show without its source. */
export async function faultsOf(macro: Macro, definitions: Definitions): Promise<MacroFault[]> {
  const { source, tables = {}, output = {}, statistics } = macro.settings;
  const now = Date.now();
  const faults = new Faults(macro);
  await faults.awaitAt(["source"], () => checkSource(filledSource(macro, source), definitions.readers));
  await faults.awaitAt(["output"], () => checkOutput(output));
  for (const kind of ["result", "rejects", "stats", "report", "junit"] as const) {
    faults.at(
      ["output", kind],
      () => output[kind] && checkOutputName(resolvePath(macro, output[kind]), definitions.writers),
    );
  }
  faults.at(["statistics"], () => statistics?.histograms && fillPath(statistics.histograms, macro.config));

  const planning = await planMacro({ macro, now }, definitions);
  for (const { kind, path } of planning.plan.outputs) {
    const place = kind === "route" ? ["output", "routes"] : ["transform"];
    faults.at(place, () => path && checkOutputName(path, definitions.writers));
  }
  const found = [...planning.faults];
  for (const [name, table] of Object.entries(tables)) {
    if ((table.source === undefined) === (table.records === undefined)) {
      faults.at(["tables", name], () => faults.add(`The table "${name}" needs either "source" or "records".`));
    }
    await faults.awaitAt(["tables", name, "source"], () =>
      checkSource(filledSource(macro, table.source), definitions.readers),
    );
    found.push(...planTable(macro, name, [...(planning.tableColumns.get(name) ?? [])], now).program.faults.all);
  }
  return [...faults.all, ...found];
}
