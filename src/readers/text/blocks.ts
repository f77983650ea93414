import { isUtf8 } from "node:buffer";
import { release } from "../../engine/batches/memory.js";
import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import type { Input, ReadContext } from "../definition.js";
import { decode, type DecodingOptions } from "./decoding.js";
import { CR, isBlank, isLineBreak, LineEnds } from "./line-ends.js";
import type { TextSettings } from "./options.js";
import { type Filled, ReadAhead } from "./read-ahead.js";

/** DOS programs end a text file with this byte. */
const END_OF_FILE = 0x1a;

export interface BlockOptions extends DecodingOptions {
  /** Invalid bytes are no error: the reader deals with blocks that are not `valid`. */
  readonly allowInvalid?: boolean;
  readonly lineEnds?: LineEnds;
}

/** The next stretch of a file as UTF-8. It ends between characters, never inside CRLF, and may be empty. */
export class TextBlock {
  valid = true;
  /** Raise it to get larger blocks. */
  wantedBytes = 0;
  /** Set by `keep`. */
  kept: { readonly from: number; readonly line: number; readonly rewind: boolean } | undefined;
  /** Set by `take`. */
  rest: Uint8Array | undefined;
  private latin1: string | undefined;

  constructor(
    private readonly origin: { readonly name: string; readonly encoding: string },
    /** Reused once the next block is asked for. SLACK bytes may be read past `end`; they may be of later lines. */
    readonly bytes: Buffer,
    readonly start: number,
    readonly end: number,
    private readonly filledEnd: number,
    /** The number of the line that holds `start`, from 1. */
    readonly line: number,
    readonly last: boolean,
  ) {}

  /** As the byte-order mark, the setting or the file's declaration names it. */
  get encoding(): string {
    return this.origin.encoding;
  }

  /** A range as text. If it is known to be ASCII, it is cut from one string, which is far cheaper than decoding it. */
  text(start: number, end: number, isAscii = false): string {
    if (!isAscii) return this.bytes.toString("utf8", start, end);
    this.latin1 ??= this.bytes.toString("latin1", this.start, this.end);
    return this.latin1.slice(start - this.start, end - this.start);
  }

  /** Has the next block start with the bytes from `from`, which is on `line`. Without a call, nothing is kept. */
  keep(from: number, line: number): void {
    this.kept = { from, line, rewind: false };
  }

  /** As `keep`, for a reader that only looked ahead: the bytes come again in blocks of the usual size. */
  rewind(from: number, line: number): void {
    this.kept = { from, line, rewind: true };
  }

  /** Gives `bytes` away for good, after `keep`. */
  take(): Buffer {
    this.rest = this.copyRest();
    return this.bytes;
  }

  copyRest(): Uint8Array {
    return Buffer.from(this.bytes.subarray(this.kept?.from ?? this.end, this.filledEnd));
  }

  tooLong(line: number): InputError {
    const limit = `the limit of ${LIMITS.recordBytes / 1024 / 1024} MB for one record`;
    return new InputError(`${this.origin.name}, line ${line}: the text from here on is longer than ${limit}.`);
  }
}

/** The text of an input without the lines to skip. There is at least one block, and the final one is `last`. */
export async function* textBlocks(
  input: Input,
  settings: TextSettings,
  context: ReadContext,
  { allowInvalid = false, lineEnds = new LineEnds(), ...decoding }: BlockOptions = {},
): AsyncGenerator<TextBlock, void> {
  const { skipLines = 0, skipEndLines = 0 } = settings;
  const { encoding, read } = await decode(input, settings.encoding, decoding);
  if (encoding !== settings.encoding) context.found({ encoding });
  const origin = { name: input.name, encoding };
  const reading = new ReadAhead(read, context.batchBytes);
  let rest: Uint8Array = new Uint8Array(0);
  for (let line = 1; ;) {
    const filled = await reading.next(rest);
    const { bytes, last } = filled;
    let { start } = filled;
    let end = soundEnd(filled);
    for (; line <= skipLines; line++) {
      const next = lineEnds.nextLine(bytes, start, end);
      // A line break that belongs to the file's own mark may be yet to come.
      if (next < 0 || (next === end && !last)) break;
      start = next;
    }
    const withText = skipEndLines > 0 ? endOfText(bytes, start, end, lineEnds) : end;
    const blankAtEnd = last ? lineEnds.count(bytes, withText, end) : 0;
    end = line <= skipLines ? start : withText;
    for (let left = skipEndLines; left > 0 && end > start; left--) end = lineEnds.lineBefore(bytes, start, end);

    const block = new TextBlock(origin, bytes, start, end, filled.end, line, last);
    block.valid = isUtf8(bytes.subarray(start, end));
    if (!block.valid && !allowInvalid) throw invalidBytes(input.name, block, lineEnds);
    yield block;

    const kept = block.kept ?? {
      from: end,
      line: last ? line : line + lineEnds.count(bytes, start, end),
      rewind: false,
    };
    rest = block.rest ?? block.copyRest();
    if (block.rest === undefined) release(bytes);
    line = kept.line;
    reading.size = Math.max(reading.size, block.wantedBytes);
    if (kept.rewind) {
      await reading.unread(rest);
      rest = new Uint8Array(0);
    } else if (last) {
      return context.blank(blankAtEnd);
    } else if (Math.max(end - kept.from, filled.end - end) > LIMITS.recordBytes) {
      throw block.tooLong(line);
    }
  }
}

/** Leaves out what the next bytes may complete: a character, or a CR. */
function soundEnd({ bytes, start, end, last }: Filled): number {
  if (last) {
    const isMarked = end - start > 1 && bytes[end - 1] === END_OF_FILE && isLineBreak(bytes[end - 2]);
    return isMarked || (end - start === 1 && bytes[start] === END_OF_FILE) ? end - 1 : end;
  }
  let at = end;
  while (at > start && end - at < 3 && (bytes[at - 1] & 0xc0) === 0x80) at--;
  if (at > start && bytes[at - 1] >= 0xc0) return at - 1;
  return end > start && bytes[end - 1] === CR ? end - 1 : end;
}

/** The end of the last line that is not blank. Nobody counts the blank ones after it, which no editor shows. */
function endOfText(bytes: Buffer, start: number, end: number, lineEnds: LineEnds): number {
  while (end > start) {
    const lineStart = lineEnds.lineBefore(bytes, start, end);
    if (!isBlank(bytes, lineStart, end) && !(end - lineStart === 1 && bytes[lineStart] === END_OF_FILE)) break;
    end = lineStart;
  }
  return end;
}

function invalidBytes(name: string, block: TextBlock, lineEnds: LineEnds): InputError {
  const { bytes, end, encoding } = block;
  let { start, line } = block;
  for (let next; (next = lineEnds.nextLine(bytes, start, end)) >= 0 && isUtf8(bytes.subarray(start, next)); line++) {
    start = next;
  }
  return new InputError(
    `${name}, line ${line}: these bytes are not valid ${encoding}. Set "encoding" in the macro's source, or ` +
      `--encoding, to the file's encoding${/1252/.test(encoding) ? "" : ", such as windows-1252"}.`,
  );
}
