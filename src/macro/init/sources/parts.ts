// Files that hold several tables, of which a macro reads one.

import type { Input } from "../../../readers/definition.js";
import type { SourceSettings } from "../../../readers/source-settings.js";
import { named } from "../notes.js";
import { trialOf } from "../sample.js";
import type { Examination } from "./examination.js";

const MOST_TRIED = 12;
/** A part with this many records is no cover sheet or list of codes, so those after it are not tried. */
const ENOUGH_RECORDS = 200;

export async function examineExcel(examination: Examination): Promise<SourceSettings> {
  if (examination.given.sheet !== undefined) return {};
  const { sheetNames } = await import("../../../readers/excel/read.js");
  return largestPart(examination, "sheet", await namesIn(examination, sheetNames));
}

export async function examineAccess(examination: Examination): Promise<SourceSettings> {
  if (examination.given.table !== undefined) return {};
  const { tableNames } = await import("../../../readers/access/read.js");
  return largestPart(examination, "table", await namesIn(examination, tableNames));
}

/** Sets `option` to the first of the parts that have the most values. */
export async function largestPart(
  { specimen, given, notes }: Examination,
  option: string,
  parts: readonly string[],
): Promise<SourceSettings> {
  if (parts.length < 2) return parts.length === 0 ? {} : { [option]: parts[0] };
  let best = { part: parts[0], size: -1 };
  const empty = new Set<string>();
  for (const part of parts.slice(0, MOST_TRIED)) {
    const sample = await trialOf(specimen, { ...given, [option]: part }, ENOUGH_RECORDS);
    const size = sample === undefined ? -1 : sample.records.length * sample.columns.length;
    if (size > best.size) best = { part, size };
    if (size === 0) empty.add(part);
    if (sample?.isWhole === false) break;
  }
  const others = parts.filter((part) => part !== best.part && !empty.has(part));
  if (others.length > 0) {
    notes.doubt(
      `The macro reads "${best.part}", and not ${named(others)}. Choose another with --source ${option}=NAME.`,
    );
  }
  return { [option]: best.part };
}

async function namesIn({ specimen }: Examination, list: (input: Input) => AsyncIterable<string>): Promise<string[]> {
  const input = await (await specimen.whole()).open();
  try {
    const names: string[] = [];
    for await (const name of list(input)) names.push(name);
    return names;
  } finally {
    input.close();
  }
}
