// The methods of strings that take no pattern. As in JavaScript, they count UTF-16 units.

import { BOOLEAN, NUMBER, TEXT } from "../operand.js";
import { fail, textFits } from "../runtime/evaluation.js";
import { joinItems } from "../runtime/texts.js";
import { applied, type Callable, routine, special, table } from "../terms/callable.js";
import { coerced } from "../terms/parameters.js";
import { repeat } from "./characters.js";

const NORMAL_FORMS = ["NFC", "NFD", "NFKC", "NFKD"];
/** The longest decomposition of one character. */
const MOST_EXPANSION = 18;

let collator: Intl.Collator | undefined;

function padding(method: "padStart" | "padEnd"): Callable {
  return routine(["string", "integer", "filler?"], TEXT, (text, length, pad) =>
    textFits(length) ? text[method](length, pad) : null,
  );
}

function normalize(text: string, form = "NFC"): string | null {
  if (!NORMAL_FORMS.includes(form)) return fail(`is not one of ${NORMAL_FORMS.join(", ")}`, form);
  return !form.includes("K") || textFits(text.length * MOST_EXPANSION) ? text.normalize(form) : null;
}

const lower = routine(["string"], TEXT, (text) => text.toLowerCase());
const upper = routine(["string"], TEXT, (text) => text.toUpperCase());
const trimStart = routine(["string"], TEXT, (text) => text.trimStart());
const trimEnd = routine(["string"], TEXT, (text) => text.trimEnd());

export const TEXT_METHODS = table({
  at: routine(["string", "integer"], TEXT, (text, index) => text.at(index) ?? null),
  charAt: routine(["string", "integer?"], TEXT, (text, index = 0) => text.charAt(index)),
  charCodeAt: routine(["string", "integer?"], NUMBER, (text, index = 0) =>
    index >= 0 && index < text.length ? text.charCodeAt(index) : null,
  ),
  codePointAt: routine(["string", "integer?"], NUMBER, (text, index = 0) => text.codePointAt(index) ?? null),
  concat: special(1, Infinity, ([text, ...rest], { name }) =>
    applied(TEXT, [coerced(text, "string", name), ...rest], (...values) => joinItems(values, ""), [true]),
  ),
  endsWith: routine(["string", "text", "integer?"], BOOLEAN, (text, search, end) => text.endsWith(search, end)),
  includes: routine(["string", "text", "integer?"], BOOLEAN, (text, search, from) => text.includes(search, from)),
  indexOf: routine(["string", "text", "integer?"], NUMBER, (text, search, from) => text.indexOf(search, from)),
  lastIndexOf: routine(["string", "text", "integer?"], NUMBER, (text, search, from) => text.lastIndexOf(search, from)),
  // These three follow English rules on every machine.
  localeCompare: routine(["string", "filler"], NUMBER, (text, other) =>
    (collator ??= new Intl.Collator("en")).compare(text, other),
  ),
  toLocaleLowerCase: lower,
  toLocaleUpperCase: upper,
  normalize: routine(["string", "text?"], TEXT, normalize),
  padEnd: padding("padEnd"),
  padStart: padding("padStart"),
  repeat: routine(["string", "integer"], TEXT, (text, count) =>
    count < 0 ? fail("is a negative count", count) : repeat(text, count),
  ),
  slice: routine(["string", "integer?", "integer?"], TEXT, (text, start, end) => text.slice(start, end)),
  startsWith: routine(["string", "text", "integer?"], BOOLEAN, (text, search, from) => text.startsWith(search, from)),
  substr: routine(["string", "integer", "integer?"], TEXT, (text, start, length) => text.substr(start, length)),
  substring: routine(["string", "integer", "integer?"], TEXT, (text, start, end) => text.substring(start, end)),
  toLowerCase: lower,
  toUpperCase: upper,
  trim: routine(["string"], TEXT, (text) => text.trim()),
  trimEnd,
  trimLeft: trimStart,
  trimRight: trimEnd,
  trimStart,
});
