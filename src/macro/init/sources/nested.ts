// Where the records are in JSON, XML and LDIF.

import { createScanner } from "jsonc-parser";
import { extensionOf } from "../../../readers/files/formats.js";
import { pointerOf } from "../../../readers/json/pointer.js";
import type { SourceSettings } from "../../../readers/source-settings.js";
import { recordPaths } from "../../../readers/xml/record-path.js";
import { InputError } from "../../../values/errors.js";
import { LIMITS } from "../../../values/limits.js";
import { listed, named } from "../notes.js";
import { sampleOf } from "../sample.js";
import type { Examination } from "./examination.js";
import { largestPart } from "./parts.js";

/** An array with this many objects is taken for the records without looking further. */
const ENOUGH_OBJECTS = 2000;

export function examineJson({ specimen, text, given, notes }: Examination): SourceSettings {
  if (given.records !== undefined || [".jsonl", ".ndjson"].includes(extensionOf(specimen.name))) return {};
  const [records, ...others] = [...arraysOfObjects(text)].sort((a, b) => b[1] - a[1]).map(([pointer]) => pointer);
  if (others.length > 0)
    notes.doubt(`The macro reads "${records}". Other arrays: ${named(others)}. Choose with --source records=POINTER.`);
  return records === undefined ? {} : { records };
}

/** How many objects each array holds, in a text that is one object. Arrays within arrays are parts of records. */
function arraysOfObjects(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  const scanner = createScanner(text, true);
  /** The first character of the next token. */
  const next = (): string | undefined => {
    scanner.scan();
    return text.at(scanner.getTokenOffset());
  };
  if (next() !== "{") return counts;
  const keys = [""];
  let [depthInArray, lastString] = [0, ""];
  for (let token = next(); token !== undefined; token = next()) {
    if (keys.length === 0) return new Map();
    if (token === "{" && depthInArray === 1) {
      const pointer = pointerOf(keys);
      counts.set(pointer, (counts.get(pointer) ?? 0) + 1);
      if (counts.get(pointer) === ENOUGH_OBJECTS) break;
    }
    if (depthInArray > 0 || token === "[") depthInArray += Number("{[".includes(token)) - Number("}]".includes(token));
    else if (token === "{") keys.push("");
    else if (token === "}") keys.pop();
    else if (token === '"') lastString = scanner.getTokenValue();
    else if (token === ":") keys[keys.length - 1] = lastString;
    if (keys.length > LIMITS.nesting) break;
  }
  return counts;
}

export function examineXml(examination: Examination): SourceSettings | Promise<SourceSettings> {
  const { specimen, text, given } = examination;
  if (given.records !== undefined) return {};
  if (/^\s*<(!doctype html|html|table)\b|^\s*<\?xml[^]{0,200}<\?mso-application/i.test(text)) {
    throw new InputError(
      `${specimen.name} is a page for a browser or a spreadsheet. Open it there and save it as XLSX.`,
    );
  }
  return largestPart(examination, "records", recordPaths(text));
}

/** Selects by class only where that leaves no entry out. */
export async function examineLdif({ specimen, given, notes }: Examination): Promise<SourceSettings> {
  if (given.objectClasses !== undefined) return {};
  const { columns, records, isWhole } = await sampleOf(specimen, given);
  const place = columns.findIndex((name) => name.toLowerCase() === "objectclass");
  const classes = new Map<string, { name: string; count: number }>();
  for (const name of records.flatMap(({ cells }) => cells[place]?.texts ?? [])) {
    const known = classes.get(name.toLowerCase()) ?? { name, count: 0 };
    if (name.toLowerCase() !== "top") classes.set(name.toLowerCase(), { ...known, count: known.count + 1 });
  }
  const ranked = [...classes.values()].sort((a, b) => b.count - a.count);
  const shared = ranked.filter(({ count }) => count >= records.length).map(({ name }) => name);
  if (shared.length > 0 && isWhole) return { objectClasses: shared };
  if (ranked.length > 0) {
    const counts = listed(ranked.map(({ name, count }) => `${name} (${count})`));
    notes.doubt(`The macro reads every class: ${counts}. Choose one with --source objectClasses=${ranked[0].name}.`);
  }
  return {};
}
