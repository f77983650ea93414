import path from "node:path";
import { single } from "../../expressions/operand.js";
import type { Profile, ProfiledAttribute } from "../../statistics/profile.js";
import { distinctInAnyCase } from "../../values/names.js";
import type { Value } from "../../values/value.js";
import { csv } from "../../writers/csv.js";
import type { Publication, StagedFile } from "../../writers/publication.js";
import { openRecordFile } from "../../writers/record-file.js";
import { type OutputSettings, settingsFor } from "../../writers/settings.js";

const COLUMNS = [
  { name: "value", ...single("string") },
  { name: "count", ...single("number") },
];
const ROWS_AT_ONCE = 10_000;
/** In characters, so that a name in any script fits the 255 bytes that file systems allow. */
const LONGEST_NAME = 60;

/** An attribute's name comes from the data, so all that a file system could read something into is replaced. */
function fileName(name: string): string {
  const safe = name
    .replace(/[^\p{L}\p{M}\p{N} ._-]|^[ .-]|[ .]$/gu, "_")
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "_$1");
  return [...safe].slice(0, LONGEST_NAME).join("");
}

/** One file for each attribute. Their names differ on a file system that disregards case, too. */
export function stageHistograms(
  folder: string,
  attributes: readonly ProfiledAttribute[],
  publication: Publication,
): StagedFile[] {
  const stems = distinctInAnyCase(attributes.map(({ name }) => fileName(name.normalize("NFC"))));
  return stems.map((stem) => publication.stage(path.join(folder, `${stem}.csv`), "histogram"));
}

export async function writeHistogram(
  file: StagedFile,
  profile: Profile,
  now: number,
  settings?: OutputSettings,
): Promise<void> {
  const records = await openRecordFile(file, csv, COLUMNS, settingsFor("histogram", settings));
  const rows: Value[][] = [];
  for (const { value, count } of profile.frequencies(now)) {
    if (rows.push([value, count]) === ROWS_AT_ONCE) await records.writeRows(rows.splice(0), []);
  }
  await records.writeRows(rows, []);
  await records.close();
}
