import type { Plan } from "../macro/planning/plan.js";
import type { Source, SourceHeader } from "../readers/source.js";
import { InputError } from "../values/errors.js";
import { matchName, nearestName } from "../values/names.js";

const MOST_SHOWN = 30;
const LONGEST_SHOWN = 200;

const quoted = (names: readonly string[]): string =>
  names
    .slice(0, MOST_SHOWN)
    .map((name) => JSON.stringify(name.slice(0, LONGEST_SHOWN)))
    .join(", ") + (names.length > MOST_SHOWN ? ` and ${names.length - MOST_SHOWN} more` : "");

function likelyCause(
  missing: readonly string[],
  { file, columns }: SourceHeader,
  plan: Plan,
  { fitsAny, isShown }: { readonly fitsAny: boolean; readonly isShown: boolean },
): string {
  const holder = columns.length === 1 && missing.find((name) => columns[0].toLowerCase().includes(name.toLowerCase()));
  if (holder && file.format === "csv" && !nearestName(holder, columns)) {
    return 'The whole header was read as one column: set "delimiter" in the source.';
  }
  const free = (isShown ? columns : []).filter((column) => matchName(column, plan.expected).length === 0);
  for (const name of missing) {
    const nearest = nearestName(name, free);
    if (nearest !== undefined)
      return `If "${nearest}" is meant, correct the macro, or declare "${name}": { "from": "${nearest}" }.`;
  }
  const isTable = ["csv", "excel", "fixed"].includes(file.format);
  if (!fitsAny && isTable)
    return 'This may be the wrong file, or not its header: see "header" and "skipLines" in the source.';
  return 'If it was renamed, say so with "from" in its declaration; if it may be absent, declare it "optional".';
}

/** Throws an InputError for the first file that lacks a column which the macro needs. */
export function checkColumns({ source, plan }: { readonly source: Source; readonly plan: Plan }): void {
  for (const header of source.headers()) {
    const { file, columns } = header;
    const has = (name: string): boolean => matchName(name, columns).length > 0;
    const missing = [...new Set(plan.needed)].filter((name) => !has(name));
    if (missing.length === 0) continue;
    if (columns.length === 0) throw new InputError(`${file.name} is empty: no record has ${quoted(missing)}.`);
    // What was taken for the header may be a record, with sensitive values in it.
    const fitsAny = plan.expected.some(has);
    const isShown = fitsAny || !plan.withholdsRaw;
    const found = isShown
      ? `Its columns are ${quoted(columns)}.`
      : `It has ${columns.length}, and none that the macro names.`;
    const cause = likelyCause(missing, header, plan, { fitsAny, isShown });
    throw new InputError(`${file.name} has no column ${quoted(missing)}. ${found} ${cause}`);
  }
}
