import { LIMITS } from "./limits.js";
import { ENGLISH, localeTag, plainTyping } from "./locale.js";
import { isPlainNumber, parsePlainNumber, parseShortDecimal } from "./numbers.js";
import { Failure, type Numeric } from "./value.js";

const TOO_LONG = `is longer than the ${LIMITS.numberDigits} digits that a number may have`;

export interface NumberSigns {
  readonly decimal: string;
  readonly group: string;
  /** Whether digits above the thousands go in pairs, as in 12,34,567. */
  readonly indian: boolean;
}

export function numberSigns(tag: string): NumberSigns {
  if (tag === ENGLISH) return { decimal: ".", group: ",", indian: false };
  const parts = new Intl.NumberFormat(tag, { numberingSystem: "latn" }).formatToParts(12_345_678.5);
  const all = (type: string): string[] => parts.filter((part) => part.type === type).map((part) => part.value);
  return { decimal: all("decimal")[0], group: all("group")[0] ?? ",", indian: all("integer")[1]?.length === 2 };
}

/** Reads numbers as `locale` writes them. Groups are optional, but must be in their places. Only spaces is empty. */
export function numberParser(locale?: string): (text: string) => Numeric | null | Failure {
  const tag = localeTag(locale);
  const plain = plainTyping(tag);
  const signs = numberSigns(tag);
  const { decimal, indian } = signs;
  const group = plain(signs.group);
  const [decimalCode, groupCode] = [decimal.charCodeAt(0), signs.group.charCodeAt(0)];
  const inThrees = `[1-9]\\d{0,2}(?:[${group}]\\d{3})+`;
  const inPairs = `[1-9]\\d?(?:[${group}]\\d{2})+[${group}]\\d{3}`;
  const grouped = new RegExp(`^[+-]?(?:${indian ? `${inThrees}|${inPairs}` : inThrees})(?:[${decimal}]\\d*)?$`);
  const expected = `is not a number in the locale ${tag}, which writes 1${group}234${decimal}5`;

  return (text) => {
    const short = parseShortDecimal(text, decimalCode, groupCode);
    if (short !== undefined) return short;
    const typed = plain(text).trim();
    if (typed === "") return null;
    if (typed.length > 2 * LIMITS.numberDigits) return new Failure(/^[\d+-]/.test(typed) ? TOO_LONG : expected, text);
    const bare = grouped.test(typed) ? typed.replaceAll(group, "") : typed;
    if (decimal !== "." && bare.includes(".")) return new Failure(expected, text);
    const pointed = bare.replace(decimal, ".");
    const number = parsePlainNumber(pointed);
    if (number !== undefined) return number;
    if (isPlainNumber(pointed)) return new Failure(TOO_LONG, text);
    return new Failure(expected + causeOf(typed), text);
  };
}

function causeOf(text: string): string {
  if (!/\d/.test(text)) return "";
  if (/^\(.*\)$|\d-$/.test(text)) return ": a negative number starts with a minus sign";
  return /[%$£€¥₹]/.test(text) ? ": remove its percent or currency sign first" : "";
}
