import type { SourceSettings } from "../../../readers/source-settings.js";
import type { Notes } from "../notes.js";
import type { Specimen } from "../specimen.js";

/** What is known of a file once its format is. */
export interface Examination {
  readonly specimen: Specimen;
  /** Its start, with LF for every line end. Empty for a binary format. */
  readonly text: string;
  /** The format, the encoding, and what the user has set. All of it wins over what is found. */
  readonly given: SourceSettings;
  readonly notes: Notes;
}

/** Finds the settings that a format needs beside those given. */
export type Examiner = (examination: Examination) => SourceSettings | Promise<SourceSettings>;

/** The first lines that are not blank. */
export function filledLines(text: string, most: number): string[] {
  return text.split("\n", most).filter((line) => line.trim() !== "");
}
