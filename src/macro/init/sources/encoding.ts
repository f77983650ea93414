import { isUtf8 } from "node:buffer";
import { inputOf } from "../../../readers/input.js";
import { decode } from "../../../readers/text/decoding.js";
import { byteOrderMark, unmarkedUtf16 } from "../../../readers/text/signatures.js";
import { InputError } from "../../../values/errors.js";
import type { Specimen } from "../specimen.js";

/** chardet's time grows with its input, and only the lines that are not ASCII tell it anything. */
const EVIDENCE_BYTES = 32 * 1024;
/** What chardet gives an encoding that is merely possible. */
const NO_EVIDENCE = 10;
const WESTERN = "windows-1252";

/** Undefined for a file that is UTF-8 or names its own encoding. */
export async function guessEncoding({ head, tail, isWhole }: Specimen): Promise<string | undefined> {
  if (byteOrderMark(head) || /^\s*<\?xml[^>]*encoding/.test(head.toString("latin1", 0, 200))) return undefined;
  const unmarked = unmarkedUtf16(head);
  if (unmarked !== undefined) return unmarked;
  const ends = isWhole ? [head] : [head.subarray(0, head.findLastIndex(isAscii) + 1), wholeCharacters(tail)];
  const bytes = Buffer.concat(ends);
  if (isUtf8(bytes)) return undefined;

  const telling = bytes
    .toString("latin1")
    .split(/[\r\n]/)
    .filter((line) => /[\x80-\xff]/.test(line));
  const evidence = Buffer.from(telling.join("\n").slice(0, EVIDENCE_BYTES), "latin1");
  const likeliest = (await import("chardet")).analyse(evidence).at(0);
  // Where the two differ, ISO-8859-1 has control characters in place of € and curly quotes.
  if (!likeliest || likeliest.confidence <= NO_EVIDENCE || likeliest.name === "ISO-8859-1") return WESTERN;
  return likeliest.name === "UTF-8" ? undefined : likeliest.name;
}

/** The start of the file as text, with LF for every line end, and without a line that the head cuts. */
export async function headText({ name, head, isWhole }: Specimen, encoding: string | undefined): Promise<string> {
  const { read } = await decode(inputOf(name, head), encoding, {});
  const space = Buffer.allocUnsafe(head.length * 3 + 1);
  const text = space.toString("utf8", 0, await read(space)).replace(/\r\n?/g, "\n");
  return isWhole || !text.includes("\n") ? text : text.slice(0, text.lastIndexOf("\n") + 1);
}

/** Nothing else would stop a macro that reads such bytes as one column of nonsense. */
export function refuseNonText(name: string, text: string): void {
  const start = text.slice(0, 4096);
  const isMainframe = !/[ \n,;\t]/.test(start) && /[\u0080-\uffff]{3}/.test(start) && /[@%k]/.test(start);
  const controls = start.match(/[^\P{Cc}\x01\t-\r\x1a-\x1f]/gu)?.length ?? 0; // eslint-disable-line no-control-regex
  if (!isMainframe && controls * 50 <= start.length) return;
  throw new InputError(
    `${name} is not text, or its encoding cannot be guessed. Name it with --encoding: IBM037 is usual on a mainframe.`,
  );
}

function isAscii(byte: number): boolean {
  return byte < 0x80;
}

function wholeCharacters(tail: Buffer = Buffer.alloc(0)): Buffer {
  return tail.subarray(tail.findIndex(isAscii));
}
