import { commonest } from "../../../readers/csv/sample.js";
import { isFooterLabel } from "../../../readers/non-records.js";
import type { SourceSettings } from "../../../readers/source-settings.js";
import { escapePattern } from "../../../values/patterns/index.js";
import type { Examination } from "./examination.js";
import { columnStarts, type Line } from "./gutters.js";

const MOST_LINES = 10_000;
const MOST_TITLE_LINES = 12;
const LONGEST_LINE = 4000;
/** The last column is widened to a multiple of this, unless all lines are equally long. */
const SPARE_WIDTH = 50;
const RULER = /^[\s+|]*[-=_]{2}[-=_\s+|]*$/;

interface Report {
  /** The lines above the table, blank ones included. */
  readonly titles: readonly string[];
  readonly header?: string;
  readonly body: readonly string[];
  /** Lets only records through, where rulers and page headings come between them. */
  readonly match?: string;
}

/** Undefined if the text has no columns that line up. */
export function fixedLayout(text: string, given: SourceSettings): SourceSettings | undefined {
  const recordLength = (given.recordLength as number | undefined) ?? recordLengthOf(text);
  const all = recordLength === undefined ? text.split("\n", MOST_LINES) : pieces(text, recordLength);
  const skipped = Number(given.skipLines ?? 0);
  const lines = all.slice(skipped).map((line) => line.replace(/^\f/, ""));
  if (lines.some((line) => line.length > LONGEST_LINE)) return undefined;
  const { titles, header, body, match } = reportOf(lines, given);
  const inBytes = given.unit === "bytes" || (given.encoding === undefined && isPaddedInBytes(body));
  const units = (line: string): Line => (inBytes ? Buffer.from(line).toString("latin1") : unitsOf(line));
  const starts = columnStarts(body.map(units), header === undefined ? undefined : units(header));
  if (starts.length < 2 && recordLength === undefined) return undefined;

  const lengths = [header ?? "", ...body].filter(Boolean).map((line) => units(line).length);
  const [longest, last] = [Math.max(...lengths), starts.at(-1) ?? 0];
  const isEven = lengths.length > 10 && lengths.every((length) => length === longest);
  const end = recordLength ?? (isEven ? longest : last + Math.ceil((longest - last + 10) / SPARE_WIDTH) * SPARE_WIDTH);
  return {
    ...(titles.some(hasText) && { skipLines: skipped + titles.length }),
    ...(recordLength !== undefined && { recordLength }),
    ...(inBytes && { unit: "bytes" }),
    widths: starts.map((start, at) => (starts.at(at + 1) ?? end) - start),
    ...(header === undefined && { header: false }),
    ...(match !== undefined && { match }),
  };
}

export function examineFixed({ text, given, notes }: Examination): SourceSettings {
  if (given.widths !== undefined || given.columns !== undefined) return {};
  const layout = fixedLayout(text, given) ?? { widths: [LONGEST_LINE] };
  notes.doubt("The widths follow the spaces that the sampled lines share. Columns that touch are taken as one.");
  if (layout.match !== undefined)
    notes.fact('"match" filters out the rulers, headings and closing lines of the report.');
  return layout;
}

function reportOf(lines: readonly string[], given: SourceSettings): Report {
  const tops = [...lines.keys()]
    .slice(0, MOST_TITLE_LINES)
    .filter((at) => hasText(lines[at]) && !RULER.test(lines[at]));
  const reports = (given.header === false ? [] : given.skipLines === undefined ? tops : tops.slice(0, 1)).map((top) =>
    reportUnder(lines.slice(0, 300), top),
  );
  const width = ({ body, header }: Report): number =>
    header !== undefined && (given.header === true || isNames(header))
      ? columnStarts(withoutEnd(body), header).length
      : 0;
  // What has no digit may be a header as well as a record, so a title must be set apart or be narrower than the table.
  const plausible = reports.filter(({ titles }, at) => at === 0 || isTitle(titles, lines));
  const widths = plausible.map(width);
  const best = Math.max(...widths);
  if (best > 1) {
    const { titles, header, body, match } = reportUnder(lines, plausible[widths.indexOf(best)].titles.length);
    return { titles, header, body: withoutEnd(body), match };
  }
  return { titles: [], body: withoutEnd(lines.filter(hasText)) };
}

function isTitle(titles: readonly string[], lines: readonly string[]): boolean {
  const [before, header, after = ""] = lines.slice(titles.length - 1);
  const fields = (line: string): number => line.trim().split(/ {2,}/).length;
  return (
    !hasText(before) ||
    RULER.test(before) ||
    RULER.test(after) ||
    titles.every((title) => fields(title) < fields(header))
  );
}

