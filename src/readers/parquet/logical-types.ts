// From stored values to cells. hyparquet's own conversions round decimals and timestamps, so they are not used.
import { isUtf8 } from "node:buffer";
import type { SchemaElement, TimeUnit } from "hyparquet";
import { DEFAULT_PARSERS, parseFloat16 } from "hyparquet/src/convert.js";
import { DAY } from "../../values/dates/calendar.js";
import { type Cell, clockText, dateCell, decimalCell, doubleCell, floatCell, isCalendarDay } from "../typed-cells.js";

export type Stored = boolean | number | bigint | Uint8Array;
export type CellMaker = (value: Stored) => Cell;

const TICKS_PER_SECOND: Record<TimeUnit, number> = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };
const JULIAN_DAY_OF_1970 = 2_440_588;

/** Files carry a logical type, the older converted type, or both. */
function annotationOf({ logical_type: logical, converted_type: converted }: SchemaElement): string | undefined {
  if (logical?.type === "INTEGER") return logical.isSigned ? undefined : "UINT";
  return logical?.type ?? converted?.replace(/_(\d+|MILLIS|MICROS)$/, "");
}

/** Whether the values are declared to be text. */
export function isText(element: SchemaElement): boolean {
  return ["STRING", "UTF8", "ENUM", "JSON"].includes(annotationOf(element) ?? "");
}

export function cellMaker(element: SchemaElement): CellMaker {
  const { type, logical_type: logical, converted_type: converted } = element;
  const timing = logical?.type === "TIME" || logical?.type === "TIMESTAMP" ? logical : undefined;
  const unit = timing?.unit ?? (converted?.endsWith("MILLIS") ? "MILLIS" : "MICROS");
  switch (annotationOf(element)) {
    case "DECIMAL":
      return decimalMaker(logical?.type === "DECIMAL" ? logical.scale : (element.scale ?? 0));
    case "DATE":
      return (days) => (isCalendarDay(days as number) ? dateCell(days as number) : String(days));
    case "TIME":
      return timeMaker(TICKS_PER_SECOND[unit], timing?.isAdjustedToUTC ? "Z" : "");
    case "TIMESTAMP":
      return timestampMaker(TICKS_PER_SECOND[unit], (timing?.isAdjustedToUTC ?? true) ? "Z" : "");
    case "UINT":
      return (value) => decimalCell(String(BigInt.asUintN(type === "INT64" ? 64 : 32, BigInt(value as number))));
    case "UUID":
      return (bytes) => DEFAULT_PARSERS.uuidFromBytes(bytes as Uint8Array) as string;
    case "FLOAT16":
      return (bytes) => doubleCell(parseFloat16(bytes as Uint8Array) ?? NaN);
    case "INTERVAL":
      return (bytes) => intervalText(bufferOf(bytes));
  }
  switch (type) {
    case "BOOLEAN":
      return String;
    case "INT32":
    case "INT64":
      return (value) => decimalCell(String(value));
    case "INT96":
      return (value) => legacyTimestamp(value as bigint);
    case "FLOAT":
      return (value) => floatCell(value as number);
    case "DOUBLE":
      return (value) => doubleCell(value as number);
    case "BYTE_ARRAY":
      // Some writers do not annotate their text.
      return (bytes) => bufferOf(bytes).toString(isUtf8(bytes as Uint8Array) ? "utf8" : "base64");
    default:
      return (bytes) => bufferOf(bytes).toString("base64");
  }
}

function bufferOf(value: Stored): Buffer {
  const { buffer, byteOffset, byteLength } = value as Uint8Array;
  return Buffer.from(buffer, byteOffset, byteLength);
}

function decimalMaker(scale: number): CellMaker {
  if (!(scale >= 0 && scale <= 1000)) throw new RangeError("a decimal has an impossible scale");
  return (value) => {
    const unscaled =
      typeof value === "object"
        ? BigInt.asIntN(value.length * 8, BigInt(`0x0${bufferOf(value).toString("hex")}`))
        : value;
    const text = String(unscaled);
    if (scale === 0) return decimalCell(text);
    const sign = text.startsWith("-") ? "-" : "";
    const digits = text.slice(sign.length).padStart(scale + 1, "0");
    return decimalCell(`${sign}${digits.slice(0, -scale)}.${digits.slice(-scale)}`);
  };
}

function clockOfTicks(ticks: number, perSecond: number): string {
  return clockText(Math.floor(ticks / perSecond), (ticks % perSecond) * (1e9 / perSecond));
}

function timeMaker(perSecond: number, zone: string): CellMaker {
  return (ticks) => clockOfTicks(Number(ticks), perSecond) + zone;
}

/** An instant outside the years 1 to 9999, which is how some writers store infinity, stays its number. */
function timestampMaker(perSecond: number, zone: string): CellMaker {
  const perDay = BigInt(perSecond * (DAY / 1000));
  return (value) => {
    const ticks = value as bigint;
    const ofDay = ((ticks % perDay) + perDay) % perDay;
    const days = Number((ticks - ofDay) / perDay);
    return isCalendarDay(days) ? dateCell(days, clockOfTicks(Number(ofDay), perSecond) + zone) : String(ticks);
  };
}

function legacyTimestamp(value: bigint): Cell {
  const days = Number(value >> 64n) - JULIAN_DAY_OF_1970;
  const nanos = Number(BigInt.asUintN(64, value));
  return isCalendarDay(days) ? dateCell(days, `${clockOfTicks(nanos, 1e9)}Z`) : String(value);
}

function intervalText(bytes: Buffer): string {
  return `P${bytes.readUInt32LE(0)}M${bytes.readUInt32LE(4)}DT${bytes.readUInt32LE(8) / 1000}S`;
}
