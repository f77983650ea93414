// Whether a table has a header, and whether totals or a closing line follow its records.

import { looksLikeRecord, SAMPLE_ROWS } from "../../../readers/header.js";
import type { SourceSettings } from "../../../readers/source-settings.js";
import { linesOf, type Notes } from "../notes.js";
import { isSound, type Sample, type SampledRecord, textsOf, trialOf } from "../sample.js";
import type { Specimen } from "../specimen.js";

const LF = 0x0a;
const MOST_FOOTER_RECORDS = 4;
const TOTAL = /^[^\p{L}\d]*((grand |sub)?totals?|totaux|totale|totaal|sum|summe|gesamt(summe)?)\b/iu;
const CLOSING =
  /^[^\p{L}\d]*((end of|eof|trailer|generated|exported|printed|(row|record) ?count)\b|\d[\d,.]* (rows?|records?|lines?)\b)|^[-=_*\s]+$/iu;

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
  return looksLikeRecord(names, below) || names.some((name, at) => isLikeValues(name, below.map(({ cells }) => cells[at])));
}

/** An address, or a code such as E0012 above others of its shape. */
function isLikeValues(name: string, values: readonly (string | undefined)[]): boolean {
  const shapeOf = (text = ""): string => (/^[^@\s]+@\S+\.\S+$/.test(text) ? "@" : text.replace(/\d/g, "9"));
  const shape = shapeOf(name);
  const isTelling = shape === "@" || (/999/.test(shape) && !/^(19|20)\d\d$/.test(name));
  return isTelling && values.length > 0 && values.filter((value) => shapeOf(value) === shape).length > values.length / 2;
}

/** How many lines at the end are no records. */
export async function footerLines(
  specimen: Specimen,
  settings: SourceSettings,
  sample: Sample,
  notes: Notes,
): Promise<number> {
  const { records } = (sample.isWhole ? sample : await endSample(specimen, settings)) ?? { records: [] };
  let body = records.length;
  const isFooter = (at: number): boolean => isClosing(records[at], records.slice(0, at), sample.isWhole);
  while (body > Math.max(1, records.length - MOST_FOOTER_RECORDS) && isFooter(body - 1)) body--;
  if (body < records.length) {
    const count = records[records.length - 1].line - records[body].line + 1;
    notes.doubt(`The file ends with a total or a closing line. "skipEndLines": ${count} drops it from every file.`);
    return count;
  }
  if (body > 1 && TOTAL.test(wordsOf(records[body - 1]))) {
    const place = sample.isWhole ? ` (${linesOf(records.slice(-1))})` : "";
    notes.doubt(`The last record${place} may be a total. If it is, add "skipEndLines": 1 to the source.`);
  }
  return 0;
}

/** Its words alone do not prove it: Total is also a company. */
function isClosing(record: SampledRecord, above: readonly SampledRecord[], isWhole: boolean): boolean {
  const words = wordsOf(record);
  if (!TOTAL.test(words) && !CLOSING.test(words)) return false;
  const filled = (one: SampledRecord): number => textsOf(one).filter((text) => text !== "").length;
  const others = above.filter((other) => isSound(other) && !TOTAL.test(wordsOf(other)) && !CLOSING.test(wordsOf(other)));
  const isSparser = others.slice(-20).filter((other) => filled(other) <= filled(record)).length * 10 < Math.min(others.length, 20);
  return !isSound(record) || isSparser || (isWhole && others.length > 1 && sumsUp(record, others));
}

function sumsUp(record: SampledRecord, above: readonly SampledRecord[]): boolean {
  // Without their signs, amounts with equally many decimals add up in any locale.
  const readings = [Number, (text: string): number => Number(text.replace(/[^\d-]/g, ""))];
  return textsOf(record).some((total, at) =>
    readings.some((read) => {
      const sum = above.reduce((soFar, { cells }) => soFar + read(cells[at]?.texts[0] ?? ""), 0);
      return sum !== 0 && Math.abs(sum - read(total)) < 0.005;
    }),
  );
}

function wordsOf(record: SampledRecord): string {
  return record.raw ?? textsOf(record).join(" ").trim();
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
