import { isUtf8Name, loadIconv } from "../readers/text/encodings.js";
import { OutputError } from "../values/errors.js";
import type { OutputSettings } from "./settings.js";

/** Nothing but the mark tells the byte order of these. */
const ORDER_UNSAID = /^utf[-_ ]?(16|32)$/i;

export function byteOrderMark({ bom, encoding = "" }: OutputSettings): string {
  return (bom ?? ORDER_UNSAID.test(encoding)) ? "\uFEFF" : "";
}

/** Takes whole characters in UTF-8. */
export type Transcoder = (bytes: Uint8Array, last?: "last") => Uint8Array;

export async function transcoder(encoding: string | undefined, file: string): Promise<Transcoder> {
  if (encoding === undefined || isUtf8Name(encoding)) return (bytes) => bytes;
  let text = "";
  let line = 1;
  const encoder = (await loadIconv()).getEncoder(encoding, {
    addBOM: false,
    invalidCharHandler(character) {
      const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
      throw new OutputError(
        `Cannot write ${file}: its line ${line + lineFeeds(text, text.indexOf(character))} has a character ` +
          `(U+${code}) that ${encoding} lacks. Choose another output.encoding, or replace the character with an action.`,
      );
    },
  });
  return (bytes, last) => {
    text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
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
