// Whether a table has a header, and whether totals or a closing line follow its records.

import { looksLikeRecord, SAMPLE_ROWS } from "../../../readers/header.js";
import type { SourceSettings } from "../../../readers/source-settings.js";
import { isSound, type Sample, textsOf, trialOf } from "../sample.js";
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
  const valuesAt = (at: number): string[] => below.map(({ cells }) => cells[at]);
  return (
    looksLikeRecord(names, below) ||
    names.some((name, at) => isLikeValues(name, valuesAt(at))) ||
    names.every((name, at) => name !== "" && valuesAt(at).includes(name))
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

/** Whether the reader finds totals or notes at the end. */
export async function hasFooter(specimen: Specimen, settings: SourceSettings, sample: Sample): Promise<boolean> {
  const ends = sample.isWhole ? specimen : endsOf(specimen);
  if (ends === undefined) return false;
  const { records, isWhole } = (sample.isWhole ? sample : await trialOf(ends, settings)) ?? {};
  if (!isWhole || records === undefined || records.slice(-1).every(isSound)) return false;
  const without = await trialOf(ends, { ...settings, skipFooter: true });
  return without !== undefined && without.records.length < records.length;
}

/** The file's first and last lines, joined. */
function endsOf(specimen: Specimen): Specimen | undefined {
  const { head, tail } = specimen;
  if (tail === undefined || tail.includes(0)) return undefined;
  const start = head.subarray(0, head.indexOf(LF, 8192) + 1);
  const end = tail.subarray(tail.lastIndexOf(LF, Math.max(0, tail.length - 8192)) + 1);
  return { ...specimen, head: Buffer.concat([start, end]), isWhole: true };
}
