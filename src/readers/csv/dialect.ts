import { SettingError } from "../../values/errors.js";
import { LineEnds } from "../text/line-ends.js";
import type { CsvSettings } from "./options.js";

/** The marks of a file, as UTF-8. */
export interface Dialect {
  readonly delimiter: Uint8Array;
  readonly quote: Uint8Array | undefined;
  /** Never the quote, which can always be doubled. */
  readonly escape: Uint8Array | undefined;
  readonly comment: Uint8Array | undefined;
  /** With a mark of the file's own, only that ends a record. */
  readonly lineEnds: LineEnds;
  readonly trim: boolean;
}

export function dialectOf(settings: CsvSettings, delimiter: string): Dialect {
  const { quote, escape } = quotingOf(settings);
  return {
    delimiter: Buffer.from(delimiter),
    quote: bytesOf(quote),
    escape: bytesOf(escape),
    comment: bytesOf(settings.comment),
    lineEnds: lineEndsOf(settings),
    trim: settings.trim ?? true,
  };
}

export function quotingOf({ quote = '"', escape }: CsvSettings): { quote?: string; escape?: string } {
  return { quote: quote === false ? undefined : quote, escape: escape === quote ? undefined : escape };
}

export function lineEndsOf({ rowDelimiter }: CsvSettings): LineEnds {
  return new LineEnds(rowDelimiter === "\n" ? undefined : bytesOf(rowDelimiter));
}

/** Refuses marks that could not be told from each other. */
export function checkDialect(settings: CsvSettings): void {
  const { delimiter, rowDelimiter, comment } = settings;
  const marks = Object.entries({ ...quotingOf(settings), delimiter, rowDelimiter, comment });
  for (const [name, mark] of marks) {
    if (mark === undefined) continue;
    if (name !== "rowDelimiter" && /[\r\n]/.test(mark)) {
      throw new SettingError(`"${name}" cannot hold a line break.`, name);
    }
    if (/^(\\[rnt])+$/.test(mark)) {
      throw new SettingError(`"${name}" has a backslash too many: write "${mark}" in the macro.`, name);
    }
    const [first] = marks.find(([, other]) => other === mark) ?? [name];
    if (first !== name) throw new SettingError(`"${name}" must differ from "${first}".`, name);
  }
}

function bytesOf(mark: string | undefined): Uint8Array | undefined {
  return mark === undefined ? undefined : Buffer.from(mark);
}
