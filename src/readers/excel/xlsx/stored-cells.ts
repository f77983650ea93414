import { DAY } from "../../../values/dates/calendar.js";
import { type Cell, clockOfMillis, dateCell, isCalendarDay } from "../../typed-cells.js";
import { formattedCell, GENERAL, type NumberFormat, paddedCell } from "../number-formats.js";
import type { SharedStrings } from "../shared-strings.js";
import { FaultyCell, type SheetCell } from "../workbook.js";
import { unescaped } from "./rich-text.js";

/** What a sheet's cells refer to. */
export interface CellTables {
  readonly strings: SharedStrings;
  /** By style. */
  readonly formats: readonly NumberFormat[];
  readonly epoch: number;
  /** What false and true become. Default: those words. */
  readonly booleans?: readonly [Cell, Cell];
}

/** Kept digit for digit: a whole number of any length, or a decimal that a double would write the same way. */
const PLAIN = /^-?(?:[1-9]\d*|(?=.{3,16}$)(?:0|[1-9]\d*)\.\d*[1-9])$/;
const NUMBER = /^\s*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?\s*$/i;
const MOMENT = /^(?<day>\d{4}-\d\d-\d\d)?(?:T?(?<hours>\d\d):(?<minutes>\d\d)(?::(?<seconds>\d\d(?:\.\d+)?))?)?Z?$/;
const DURATION = /^PT(?<hours>\d{1,9})H(?<minutes>\d\d?)M(?<seconds>\d\d?(?:\.\d+)?)S$/;
const BOOLEANS = new Map([
  ["0", 0],
  ["1", 1],
  ["false", 0],
  ["true", 1],
]);
const WORDS = ["false", "true"];

/** The cell for the content of a `<v>`, given the `t` and `s` of its `<c>`. */
export function storedCell(type: string, style: number, text: string, tables: CellTables): SheetCell | undefined {
  if (text === "") return undefined;
  const format = tables.formats[style] ?? GENERAL;
  switch (type) {
    case "n":
      if (format.kind === "number" && PLAIN.test(text)) return paddedCell(text, format.digits);
      // Some programs put text in a cell without saying so.
      return NUMBER.test(text) ? formattedCell(Number(text), format, tables.epoch) : text;
    case "s":
      return sharedCell(Number(text), tables.strings);
    case "b":
      return (tables.booleans ?? WORDS)[BOOLEANS.get(text.trim()) ?? -1] ?? text;
    case "d":
      return isoCell(text.trim(), format);
    default:
      return unescaped(text);
  }
}

export function sharedCell(index: number, strings: SharedStrings): SheetCell | undefined {
  if (index >>> 0 === index && index < strings.count) return strings.size(index) === 0 ? undefined : index;
  return new FaultyCell("refers to a shared string that the workbook lacks", "");
}

/** Strict workbooks write dates out. Excel reads them as wall-clock times, with or without a Z. */
function isoCell(text: string, { kind }: NumberFormat): Cell {
  const { day, hours, minutes = 0, seconds = 0 } = (MOMENT.exec(text) ?? DURATION.exec(text))?.groups ?? {};
  const time = Math.round((Number(hours ?? 0) * 3600 + Number(minutes) * 60 + Number(seconds)) * 1000);
  if (day === undefined) return hours === undefined ? text : clockOfMillis(time);
  if (kind === "time" && day < "1900") return clockOfMillis(time);
  const days = Date.parse(day) / DAY;
  if (!isCalendarDay(days) || dateCell(days).text !== day) return text;
  const ofDay = time % DAY;
  return dateCell(days + (time - ofDay) / DAY, ofDay === 0 && kind !== "datetime" ? undefined : clockOfMillis(ofDay));
}
