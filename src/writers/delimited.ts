import type { Value } from "../values/value.js";
import type { OutputColumn, TextLayout } from "./definition.js";
import { byteOrderMark } from "./encoding.js";
import type { OutputSettings } from "./settings.js";
import { valueWriter } from "./value-text.js";

const FORMULA_SIGN = /^[ \t\r\n]*[=+\-@]/;
const LETTER = /\p{L}/u;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
const CALL = /[(|!]/;
const NEEDS_QUOTES = /["\r\n]|^[ \t\f]|[ \t]$/;
/** What a reader would take for a byte-order mark or for Excel's note of the delimiter. */
const MISLEADING_START = /^(\uFEFF|sep=)/i;

/** Whether a spreadsheet would run the text. Signed numbers, phone numbers and handles it would not. */
function isFormula(text: string): boolean {
  if (!FORMULA_SIGN.test(text)) return false;
  return text.trimStart().startsWith("=") ? LETTER_OR_DIGIT.test(text) : CALL.test(text) && LETTER.test(text);
}

const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;

/** CSV with any delimiter. */
export function delimitedLayout(
  delimiter: string,
  columns: readonly OutputColumn[],
  settings: OutputSettings,
): TextLayout {
  const write = valueWriter(settings);
  const asText = (value: Value): string => (typeof value === "string" ? value : write(value));
  const escapes = settings.formulas !== "keep";
  const lineEnd = /^(\r\n|crlf)$/i.test(settings.lineEnd ?? "") ? "\r\n" : "\n";
  // A line with nothing on it would not be a record.
  const empty = columns.length === 1 ? '""' : "";
  // The end of a text can make a long delimiter start early, as "a|" does before "||".
  const hidesDelimiter =
    delimiter.length === 1
      ? (text: string) => text.includes(delimiter)
      : (text: string) => (text + delimiter).indexOf(delimiter) < text.length;

  const cell = (value: Value): string => {
    let text = asText(value);
    if (text === "") return empty;
    if (escapes && isFormula(text)) text = `'${text}`;
    return NEEDS_QUOTES.test(text) || hidesDelimiter(text) ? quoted(text) : text;
  };
  const names = columns.map(({ name }, at) => (at === 0 && MISLEADING_START.test(name) ? quoted(name) : cell(name)));

  return {
    head: byteOrderMark(settings) + (settings.header === false ? "" : names.join(delimiter) + lineEnd),
    before: columns.map((_, at) => (at === 0 ? "" : delimiter)),
    afterRecord: lineEnd,
    between: "",
    tail: "",
    encoding: settings.encoding,
    cell,
    ...(escapes && { defuses: (value: Value) => isFormula(asText(value)) }),
    verbatim: {
      wrap: "",
      holds: `"\r\n${[...delimiter][0]}`,
      starts: escapes ? " \t\f\r\n=" : " \t\f",
      ends: " \t",
      textOf: write,
      ...(escapes && { risky: { starts: "+-@", holds: "(|!" } }),
      ...(Buffer.byteLength(delimiter) === 1 && {
        escaping: { wrap: '"', spell: (held: string) => quoted(held).slice(1, -1) },
      }),
    },
  };
}
