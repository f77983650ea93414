import type { Declaration } from "../../declarations.js";
import { after, dottedName, groupFrom, type Item, textOf } from "./statements.js";

const WHOLE = /^((tiny|small|medium|big)?int(eger)?\d?|(small|big)?serial\d?|year|pls_integer)$/;
const DECIMAL = /^(decimal|dec|numeric|number|fixed)$/;
const FLOATING = /^(real|float\d?|double|(small)?money|binary_(float|double))$/;
const DATE = /^(date|(small)?datetime(2|offset)?|timestamp(tz)?)$/;
const TEXT = /^(n?(var)?char(2|acter)?|national|bpchar|varying|string)$/;

/** The declaration for the type with which `items` start. Any type that is not known here is text. */
export function declarationOf(items: readonly Item[]): Declaration {
  const { parts, end } = dottedName(items, 0);
  const type = parts[parts.length - 1].toLowerCase();
  const sizeAt = items.slice(end, end + 3).findIndex((item) => !/^(varying|char(acter)?)$/i.test(textOf(item)));
  const sizes = items[end + sizeAt]?.kind === "group" ? (groupFrom(items, end)?.parts ?? []) : [];
  const [size, scale] = sizes.map(([first]) => (first?.kind === "number" ? Number(first.text) : NaN));
  const precision = size >= 1 ? { precision: size } : {};
  // An array is exported as one text, such as {1,2}.
  if (after(items, "[") > 0 || after(items.slice(0, 4), "ARRAY") > 0) return {};
  if (/^bool(ean)?$/.test(type)) return { type: "boolean" };
  if ((type === "bit" && !(size > 1)) || (type === "tinyint" && size === 1)) return { type: "boolean" };
  // MySQL pads such a number with zeros, which a number would lose.
  if (after(items, "ZEROFILL") > 0) return {};
  if (WHOLE.test(type)) return { type: "number", scale: 0 };
  if (DECIMAL.test(type)) {
    const decimals = sizes.length === 1 ? 0 : scale;
    return { type: "number", ...precision, ...(decimals >= 0 && { scale: decimals }) };
  }
  if (FLOATING.test(type)) return { type: "number" };
  if (DATE.test(type)) return { type: "date" };
  return TEXT.test(type) ? precision : {};
}
