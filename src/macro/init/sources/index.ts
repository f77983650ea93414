import { extensionOf } from "../../../readers/files/formats.js";
import type { SourceSettings } from "../../../readers/source-settings.js";
import { InputError } from "../../../values/errors.js";
import type { Notes } from "../notes.js";
import { type Sample, sampleOf } from "../sample.js";
import type { Specimen } from "../specimen.js";
import { examineCsv, hasSpacedFields, looksDelimited, plainDelimiter } from "./csv.js";
import { guessEncoding, headText, refuseNonText } from "./encoding.js";
import { type Examiner, filledLines } from "./examination.js";
import { examineFixed, fixedLayout } from "./fixed.js";
import { binaryFormat, isBinaryFormat, textFormat } from "./format.js";
import { examineLog, logLayout } from "./log.js";
import { examineJson, examineLdif, examineXml } from "./nested.js";
import { examineAccess, examineExcel } from "./parts.js";
import { hasFooter, lacksHeader } from "./table-edges.js";

const EXAMINERS: Readonly<Record<string, Examiner | undefined>> = {
  csv: examineCsv,
  excel: examineExcel,
  ldif: examineLdif,
  fixed: examineFixed,
  xml: examineXml,
  line: examineLog,
  json: examineJson,
  access: examineAccess,
};

/** Padded text that runs on for longer than this without a line end holds several records. */
const UNBROKEN_LENGTH = 240;

/** The settings that read a file, and the first records as they read them. `set` wins over what is found. */
export async function findSource(
  specimen: Specimen,
  set: SourceSettings,
  notes: Notes,
): Promise<{ source: SourceSettings; sample: Sample }> {
  const { given, text } = await identify(specimen, set, notes);
  const { format } = given;
  let source: SourceSettings = { ...given, ...(await EXAMINERS[format]?.({ specimen, text, given, notes })), ...given };
  const mayLackHeader = (format === "csv" || format === "excel") && source.header === undefined;
  let sample = await sampleOf(specimen, mayLackHeader ? { ...source, header: true } : source);
  if (mayLackHeader && sample.found.titleLines === undefined && (await lacksHeader(specimen, source))) {
    notes.doubt("The first row looks like a record, so the columns are numbered. If not, add --source header=true.");
    source = { ...source, header: false };
    sample = await sampleOf(specimen, source);
  }
  const mayHaveFooter = ["csv", "excel", "fixed"].includes(format) && source.skipFooter === undefined;
  if (mayHaveFooter && (await hasFooter(specimen, source, sample))) {
    notes.fact('The file ends with a total or a note, which "skipFooter" filters out.');
    source = { ...source, skipFooter: true };
    if (sample.isWhole) sample = await sampleOf(specimen, source);
  }
  return { source, sample };
}

async function identify(
  specimen: Specimen,
  set: SourceSettings,
  notes: Notes,
): Promise<{ given: SourceSettings & { format: string }; text: string }> {
  const { name, head } = specimen;
  if (head.length === 0) throw new InputError(`${name} is empty.`);
  const binary = set.format ?? binaryFormat(specimen);
  if (binary !== undefined && isBinaryFormat(binary)) return { given: { format: binary, ...set }, text: "" };

  const guessed = set.encoding === undefined ? await guessEncoding(specimen) : undefined;
  const text = await headText(specimen, guessed ?? (set.encoding as string | undefined));
  if (set.encoding === undefined) refuseNonText(name, text);
  if (guessed !== undefined) {
    notes.doubt(`The file is not UTF-8, and ${guessed} is a guess. If accents come out wrong, change "encoding".`);
  }
  const format = set.format ?? textFormat(name, text) ?? plainFormat(name, text, set);
  return { given: { format, ...(guessed !== undefined && { encoding: guessed }), ...set }, text };
}

/** For text that neither opens in a telling way nor has a telling name. */
function plainFormat(name: string, text: string, set: SourceSettings): string {
  if (set.delimiter !== undefined) return "csv";
  if ((set.widths ?? set.columns ?? set.recordLength) !== undefined) return "fixed";
  if ((set.pattern ?? set.recordStart) !== undefined || logLayout(text)) return "line";
  if (text.length > UNBROKEN_LENGTH && !text.trimEnd().includes("\n") && text.includes("   ")) {
    if (fixedLayout(text, set)?.recordLength !== undefined) return "fixed";
    throw new InputError(`${name} has no line ends. Set "recordLength" to the length of its records, such as 80.`);
  }
  const isLog = extensionOf(name) === ".log";
  const isFixed = (): boolean => !isLog && /\S {2,}\S|^\S+ {2}/m.test(text) && fixedLayout(text, set) !== undefined;
  if (looksDelimited(text) && !(hasSpacedFields(text) && (isLog || isFixed()))) return "csv";
  if (isFixed()) return "fixed";
  if (!isLog && plainDelimiter(text) !== undefined) return "csv";
  const [first = "", ...others] = filledLines(text, 50);
  const isOneColumn = /^[\p{L}_]\S*$/u.test(first.trim()) && others.length > 0;
  const hasHeader = /^[^ ]+([,;\t|][^ ]+)+$/.test(first.trim());
  return !isLog && (isOneColumn || hasHeader) ? "csv" : "line";
}
