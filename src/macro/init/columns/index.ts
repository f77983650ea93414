import type { SourceSettings } from "../../../readers/source-settings.js";
import { isNamedLikeSecret } from "../../planning/sensitivity.js";
import { type Column, type Finding, tolerated } from "./column.js";
import { findDates } from "./dates.js";
import { namesSensitiveData } from "./names.js";
import { findAmounts, findNumbers } from "./numbers.js";
import { findAddresses, findBooleans } from "./words.js";

/** These mean empty in a column of text too. */
const SURELY_EMPTY = ["NULL", "null", "(null)", "\\N", "N/A", "n/a", "0000-00-00", "0000-00-00 00:00:00"];
/** These may be values in a column of text: NA is Namibia. */
const PERHAPS_EMPTY = ["NA", "NaN", "None", "none", "-", "--", "?", "."];

export interface Examined {
  /** Without the values that `emptyValues` names. */
  readonly column: Column;
  readonly finding?: Finding;
}

/** Whether few enough values contradict the finding for the macro to rely on it. */
export function holds({ column, finding }: Examined): boolean {
  return finding !== undefined && finding.misfits.length <= tolerated(column.values.length);
}

/** What each column holds, and the spellings of empty that stand among typed values. */
export function examineColumns(
  columns: readonly Column[],
  source: SourceSettings,
): { examined: Examined[]; emptyValues: string[] } {
  const examine = (column: Column, empties: readonly string[]): Examined => {
    const rest = { ...column, values: column.values.filter(({ text }) => !empties.includes(text)) };
    return { column: rest, finding: findingOf(rest, source.delimiter === ",") };
  };
  const candidates = source.emptyValues === undefined ? [...SURELY_EMPTY, ...PERHAPS_EMPTY] : [];
  const first = columns.map((column) => examine(column, candidates));
  const held = columns.map(
    ({ values }) => new Set(values.map(({ text }) => text).filter((text) => candidates.includes(text))),
  );
  const emptyValues = candidates.filter((spelling) => {
    const holders = first.filter((_, at) => held[at].has(spelling));
    return holders.some(holds) && (SURELY_EMPTY.includes(spelling) || holders.every(holds));
  });
  const isSettled = (at: number): boolean => [...held[at]].every((spelling) => emptyValues.includes(spelling));
  return {
    examined: columns.map((column, at) => (isSettled(at) ? first[at] : examine(column, emptyValues))),
    emptyValues,
  };
}

function findingOf(column: Column, commasDivide: boolean): Finding | undefined {
  const { name, words, values } = column;
  if (values.length === 0 || isNamedLikeSecret(name) || namesSensitiveData(words)) return undefined;
  const dates = findDates(column);
  if (dates && dates.misfits.length * 2 < values.length) return dates;
  return findNumbers(column, commasDivide) ?? findAmounts(column) ?? findBooleans(column) ?? findAddresses(column);
}
