import { isUtf8Name, loadIconv } from "../readers/text/encodings.js";
import { OutputError } from "../values/errors.js";
import type { OutputSettings } from "./settings.js";

/** Nothing but the mark tells the byte order of these. */
const ORDER_UNSAID = /^utf[-_ ]?(16|32)$/i;

/** As browsers do, iconv-lite takes these names for windows-1252, which has more than whoever asks for them can read. */
const NARROWER = [
  { names: /^((us)?ascii|iso646us|ansix341968)$/i, outside: /\P{ASCII}/u },
  { names: /^(latin1|l1|iso88591|cp819|ibm819)$/i, outside: /[\u0100-\u{10ffff}]/u },
];

export function byteOrderMark({ bom, encoding = "" }: OutputSettings): string {
  return (bom ?? ORDER_UNSAID.test(encoding)) ? "\uFEFF" : "";
}

/** Takes whole characters in UTF-8. */
export type Transcoder = (bytes: Uint8Array, last?: "last") => Uint8Array;

export async function transcoder(encoding: string | undefined, file: string): Promise<Transcoder> {
  if (encoding === undefined || isUtf8Name(encoding)) return (bytes) => bytes;
  let text = "";
  let line = 1;
  const refuse = (character: string): never => {
    const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    throw new OutputError(
      `Cannot write ${file}: its line ${line + lineFeeds(text, text.indexOf(character))} has a character ` +
        `(U+${code}) that ${encoding} lacks. Choose another output.encoding, or replace the character with an action.`,
    );
  };
  const encoder = (await loadIconv()).getEncoder(encoding, { addBOM: false, invalidCharHandler: refuse });
  const outside = NARROWER.find(({ names }) => names.test(encoding.replace(/[\W_]/g, "")))?.outside;
  return (bytes, last) => {
    text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
    const stranger = outside?.exec(text);
    if (stranger) refuse(stranger[0]);
    const encoded = encoder.write(text) as Buffer;
    line += lineFeeds(text, text.length);
    return last ? Buffer.concat([encoded, encoder.end() ?? Buffer.of()]) : encoded;
  };
}

function lineFeeds(text: string, end: number): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < end; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
