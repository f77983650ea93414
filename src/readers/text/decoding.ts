import { isUtf8 } from "node:buffer";
import type { Iconv } from "iconv-lite";
import { InputError } from "../../values/errors.js";
import type { Input } from "../definition.js";
import { isKnownEncoding, isUtf8Name, loadIconv } from "./encodings.js";
import { byteOrderMark, otherContent } from "./signatures.js";

/** Fills `target`, unless the bytes end first, and gives their number. */
export type Read = (target: Uint8Array) => Promise<number>;

export interface Decoded {
  readonly encoding: string;
  /** UTF-8 without a byte-order mark. It is invalid exactly where the input is invalid in its encoding. */
  readonly read: Read;
}

export interface DecodingOptions {
  /** Finds the encoding that the first bytes of the file name, which counts if nothing else names one. */
  readonly declaredEncoding?: (head: Buffer) => string | undefined;
  /** If false, the line end of the mainframe pages, U+0085, stays what it is rather than becoming LF. */
  readonly hasLines?: boolean;
  /** The product wrote the file itself, so its encoding is beyond doubt. */
  readonly isOwn?: boolean;
}

const HEAD_BYTES = 16 * 1024;
/** Strings of this size stay in the young generation of the heap. */
const PIECE_BYTES = 96 * 1024;
const NEVER_IN_UTF8 = Buffer.of(0xff);
/** Of À to ſ, and of € and typographic signs. Other sequences come about by chance, such as É before a closing quote. */
const COMMON_LEAD_BYTES = [0xc3, 0xc4, 0xc5, 0xe2];

type Pieces = AsyncGenerator<{ bytes: Buffer; last: boolean }, void, void>;

export async function decode(
  input: Input,
  setting: string | undefined,
  { declaredEncoding, hasLines = true, isOwn = false }: DecodingOptions,
): Promise<Decoded> {
  const space = Buffer.allocUnsafeSlow(HEAD_BYTES);
  const head = space.subarray(0, await input.read(space));
  const mark = byteOrderMark(head);
  const encoding = mark?.encoding ?? setting ?? declaredEncoding?.(head) ?? "UTF-8";
  const content = mark ? undefined : otherContent(head, encoding);
  if (content !== undefined)
    throw new InputError(`${input.name} cannot be read as ${encoding} text. It is ${content}.`);
  if (!(await isKnownEncoding(encoding))) {
    throw new InputError(`${input.name} is in "${encoding}", which is not a known encoding. Set "encoding".`);
  }
  const rest: Read | undefined = head.length < HEAD_BYTES ? undefined : (target) => input.read(target);
  const read = readAfter(head.subarray(mark?.length), rest);
  if (isUtf8Name(encoding)) return { encoding, read };
  const iconv = await loadIconv();
  const pieces = wholeLines(read, iconv.encode("\n", encoding, { addBOM: false }));
  const mayHideUtf8 = !isOwn && iconv.decode(Buffer.from("é"), encoding) === "Ã©";
  const checked = mayHideUtf8 ? unlessUtf8(pieces, input.name, encoding) : pieces;
  return { encoding, read: asUtf8(decodedPieces(checked, encoding, iconv, hasLines)) };
}

/** Western code pages take nearly any bytes, so a file that was saved again as UTF-8 would pass with its accents spoilt. */
async function* unlessUtf8(pieces: Pieces, name: string, encoding: string): Pieces {
  let isValid = true;
  let hasAccents = false;
  for await (const piece of pieces) {
    isValid &&= isUtf8(piece.bytes);
    hasAccents ||= isValid && COMMON_LEAD_BYTES.some((lead) => piece.bytes.includes(lead));
    if (piece.last && isValid && hasAccents) {
      throw new InputError(
        `${name} is in UTF-8, not ${encoding}. Set "encoding" in the macro's source, or --encoding, to UTF-8.`,
      );
    }
    yield piece;
  }
}

/** Gives `first`, and then what `rest` gives. */
function readAfter(first: Uint8Array, rest?: Read): Read {
  let given = 0;
  return async (target) => {
    const piece = first.subarray(given, given + target.length);
    target.set(piece);
    given += piece.length;
    return piece.length + (rest && piece.length < target.length ? await rest(target.subarray(piece.length)) : 0);
  };
}

function asUtf8(pieces: AsyncIterator<string | Buffer, void>): Read {
  let left: Buffer = Buffer.alloc(0);
  return async (space) => {
    const target = Buffer.from(space.buffer, space.byteOffset, space.length);
    let filled = left.copy(target);
    left = left.subarray(filled);
    while (filled < target.length) {
      const { done, value: piece } = await pieces.next();
      if (done) break;
      if (typeof piece === "string" && piece.length * 3 <= target.length - filled) {
        filled += target.write(piece, filled);
      } else {
        left = typeof piece === "string" ? Buffer.from(piece) : piece;
        const copied = left.copy(target, filled);
        left = left.subarray(copied);
        filled += copied;
      }
    }
    return filled;
  };
}

/** The text, with NEVER_IN_UTF8 for each invalid sequence, so that whoever counts the lines can name the one. */
async function* decodedPieces(
  pieces: Pieces,
  encoding: string,
  iconv: Iconv,
  hasLines: boolean,
): AsyncGenerator<string | Buffer, void> {
  const isMainframe = iconv.encode("\n", encoding, { addBOM: false })[0] === 0x25;
  let decoder = iconv.getDecoder(encoding, { fatal: true });
  for await (const { bytes, last } of pieces) {
    let text: string;
    try {
      text = decoder.write(bytes) + ((last ? decoder.end() : undefined) ?? "");
    } catch {
      // The decoder does not say where it failed, but it shows the places when it is allowed to replace them.
      const sound = iconv.decode(bytes, encoding).split("\ufffd");
      yield Buffer.concat(sound.flatMap((part) => [NEVER_IN_UTF8, Buffer.from(part)]).slice(sound.length > 1 ? 1 : 0));
      decoder = iconv.getDecoder(encoding, { fatal: true });
      continue;
    }
    yield isMainframe && hasLines ? text.replaceAll("\x85", "\n") : text;
  }
}

/** Pieces that end with a line where they hold one, so that decoding can start afresh at the next. */
async function* wholeLines(read: Read, lineFeed: Buffer): Pieces {
  const space = Buffer.allocUnsafeSlow(PIECE_BYTES);
  for (let kept = 0; ;) {
    const length = kept + (await read(space.subarray(kept)));
    if (length < PIECE_BYTES) return yield { bytes: space.subarray(0, length), last: true };
    let feed = space.lastIndexOf(lineFeed);
    while (feed > 0 && feed % lineFeed.length !== 0) feed = space.lastIndexOf(lineFeed, feed - 1);
    const end = feed < 0 ? length : feed + lineFeed.length;
    yield { bytes: space.subarray(0, end), last: false };
    kept = space.copy(space, 0, end);
  }
}
