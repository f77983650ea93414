// Keys are compared as they are written. In a file that spells its dates another way, every key would pass for new.

import { COMPACT, dateParser } from "../../values/dates/index.js";
import { SettingError } from "../../values/errors.js";
import { type DateValue, Failure } from "../../values/value.js";
import type { OutputSettings } from "../settings.js";
import { Misfit, type StoredFormat } from "./stored-format.js";

const PROBE: DateValue = { millis: Date.UTC(2024, 2, 15, 9, 35, 20), zone: "UTC" };

/** Looks at one date column of the stored keys. One date that the macro would write in the same way is proof enough. */
export class DateKeyWatch {
  isSatisfied = false;
  private firstLine: number | undefined;

  private constructor(
    readonly column: number,
    private readonly name: string,
    private readonly respell: (text: string) => string | undefined,
  ) {}

  /** Nothing where the dates cannot be read back from their text. */
  static of(column: number, name: string, format: StoredFormat, settings: OutputSettings): DateKeyWatch | undefined {
    const spell = (date: DateValue): string => format.meaning(format.layout.cell(date));
    try {
      const parse = dateParser({ format: settings.dateFormat ?? COMPACT, zone: settings.zone }, PROBE.millis);
      const respell = (text: string): string | undefined => {
        const date = parse(text);
        return date === null || date instanceof Failure ? undefined : spell(date);
      };
      return respell(spell(PROBE)) === spell(PROBE) ? new DateKeyWatch(column, name, respell) : undefined;
    } catch (error) {
      if (error instanceof SettingError) return undefined;
      throw error;
    }
  }

  see(text: string, line: number): void {
    if (text === "") return;
    this.firstLine ??= line;
    this.isSatisfied ||= this.respell(text) === text;
  }

  /** After the last row. */
  conclude(): void {
    if (this.isSatisfied || this.firstLine === undefined) return;
    throw new Misfit(this.firstLine, `has a date in the key "${this.name}" that is not in the macro's dateFormat`);
  }
}
