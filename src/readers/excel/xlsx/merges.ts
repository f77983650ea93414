import { parseRange, type Range } from "../references.js";
import type { Parts } from "./parts.js";
import { checkListed } from "./xml.js";

const NAME = Buffer.from("mergeCell");
const TAG =
  /<(?:[\w.-]{1,40}:)?mergeCell\s[^<>]{0,200}?\bref\s*=\s*["']([^"'<>]{1,30})["']|<\/(?:[\w.-]{1,40}:)?sheetData\s*>/g;
/** More than the longest tag. */
const OVERLAP = 400;

/** A sheet lists its merged ranges after its rows, so they are searched for in a pass that parses nothing else. */
export async function findMerges(parts: Parts, path: string): Promise<Range[]> {
  let merges: Range[] = [];
  let tail = "";
  for await (const bytes of parts.blocks(path)) {
    const isWorthReading = merges.length > 0 || bytes.length <= OVERLAP || bytes.includes(NAME);
    const text = tail + bytes.toString("latin1", 0, isWorthReading ? bytes.length : OVERLAP);
    let read = 0;
    for (const match of text.matchAll(TAG)) {
      const range = parseRange(match[1] ?? "");
      // What looked like a range before the end of the rows was text in a cell.
      if (match[1] === undefined) merges = [];
      else if (range) checkListed(merges.push(range), "merged ranges");
      read = match.index + match[0].length;
    }
    tail = isWorthReading
      ? text.slice(Math.max(read, text.length - OVERLAP))
      : bytes.toString("latin1", bytes.length - OVERLAP);
  }
  return merges;
}
