// Distinguished names as RFC 4514 writes them, with the older habits that exports still have: spaces around the
// parts, values in quotes, and semicolons between the parts.

import { isUtf8 } from "node:buffer";

export interface NamePart {
  readonly type: string;
  /** Unescaped. A value in the #hex form stays as it is written. */
  readonly value: string;
}

/** One step of a name: usually one part, or several joined by a plus sign. */
export type RelativeName = readonly NamePart[];

const SPACE = 32;
const TYPE = / *([A-Za-z][\w-]*(?:\.\d+)*|\d+(?:\.\d+)*) *= */y;
const QUOTED_VALUE = /"((?:[^"\\]+(?=["\\])|\\.)*)" *(?=[,;+]|$)/sy;
/** A separator ends the value only before the next part, but an unescaped comma always does. */
const VALUE_END = /\\.?|,|[;+](?= *[\w.-]+ *=)/gs;
const ESCAPES = /(?:\\[\da-fA-F]{2})+|\\.?/gs;
const ESCAPABLE = /[^a-zA-Z\d\\]|\\\\/;

function unescaped(value: string): string | undefined {
  let sound = true;
  const text = value.replace(ESCAPES, (escape) => {
    if (escape.length < 3) {
      sound &&= ESCAPABLE.test(escape);
      return escape.slice(1);
    }
    const bytes = Buffer.from(escape.replaceAll("\\", ""), "hex");
    sound &&= isUtf8(bytes);
    return bytes.toString();
  });
  return sound ? text : undefined;
}

/** The value that starts at `start`, still escaped, and the position of the separator or end that follows it. */
function valueAt(text: string, start: number): [raw: string, end: number] | undefined {
  if (text[start] === '"') {
    QUOTED_VALUE.lastIndex = start;
    const quoted = QUOTED_VALUE.exec(text);
    return quoted ? [quoted[1], QUOTED_VALUE.lastIndex] : undefined;
  }
  let escapedUpTo = (VALUE_END.lastIndex = start);
  let found;
  while ((found = VALUE_END.exec(text))?.[0].startsWith("\\")) escapedUpTo = VALUE_END.lastIndex;
  const end = found?.index ?? text.length;
  let last = end;
  while (last > escapedUpTo && text.charCodeAt(last - 1) === SPACE) last--;
  return [text.slice(start, last), end];
}

/** The steps of a name, leaf first as they are written, or undefined if it is not a name. The root has none. */
export function parseName(text: string): RelativeName[] | undefined {
  const steps: NamePart[][] = [];
  if (text.trim() === "") return steps;
  for (let position = 0; position <= text.length;) {
    TYPE.lastIndex = position;
    const type = TYPE.exec(text)?.[1];
    const found = type === undefined ? undefined : valueAt(text, TYPE.lastIndex);
    const value = found && unescaped(found[0]);
    if (type === undefined || !found || value === undefined) return undefined;
    if (text[position - 1] === "+") steps.at(-1)!.push({ type, value });
    else steps.push([{ type, value }]);
    position = found[1] + 1;
  }
  return steps;
}

/** Equal for steps that a directory takes as the same: case, composition, runs of spaces and order aside. */
export function relativeNameKey(step: RelativeName): string {
  const parts = step.map(({ type, value }) => `${type}=${value.trim().replace(/ {2,}/g, " ")}`);
  return JSON.stringify(parts.map((part) => part.normalize("NFC").toLowerCase()).sort());
}

/** Letters for its type, no spaces around it, and a value that is filled and needs no unescaping. Then its comma. */
const PLAIN_STEP = /[a-zA-Z]+=[^\\"+;, ](?:[^\\+;,]*[^\\+;, ])?(?:$|, ?(?!$))/y;
/** Each step of a new name copies those after it. */
const LONGEST_PLAIN_NAME = 1000;
const COMMA = 44;

interface Parent {
  readonly text: string;
  readonly values: readonly string[] | undefined;
}

/** Many entries share a parent. A Map would have to hash all of its text, which takes as long as splitting it. */
const recentParents = new Array<Parent | undefined>(1024).fill(undefined);

/** The values of the name that runs from `start` to the end of `text`. */
function parentValues(text: string, start: number): Parent["values"] {
  const length = text.length - start;
  let hash = length;
  for (let at = 3; at < length; at += at >> 1) hash = (Math.imul(hash, 31) + text.charCodeAt(start + at)) | 0;
  const slot = hash & (recentParents.length - 1);
  const known = recentParents[slot];
  if (known?.text.length === length && text.indexOf(known.text, start) === start) return known.values;
  // A copy, since a slice would keep alive all that it was cut from.
  const own = ` ${text.slice(start)}`.slice(1);
  return (recentParents[slot] = { text: own, values: plainValues(own) }).values;
}

/** Nothing unless every step is plain. */
function plainValues(text: string): string[] | undefined {
  PLAIN_STEP.lastIndex = 0;
  if (!PLAIN_STEP.test(text)) return undefined;
  const next = PLAIN_STEP.lastIndex;
  const start = text.indexOf("=") + 1;
  if (next === text.length) return [text.slice(start)];
  const above = parentValues(text, next);
  if (!above) return undefined;
  const values = new Array<string>(above.length + 1);
  values[0] = text.slice(start, text.charCodeAt(next - 1) === COMMA ? next - 1 : next - 2);
  for (let step = 0; step < above.length; step++) values[step + 1] = above[step];
  return values;
}

/** All the values of a name, leaf first, with null for an empty one; or undefined if it is not a name. */
export function nameValues(text: string): (string | null)[] | undefined {
  const plain = text.length > LONGEST_PLAIN_NAME ? undefined : plainValues(text);
  return plain ?? parseName(text)?.flatMap((step) => step.map(({ value }) => value || null));
}
