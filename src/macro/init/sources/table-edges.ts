// Whether a table has a header, and whether totals or a closing line follow its records.

import { looksLikeRecord, SAMPLE_ROWS } from "../../../readers/header.js";
import { isFooterLabel } from "../../../readers/non-records.js";
import type { SourceSettings } from "../../../readers/source-settings.js";
import { isSound, type Sample, type SampledRecord, textsOf, trialOf } from "../sample.js";
import type { Specimen } from "../specimen.js";

const LF = 0x0a;

/** Whether the first row is a record like the others, rather than their names. */
export async function lacksHeader(specimen: Specimen, settings: SourceSettings): Promise<boolean> {
  const sample = await trialOf(specimen, { ...settings, header: false }, SAMPLE_ROWS);
  const [first, ...rest] = sample?.records ?? [];
  if (first === undefined || !isSound(first)) return false;
  const names = textsOf(first);
  const below = rest
    .filter(isSound)
    .map((record) => ({ number: record.line, cells: textsOf(record) }))
    .filter(({ cells }) => cells.join() !== names.join());
  return (
    looksLikeRecord(names, below) ||
    names.some((name, at) =>
      isLikeValues(
        name,
        below.map(({ cells }) => cells[at]),
      ),
    )
  );
}

/** An address, or a code such as E0012 above others of its shape. */
function isLikeValues(name: string, values: readonly (string | undefined)[]): boolean {
  const shapeOf = (text = ""): string => (/^[^@\s]+@\S+\.\S+$/.test(text) ? "@" : text.replace(/\d/g, "9"));
  const shape = shapeOf(name);
  const isTelling = shape === "@" || (/999/.test(shape) && !/^(19|20)\d\d$/.test(name));
  return (
    isTelling && values.length > 0 && values.filter((value) => shapeOf(value) === shape).length > values.length / 2
  );
}

/** How many lines at the end the reader rejects as totals or notes. */
export async function footerLines(specimen: Specimen, settings: SourceSettings, sample: Sample): Promise<number> {
  const { records } = (sample.isWhole ? sample : await endSample(specimen, settings)) ?? { records: [] };
  const lastRecord = records.findLastIndex((record) => !isFooter(record));
  const footer = lastRecord < 0 ? [] : records.slice(lastRecord + 1);
  return footer.length === 0 ? 0 : footer[footer.length - 1].line - footer[0].line + 1;
}

function isFooter(record: SampledRecord): boolean {
  const cells = record.raw ? record.raw.split(/[,;|\t"]/) : textsOf(record);
  return !isSound(record) && isFooterLabel(cells.find((cell) => cell.trim() !== "")?.trim() ?? "");
}

/** The records of the file's first and last lines, joined. */
async function endSample(specimen: Specimen, settings: SourceSettings): Promise<Sample | undefined> {
  const { head, tail } = specimen;
  if (tail === undefined || tail.includes(0)) return undefined;
  const start = head.subarray(0, head.indexOf(LF, 8192) + 1);
  const end = tail.subarray(tail.lastIndexOf(LF, Math.max(0, tail.length - 8192)) + 1);
  const sample = await trialOf({ ...specimen, head: Buffer.concat([start, end]), isWhole: true }, settings);
  return sample?.isWhole ? sample : undefined;
}
