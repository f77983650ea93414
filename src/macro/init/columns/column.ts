import type { Declaration } from "../../declarations.js";
import type { ActionSettings } from "../../macro.js";
import { isSound, type Sample } from "../sample.js";

export interface SampledValue {
  readonly text: string;
  readonly line: number;
  readonly native?: "number" | "date";
}

export interface Column {
  readonly name: string;
  /** The name in lower case, with spaces between its words: hireDate is "hire date". */
  readonly words: string;
  /** Those that are not empty. A list gives one for each item. */
  readonly values: readonly SampledValue[];
  readonly isList: boolean;
}

/** What a column's values have in common. */
export interface Finding {
  readonly declaration?: Declaration;
  /** Holds text to a form, where a type would change it. It lacks only the attribute. */
  readonly check?: ActionSettings;
  /** What the values are, as in "a date". */
  readonly what: string;
  /** The values that are not that. */
  readonly misfits: readonly SampledValue[];
  /** What only the user can decide. */
  readonly doubt?: string;
  /** Whether the result spells the values differently. */
  readonly respells?: boolean;
}

/** The share of a column's values that may contradict what is said of it. */
export const TOLERANCE = 0.05;

/** How many of so many may. One slip must not hide the type in a short file. */
export function tolerated(count: number): number {
  return Math.max(count * TOLERANCE, count >= 5 ? 1 : 0);
}

export function columnsOf({ columns, records }: Sample): Column[] {
  const sound = records.filter(isSound);
  return columns.map((name, place) => {
    const values: SampledValue[] = [];
    let isList = false;
    for (const { line, cells } of sound) {
      const cell = cells[place];
      if (cell === undefined) continue;
      isList ||= cell.isList;
      for (const text of cell.texts) if (text.trim() !== "") values.push({ text, line, native: cell.native });
    }
    return { name, words: wordsOf(name), values, isList };
  });
}

/** Some distinct texts from all over the column, by which to choose what is worth trying on all of it. */
export function someTexts(values: readonly SampledValue[], most: number): string[] {
  const step = Math.ceil(values.length / most);
  return [...new Set(values.filter((_, at) => at % step === 0).map(({ text }) => text.trim()))];
}

/** Whether `form` fits most of the column, as a quick look shows. */
export function mostly(values: readonly SampledValue[], form: RegExp): boolean {
  const step = Math.ceil(values.length / 50);
  const some = values.filter((_, at) => at % step === 0);
  return some.filter(({ text }) => form.test(text)).length > some.length / 2;
}

function wordsOf(name: string): string {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase();
  return spaced.replace(/[^\p{L}#]+/gu, " ").trim();
}
