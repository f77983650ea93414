import { isUtf8 } from "node:buffer";
import { CR, LF, SPACE, TAB } from "../text/line-ends.js";

const PADDING = 0x3d;
const SEXTETS = new Int8Array(256).fill(-1);
for (const [value, byte] of Buffer.from("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/").entries()) {
  SEXTETS[byte] = value;
}

/** Decodes into `target` from `at` and gives the end there, or -1. Node's own decoder passes over what is invalid. */
export function decodeBase64(source: Buffer, start: number, end: number, target: Buffer, at: number): number {
  const padded = end;
  while (end > start && padded - end < 2 && source[end - 1] === PADDING) end--;
  if ((end - start) % 4 === 1 || (padded > end && (padded - start) % 4 !== 0)) return -1;
  for (let from = start, bits = 0, count = 0; from < end; from++) {
    const sextet = SEXTETS[source[from]];
    if (sextet < 0) return -1;
    bits = (bits << 6) | sextet;
    count += 6;
    if (count >= 8) target[at++] = bits >> (count -= 8);
  }
  return at;
}

/** Whether these bytes are UTF-8 with no control character but tabs and line breaks. */
export function isText(bytes: Buffer, start: number, end: number): boolean {
  let hasOtherBytes = false;
  for (let at = start; at < end; at++) {
    const byte = bytes[at];
    if (byte < SPACE && byte !== TAB && byte !== LF && byte !== CR) return false;
    if (byte < 0x80) continue;
    // Accented letters are most of what gets encoded, and checking those here is quicker than the call.
    if (byte >= 0xc2 && byte <= 0xdf && at + 1 < end && (bytes[at + 1] & 0xc0) === 0x80) at++;
    else hasOtherBytes = true;
  }
  return !hasOtherBytes || isUtf8(bytes.subarray(start, end));
}

/** Windows stores the first three groups with their lowest byte first. */
function guidText(bytes: Buffer): string | undefined {
  if (bytes.length !== 16) return undefined;
  const ordered = Buffer.from(bytes);
  ordered.subarray(0, 4).swap32();
  ordered.subarray(4, 8).swap16();
  return ordered.toString("hex").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

function sidText(bytes: Buffer): string | undefined {
  if (bytes[0] !== 1 || bytes.length !== 8 + 4 * bytes[1]) return undefined;
  const authority = bytes.readUIntBE(2, 6);
  let text = `S-1-${authority < 2 ** 32 ? authority : `0x${bytes.toString("hex", 2, 8).toUpperCase()}`}`;
  for (let at = 8; at < bytes.length; at += 4) text += `-${bytes.readUInt32LE(at)}`;
  return text;
}

/** By attribute, in lower case. Each gives nothing for bytes that are not such an identifier. */
export const IDENTIFIERS: ReadonlyMap<string, (bytes: Buffer) => string | undefined> = new Map([
  ["objectguid", guidText],
  ["objectsid", sidText],
]);
