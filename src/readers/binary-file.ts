// What the formats that seek have in common: reading by position, and saying why a file cannot be read.
import { readSync } from "node:fs";
import { InputError, RediscoverError } from "../values/errors.js";
import { LIMITS } from "../values/limits.js";
import type { Input } from "./definition.js";
import { otherContent } from "./text/signatures.js";

export interface BinaryFile {
  readonly name: string;
  readonly fd: number;
  readonly size: number;
}

/** Why a file is not read, as the rest of a sentence that starts with its name. */
export class Refusal extends Error {}

const TEXT_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/urn:schemas-microsoft-com:office:spreadsheet"/, "an XML Spreadsheet 2003 file. Save it as XLSX"],
  [/<(!doctype html|html|table)\b|^MIME-Version:/i, "an HTML page. Open it in a spreadsheet and save it as XLSX"],
  [/^(\xef\xbb\xbf)?\s*</, 'XML. Set "format" to "xml"'],
  [/^(\xff\xfe|\xfe\xff|[^\0]+$)/, 'text. If it is CSV or tab-separated, set "format" to "csv"'],
];

/**
 * Runs a reader on the input as a file. Libraries meet a damaged file with whatever exception its bytes lead to, so
 * every one that is not already meant for the user becomes an InputError.
 */
export async function* readBinary<Item>(
  input: Input,
  read: (file: BinaryFile) => AsyncIterable<Item> | Iterable<Item>,
): AsyncGenerator<Item> {
  const { name } = input;
  const { fd, size } = await input.seekable();
  try {
    yield* read({ name, fd, size });
  } catch (cause) {
    if (cause instanceof RediscoverError || !(cause instanceof Error)) throw cause;
    if (cause instanceof Refusal) throw new InputError(`${name} ${cause.message}.`);
    const fault = "syscall" in cause ? "cannot be read" : "is damaged";
    throw new InputError(`${name} ${fault}: ${cause.message.split("\n")[0].replace(/\.$/, "")}.`, { cause });
  }
}

/** Exactly `length` bytes, in memory of their own. */
export function readRange(fd: number, position: number, length: number): Buffer {
  if (!(position >= 0 && length >= 0)) throw new RangeError("it points outside itself");
  const bytes = Buffer.allocUnsafeSlow(length);
  for (let done = 0; done < length;) {
    const count = readSync(fd, bytes, done, length - done, position + done);
    if (count === 0) throw new Refusal("is truncated: it ends before the data that it lists");
    done += count;
  }
  return bytes;
}

export function checkRecordSize(size: number): void {
  if (size > LIMITS.recordBytes)
    throw new Refusal(`has a row over the limit of ${LIMITS.recordBytes >> 20} MB for one record`);
}

export function firstBytes({ fd, size }: BinaryFile): Buffer {
  return readRange(fd, 0, Math.min(size, 2048));
}

/** For a file that is not `wanted`, such as "a Parquet file": says what it is instead. */
export function mislabelled(file: BinaryFile, wanted: string): Refusal {
  if (file.size === 0) return new Refusal("is empty");
  const head = firstBytes(file);
  const text = head.toString("latin1");
  const actual = otherContent(head, "UTF-16") ?? TEXT_FORMATS.find(([pattern]) => pattern.test(text))?.[1];
  return new Refusal(actual === undefined ? `is not ${wanted}` : `is not ${wanted}: it is ${actual}`);
}