function reportUnder(lines: readonly string[], top: number): Report {
  const [titles, header] = [lines.slice(0, top), lines[top]];
  const below = lines.slice(top + 1).filter(hasText);
  const form = (line: string): string => line.trim().replace(/\s*\d+/g, "9");
  const forms = new Set(below.map(form));
  const openings = [...titles, header].filter((line) => /\p{L}/u.test(line) && forms.has(form(line))).map(openingOf);
  const rulers = below.some((line) => RULER.test(line)) ? ["[-=_+| ]+$"] : [];
  const furniture = [...new Set([...openings, ...closingLines(below).map(openingOf), ...rulers])];
  if (furniture.length === 0) return { titles, header, body: below };
  const match = `^(?! *(${furniture.join("|")}))`;
  const isRecord = new RegExp(match);
  return { titles, header, match, body: below.filter((line) => isRecord.test(line)) };
}

/** A pattern for the first words of a heading, whatever its date, page number or figures. */
function openingOf(line: string): string {
  const words = line.trim().split(/ +/, 3);
  const figure = words.findIndex((word, at) => at > 0 && /\d/.test(word));
  const opening = figure < 0 ? words : [...words.slice(0, figure), ""];
  return opening.map((word) => escapePattern(word).replace(/\d+/g, "\\d+")).join(" +") + (figure < 0 ? "" : "\\W?\\d");
}

/** The totals and notes at the end that keep to no column, so that the reader would take them for records. */
function closingLines(body: readonly string[]): string[] {
  const isNumbered = body.filter((line) => /^ *\S*\d/.test(line)).length > body.length * 0.8;
  const isClosing = (line: string): boolean =>
    (!line.includes("  ") && isFooterLabel(line)) ||
    (isNumbered && /^\W*((grand|report) +)?totals? \p{L}/iu.test(line));
  return body.slice(-3).filter((line) => isClosing(line.trim()));
}

/** A total need not keep to the columns. */
function withoutEnd(body: readonly string[]): readonly string[] {
  return body.filter((line, at) => at < body.length - 3 || !isFooterLabel(line.trim().split("  ")[0]));
}

function isNames(line: string): boolean {
  return /\p{L}/u.test(line) && !/\d{3}|(^|\s)[-+]?\d+([.,/]\d+)*(\s{2}|$)|\S@\S/.test(line);
}

function hasText(line: string): boolean {
  return line.trim() !== "";
}

function unitsOf(line: string): Line {
  return /[\ud800-\udbff]/.test(line) ? [...line] : line;
}

/** Programs that count bytes leave the lines with accents short. */
function isPaddedInBytes(body: readonly string[]): boolean {
  const asBytes = body.slice(0, 2000).map((line) => Buffer.from(line).toString("latin1"));
  if (asBytes.every((line, at) => line === body[at])) return false;
  const alignment = (lines: readonly string[]): number => {
    const starts = lines.map((line) => line.trimEnd().search(/(?<= {2})\S+( \S+)*$/));
    const lengths = lines.map((line) => line.length);
    const agreeing = (counts: number[]): number => {
      const usual = commonest(counts);
      return counts.filter((count) => count === usual).length;
    };
    return Math.max(agreeing(starts), agreeing(lengths));
  };
  return alignment(asBytes) > alignment(body.slice(0, 2000));
}

/** In a file without line ends, the shortest distance at which digits, letters and spaces repeat about best. */
function recordLengthOf(text: string): number | undefined {
  if (text.trimEnd().includes("\n")) return undefined;
  const kinds = text.slice(0, 20_000).replace(/\p{L}/gu, "a").replace(/\d/g, "9");
  const likeness = (distance: number): number => {
    let same = 0;
    for (let at = distance; at < kinds.length; at++) if (kinds[at] === kinds[at - distance]) same++;
    return same / (kinds.length - distance);
  };
  const distances = Array.from({ length: Math.min(1000, kinds.length >> 1) }, (_, at) => at + 1).slice(4);
  const scores = distances.map(likeness);
  const best = Math.max(...scores);
  if (best < 0.7 || best - Math.min(...scores) < 0.2) return undefined;
  const peak = distances[scores.indexOf(best)];
  return distances.find((distance, at) => peak % distance === 0 && scores[at] > best - 0.1);
}

function pieces(text: string, length: number): string[] {
  const count = Math.min(MOST_LINES, Math.floor(text.length / length));
  return Array.from({ length: count }, (_, at) => text.slice(at * length, (at + 1) * length));
}
