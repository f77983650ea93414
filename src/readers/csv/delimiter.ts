import { InputError } from "../../values/errors.js";
import { expectedCount, SAMPLE_ROWS } from "../header.js";
import { isBlank } from "../text/line-ends.js";
import { lineEndsOf, quotingOf } from "./dialect.js";
import type { CsvSettings } from "./options.js";
import { commonest, type Opening } from "./sample.js";

const CANDIDATES = [",", ";", "\t", "|", "\x01"];
const PLAIN_LOOK_LINES = 20;

/** How the first rows look when they are split at one candidate. */
interface Reading {
  readonly delimiter: string;
  readonly rows: readonly (readonly string[])[];
  /** The usual number of fields in the rows that it splits, how many have it, and the first that does. */
  readonly width: number;
  readonly regular: number;
  readonly top: number;
}

/** The delimiter that Excel's `sep=` line names, and the opening without that line. */
export function announcedDelimiter(opening: Opening): { delimiter: string; rest: Opening } | undefined {
  const { bytes, start, end, line } = opening;
  const found = /^("?)sep=(.)\1\2*(?:\r\n?|\n|$)/i.exec(bytes.toString("utf8", start, Math.min(end, start + 256)));
  if (found === null || found[2] === '"') return undefined;
  return { delimiter: found[2], rest: { ...opening, start: start + Buffer.byteLength(found[0]), line: line + 1 } };
}

/** The candidate that makes a table of the first lines: a comma if none does, an InputError if two do equally well. */
export async function findDelimiter(
  opening: Opening,
  settings: CsvSettings,
  file: { readonly name: string; readonly expected: readonly string[] },
): Promise<string> {
  const { quote, escape } = quotingOf(settings);
  const taken = [quote, escape, settings.rowDelimiter, settings.comment];
  const glance = firstLines(opening, settings, PLAIN_LOOK_LINES);
  const lines = withoutQuoted(glance.join("\n"), quote).split("\n");
  const candidates = CANDIDATES.filter((mark) => !taken.includes(mark));
  const present = candidates.filter((mark) => glance.some((line) => line.includes(mark)));
  if (present.length < 2) return present.at(0) ?? candidates[0];
  return plainChoice(lines, present) ?? bestOf(await readings(opening, settings, present), settings, file);
}

/** The only candidate in the first line, if every line has it and the first is unlikely to be a title. */
function plainChoice(lines: readonly string[], candidates: readonly string[]): string | undefined {
  const [first, ...others] = candidates.filter((mark) => lines[0].includes(mark));
  if (first === undefined || others.length > 0 || !lines.every((line) => line.includes(first))) return undefined;
  return first === "," && /[;\t]/.test(lines.at(1) ?? "") ? undefined : first;
}

function withoutQuoted(text: string, quote: string | undefined): string {
  if (quote === undefined) return text;
  let outside = "";
  for (let from = 0; ;) {
    const opening = text.indexOf(quote, from);
    outside += text.slice(from, opening < 0 ? undefined : opening);
    const closing = opening < 0 ? -1 : text.indexOf(quote, opening + quote.length);
    if (closing < 0) return outside;
    from = closing + quote.length;
  }
}

/** Those that are neither blank nor comments. */
function firstLines({ bytes, start, end }: Opening, settings: CsvSettings, count: number): string[] {
  const lineEnds = lineEndsOf(settings);
  const { rowDelimiter = "\n", comment } = settings;
  const lines: string[] = [];
  for (let at = start, next; at < end && lines.length < count; at = next) {
    next = lineEnds.nextLine(bytes, at, end);
    if (next < 0) next = end;
    if (isBlank(bytes, at, next)) continue;
    const text = bytes
      .toString("utf8", at, next)
      .replace(rowDelimiter, "")
      .replace(/[\r\n]/g, "");
    if (text.trim() !== "" && !(comment !== undefined && text.startsWith(comment))) lines.push(text);
  }
  return lines;
}

async function readings(opening: Opening, settings: CsvSettings, candidates: readonly string[]): Promise<Reading[]> {
  const { parse } = await import("csv-parse/sync");
  const text = firstLines(opening, settings, SAMPLE_ROWS).join("\n");
  const { quote, escape = quote } = quotingOf(settings);
  const options = { record_delimiter: "\n", escape, relax_quotes: true, relax_column_count: true };
  return candidates.map((delimiter) => {
    const split = (quoted: string | false): string[][] =>
      parse(text, { ...options, delimiter, quote: quoted, skip_records_with_error: true });
    let rows = split(quote ?? false);
    // After a stray quote, csv-parse drops the rows that follow.
    if (rows.length < 2) rows = split(false);
    const width = commonest(rows.map((row) => row.length).filter((length) => length > 1));
    const regular = rows.filter((row) => row.length === width).length;
    return { delimiter, rows, width, regular, top: rows.findIndex((row) => row.length === width) };
  });
}

function bestOf(
  all: readonly Reading[],
  { header = true }: CsvSettings,
  { name, expected }: { readonly name: string; readonly expected: readonly string[] },
): string {
  const mostRegular = Math.max(...all.map(({ regular }) => regular));
  let left = all.filter(({ regular }) => regular > 0);
  const prefer = (merit: (reading: Reading) => number): void => {
    const best = Math.max(...left.map(merit));
    left = left.filter((reading) => merit(reading) === best);
  };
  prefer(({ rows }) => Math.max(0, ...rows.map((row) => (row.length > 1 ? expectedCount(row, expected) : 0))));
  prefer(({ regular }) => Number(regular * 2 > mostRegular));
  // A header holds its own delimiter and seldom another. So may a title, but that comes before.
  prefer(({ top }) => (left.filter(({ rows }) => (rows.at(top)?.length ?? 0) > 1).length === 1 ? top : -1));
  prefer(({ delimiter, rows }) => (delimiter < " " ? 2 : delimiter === "," && rows.every(isOneText) ? 0 : 1));
  prefer(({ regular }) => regular);
  if (header) prefer(({ width }) => width);
  if (left.length < 2) return (left.at(0) ?? all[0]).delimiter;
  const [one, other] = left.map(({ delimiter }) => JSON.stringify(delimiter));
  throw new InputError(
    `${name}: the delimiter is ambiguous, as both ${one} and ${other} make a table of the first lines. ` +
      `Set "delimiter" in the macro's source.`,
  );
}

/** Whether each comma that split this row could be a decimal comma, or is followed by a space as in a sentence. */
function isOneText(row: readonly string[]): boolean {
  return row.every((cell, at) => at === 0 || cell.startsWith(" ") || (/^\d/.test(cell) && /\d$/.test(row[at - 1])));
}
