import { createRequire } from "node:module";
import type * as Numfmt from "numfmt";
import { SettingError } from "./errors.js";
import { type NumberSigns, numberSigns } from "./local-numbers.js";
import { localeTag } from "./locale.js";
import { DOUBLE_DIGITS, numberText, toDouble, wholeText } from "./numbers.js";
import { Failure, type Numeric } from "./value.js";

type NumberWriter = (number: Numeric) => string | Failure;

const QUOTED = /(?:'[^']*')+|"[^"]*"/g;
const AFFIX = String.raw`((?:'[^']*'|"[^"]*"|[^#0.,;'"\\[?*_@])*)`;
/** Text, the digits and more text; then perhaps the text that goes around a negative number. */
const DECIMAL_PATTERN = new RegExp(
  String.raw`^${AFFIX}(?=\.?[#0])((?:[#0,]*[#0])?)(?:\.(0*)(#*))?${AFFIX}(?:;${AFFIX}[#0][#0,.]*${AFFIX})?$`,
);

/** Whether it has the digit signs of a number pattern, and not the year, day or hour of a date pattern. */
export function isNumberPattern(format: string): boolean {
  const unquoted = format.replace(QUOTED, "");
  return /[#0]/.test(unquoted) && !/yy|dd|HH/.test(unquoted);
}

/** Writes with a pattern such as `#,##0.00`, in the signs of `locale`. A half rounds away from zero. */
export function numberWriter(pattern: string, locale?: string): NumberWriter {
  const tag = localeTag(locale);
  const parts = DECIMAL_PATTERN.exec(pattern);
  return parts ? decimalWriter(parts, numberSigns(tag)) : spreadsheetWriter(pattern, tag);
}

/** Works on the digits as text, because the libraries take only doubles. */
function decimalWriter(parts: readonly (string | undefined)[], signs: NumberSigns): NumberWriter {
  const [, before = "", whole = "", fixed = "", optional = "", after = "", negativeBefore, negativeAfter] = parts;
  const positive = [before, after].map(unquote);
  const isSigned = negativeBefore === undefined || (negativeBefore === before && negativeAfter === after);
  const negative = isSigned ? [`-${positive[0]}`, positive[1]] : [negativeBefore, negativeAfter ?? ""].map(unquote);
  const shift = (before + after).replace(QUOTED, "").includes("%") ? 2 : 0;
  const decimals = fixed.length + optional.length;
  const unitsOf = unitsRounder(decimals + shift);
  const leastWhole = whole.replace(/[#,]/g, "").length;
  const [lastGroup = 0, otherGroups = lastGroup] = whole
    .split(",")
    .slice(1)
    .map((group) => group.length)
    .reverse();

  return (number) => {
    const rounded = unitsOf(number);
    const units = rounded.length < decimals + leastWhole ? rounded.padStart(decimals + leastWhole, "0") : rounded;
    const point = units.length - decimals;
    let end = units.length;
    while (end > point + fixed.length && units[end - 1] === "0") end--;
    let digits = end > point ? signs.decimal + units.slice(point, end) : "";
    let rest = point;
    for (let size = lastGroup; size > 0 && rest > size; rest -= size, size = otherGroups) {
      digits = signs.group + units.slice(rest - size, rest) + digits;
    }
    const affixes = rounded !== "" && toDouble(number) < 0 ? negative : positive;
    return affixes[0] + (units.slice(0, rest) + digits || "0") + affixes[1];
  };
}

function unquote(affix: string): string {
  return affix.replace(QUOTED, (quoted) => (quoted === "''" ? "'" : quoted.slice(1, -1).replaceAll("''", "'")));
}

/** Gives the digits of a number's size times ten to the power of `decimals`, without leading zeros: none for 0. */
function unitsRounder(decimals: number): (number: Numeric) => string {
  const scale = Number(`1e${decimals}`);
  return (number) => {
    const scaled = typeof number === "number" ? Math.abs(number) * scale : NaN;
    const units = Math.round(scaled);
    // At this size the product is off by under a thousandth, so only a near half needs a look at the digits.
    if (scaled < 1e12 && Math.abs(scaled - units) < 0.499) return units === 0 ? "" : wholeText(units);
    return roundedUnits(numberText(number).replace("-", ""), decimals);
  };
}

function roundedUnits(text: string, decimals: number): string {
  const point = text.indexOf(".");
  const fraction = point < 0 ? "" : text.slice(point + 1);
  const units = (point < 0 ? text : text.slice(0, point)) + fraction.slice(0, decimals).padEnd(decimals, "0");
  return fraction.slice(decimals) >= "5" ? String(BigInt(units) + 1n) : units.replace(/^0+/, "");
}

/** Exponents, text among the digits, and the rest of what spreadsheets can do. */
function spreadsheetWriter(pattern: string, locale: string): NumberWriter {
  const numfmt = createRequire(import.meta.url)("numfmt") as typeof Numfmt;
  // Java leaves out the plus sign of an exponent, which a spreadsheet's E- asks for.
  const format = pattern.replace(/(?<=[#0])E(?=0)/, "E-");
  if (!numfmt.isValidFormat(format) || numfmt.isDateFormat(format)) {
    throw new SettingError(`"${pattern}" is not a number pattern. Expected one such as #,##0.00.`, pattern);
  }
  const reason = `has more than ${DOUBLE_DIGITS} digits, which the pattern ${pattern} would not keep`;
  return (number) => {
    const double = toDouble(number);
    const isKept = typeof number === "number" && Number(double.toPrecision(DOUBLE_DIGITS)) === double;
    return isKept ? numfmt.format(format, double, { locale, nbsp: false }) : new Failure(reason, number);
  };
}
