import type { Batch } from "../../engine/batches/batch.js";
import type { Input, ReadContext } from "../definition.js";
import { textBlocks } from "../text/blocks.js";
import type { TextSettings } from "../text/options.js";
import { XmlDocument } from "./document.js";
import { findRecordPath, SAMPLE_CHARACTERS, Survey } from "./record-path.js";
import { ElementRows } from "./rows.js";
import { parsePath } from "./xpath.js";

/** Strings of this size stay in the young generation of the heap. */
const PIECE_BYTES = 32 * 1024;

export async function* readXml(
  input: Input,
  settings: TextSettings & { readonly records?: string },
  context: ReadContext,
): AsyncGenerator<Batch> {
  const rows = new ElementRows(context);
  let document: XmlDocument | undefined;
  let { records } = settings;
  const survey = records === undefined ? new Survey() : undefined;
  let sample = "";
  let firstLine = 1;
  for await (const block of textBlocks(input, settings, context, { declaredEncoding })) {
    if (sample === "") firstLine = block.line;
    for (const { text, last } of piecesOf(block.bytes, block.start, block.end, block.last)) {
      if (document === undefined) {
        sample += text;
        if (!last && (sample === "" || (survey && sample.length < SAMPLE_CHARACTERS))) continue;
        records ??= findRecordPath(input.name, sample);
        if (survey) context.found({ records });
        document = new XmlDocument(input.name, parsePath(records), firstLine, survey?.add.bind(survey));
        document.write(sample);
      } else document.write(text);
      if (last) document.end();
      for (const record of document.records()) {
        if (record.fault === undefined) rows.add(record.element, record.line, record.raw);
        else rows.reject(record.line, record.fault, record.raw());
        if (rows.full) yield rows.take();
      }
    }
    // The parser counts the lines, and the blocks need that count only to name a line with invalid bytes.
    if (document) block.keep(block.end, document.lastLine);
  }
  survey?.confirm(input.name, records ?? "");
  yield rows.take();
}

/** A declaration that can be read as ASCII is wrong if it says UTF-16, as those of .NET programs often do. */
function declaredEncoding(head: Buffer): string | undefined {
  const opening = head.toString("latin1", 0, 200);
  if (opening.startsWith("<\0?\0")) return "UTF-16LE";
  if (opening.startsWith("\0<\0?")) return "UTF-16BE";
  const declared = /^\s*<\?xml\s[^>]*?\bencoding\s*=\s*["']([\w.:-]+)["']/.exec(opening)?.[1];
  return declared === undefined || /^utf-?(?:16|32)/i.test(declared) ? undefined : declared;
}

/** The text of a block with LF for each line end, cut between characters. */
function* piecesOf(
  bytes: Buffer,
  start: number,
  end: number,
  last: boolean,
): Generator<{ text: string; last: boolean }> {
  do {
    let stop = Math.min(start + PIECE_BYTES, end);
    while (stop < end && ((bytes[stop] & 0xc0) === 0x80 || (bytes[stop] === 0x0a && bytes[stop - 1] === 0x0d))) stop++;
    const text = bytes.toString("utf8", start, stop);
    yield { text: text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text, last: last && stop === end };
    start = stop;
  } while (start < end);
}
