import { transcode } from "node:buffer";
import { DATE_MARK, ITEM_MARK, NUMBER_MARK } from "./batch.js";

const LONG_BYTES = 1024;

/** Outside ASCII, several times as fast as `toString`, which leaves the decoding to V8. */
export function decodeLong(bytes: Buffer): string {
  return transcode(bytes, "utf8", "utf16le").toString("utf16le");
}

/** The text of a cell, or of each of its items, without the marks. Empty is null. */
export function cellValue(bytes: Buffer, start: number, end: number): string | (string | null)[] | null {
  if (start === end || bytes[start] !== ITEM_MARK) return itemText(bytes, start, end);
  const items: (string | null)[] = [];
  let itemStart = start + 1;
  for (let at = itemStart; at <= end; at++) {
    if (at < end && bytes[at] !== ITEM_MARK) continue;
    items.push(itemText(bytes, itemStart, at));
    itemStart = at + 1;
  }
  return items;
}

function itemText(bytes: Buffer, start: number, end: number): string | null {
  const from = bytes[start] === NUMBER_MARK || bytes[start] === DATE_MARK ? start + 1 : start;
  if (end - from > LONG_BYTES) return decodeLong(bytes.subarray(from, end));
  return from < end ? bytes.toString("utf8", from, end) : null;
}
