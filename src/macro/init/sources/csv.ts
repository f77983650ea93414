import type { SourceSettings } from "../../../readers/source-settings.js";
import { isSound, type Sample, sampleOf, textsOf, trialOf } from "../sample.js";
import { type Examination, filledLines } from "./examination.js";

const TRIAL_RECORDS = 2000;
const USUAL_DELIMITERS = [",", ";", "\t", "|", "\x01"];
/** Those that the reader does not find itself. */
const RARE_DELIMITERS = ["~|~", "|~|", "||", "::", "~", "^", "¦", "§", "\x1f"];

/** Whether most lines hold one of the delimiters, and as often as each other. */
export function looksDelimited(text: string): boolean {
  if (/^"?sep=./i.test(text)) return true;
  const lines = filledLines(text.slice(0, 256 * 1024).replace(/"[^"]*"/g, '""'), 200);
  return [...USUAL_DELIMITERS, ...RARE_DELIMITERS].some((mark) => {
    const counts = lines.map((line) => line.split(mark).length);
    const usual = counts.toSorted((a, b) => a - b)[counts.length >> 1];
    const regular = lines.filter((_, at) => counts[at] === usual);
    // "Lovelace, Ada" in columns that are padded with spaces, or in sentences.
    const isPunctuation = mark === "," && regular.every((line) => !/,\S/.test(line) && / {2}|\w \w+ \w+ \w/.test(line));
    const isDecimal = mark === "," && regular.every((line) => !/\D,|,\D/.test(line) && line.includes("  "));
    return usual > 1 && regular.length > lines.length * 0.6 && !isPunctuation && !isDecimal;
  });
}

/** Whether spaces or brackets divide most lines away from any delimiter, whose marks then lie within values. */
export function hasSpacedFields(text: string): boolean {
  const lines = filledLines(text, 200).map((line) => line.slice(0, 4000).replace(/"[^"]*"/g, '""'));
  const gaps = (line: string): number => line.match(/[^\s,;|~^](?: {2,}|\] \[)(?=[^\s,;|~^])/g)?.length ?? 0;
  return lines.filter((line) => gaps(line) > 1).length > lines.length * 0.8;
}

/** A colon or a space is in any text, so it divides fields only if it does so in every line, and beside numbers. */
export function plainDelimiter(text: string): string | undefined {
  const lines = filledLines(text, 200);
  if (lines.length < 3 || USUAL_DELIMITERS.some((usual) => lines[0].includes(usual))) return undefined;
  return [":", " "].find((mark) => {
    const rows = lines.map((line) => line.trim().split(mark));
    const isNumeric = (column: number): boolean => rows.slice(1).every((row) => /^-?[\d.]+$/.test(row[column]));
    const { length } = rows[0];
    const isTable = length > (mark === ":" ? 3 : 2) && rows.every((row) => row.length === length);
    // Lines with spaces need a header, and those with colons must not owe them to a time.
    const isTelling = mark === " " ? !/\d/.test(lines[0]) : !/\b\d\d:\d\d:\d\d\b/.test(lines[0]);
    return isTable && isTelling && [...rows[0].keys()].some(isNumeric);
  });
}

export async function examineCsv({ specimen, text, given, notes }: Examination): Promise<SourceSettings> {
  const start = { header: true, ...rareDelimiter(text), ...given };
  let best = await sampleOf(specimen, start, TRIAL_RECORDS);
  let settings: SourceSettings = { delimiter: best.found.delimiter, ...rareDelimiter(text) };
  const adopt = async (change: SourceSettings, isBetter: (trial: Sample) => boolean): Promise<boolean> => {
    if (Object.keys(change).some((option) => option in given)) return false;
    const trial = await trialOf(specimen, { ...start, ...settings, ...change, ...given }, TRIAL_RECORDS);
    if (trial === undefined || !isBetter(trial)) return false;
    [best, settings] = [trial, { ...settings, ...change }];
    return true;
  };
  const mends = (trial: Sample): boolean => faults(trial) * 2 < faults(best) && sound(trial) >= sound(best);
  const doesNoHarm = (trial: Sample): boolean => faults(trial) <= faults(best);

  if (isSingleQuoted(text, String(settings.delimiter ?? given.delimiter))) await adopt({ quote: "'" }, doesNoHarm);
  if (/\\"[^,;|\t\n"]/.test(text)) await adopt({ escape: "\\" }, doesNoHarm);
  if (faults(best) > 0 && text.includes("\\")) await adopt({ escape: "\\" }, mends);
  if (faults(best) > 0 && /^#/m.test(text)) await adopt({ comment: "#" }, mends);
  if (faults(best) > 0 && !hasQuotedFields(best, text)) await adopt({ quote: false }, mends);
  // A few short records are damage. Many are the habit of a program that leaves out the empty fields at the end.
  const areOftenShort = faults(best) > Math.max(2, best.records.length / 5);
  if (areOftenShort && (await adopt({ ragged: "pad" }, mends))) {
    notes.doubt('Many records have fewer fields than the header. "ragged": "pad" takes the last ones to be empty.');
  }
  if (sound(best) < 2 && faults(best) > 2 && (await adopt({ skipLines: 1, header: false }, mends))) {
    notes.doubt(
      'The first line has fewer fields than the records. "skipLines" drops it, and the columns are numbered.',
    );
  }
  return settings;
}

function sound({ records }: Sample): number {
  return records.filter(isSound).length;
}

function faults(sample: Sample): number {
  return sample.records.length - sound(sample);
}

/** One that the first lines all hold equally often, where the first line has no usual one beside it. */
function rareDelimiter(text: string): SourceSettings {
  const lines = filledLines(text, 10);
  const delimiter = RARE_DELIMITERS.find((mark) => {
    const names = lines.at(0)?.split(mark) ?? [];
    const isAlone = !names.some((name) => USUAL_DELIMITERS.some((usual) => name.includes(usual)));
    return names.length > 1 && isAlone && lines.every((line) => line.split(mark).length === names.length);
  });
  const found = delimiter ?? plainDelimiter(text);
  return found === undefined ? {} : { delimiter: found };
}

function isSingleQuoted(text: string, delimiter: string): boolean {
  const lines = filledLines(text, 50);
  const hasQuoted = (line: string): boolean => line.split(delimiter).some((field) => /^'.+'$/.test(field.trim()));
  return lines.filter(hasQuoted).length > lines.length / 2;
}

/** Whether quotes enclose any field, so that without them its value would change. */
function hasQuotedFields({ records }: Sample, text: string): boolean {
  const lines = text.split("\n", (records.at(-1)?.line ?? 0) + 1);
  return records.some((record) => textsOf(record).some((value) => lines[record.line - 1]?.includes(`"${value}"`)));
}
