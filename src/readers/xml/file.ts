import type { Batch } from "../../engine/batches/batch.js";
import type { Input, ReadContext } from "../definition.js";
import { type TextBlock, textBlocks } from "../text/blocks.js";
import { CR, LF, SPACE } from "../text/line-ends.js";
import type { TextSettings } from "../text/options.js";
import { XmlDocument, type XmlRecord } from "./document.js";
import type { Element } from "./element.js";
import { NOT_PLAIN } from "./plain-records.js";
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
  const file = new XmlFile(input.name, settings.records, context);
  for await (const block of textBlocks(input, settings, context, { declaredEncoding })) yield* file.read(block);
  yield file.finish();
}

/** Hands the text to the parser in pieces, each cut where a record may end, so that plain ones can follow without it. */
class XmlFile {
  readonly #rows: ElementRows;
  readonly #survey: Survey | undefined;
  #document: XmlDocument | undefined;
  #sample = "";
  #firstLine = 1;
  /** Whether the path picks the records by name alone. */
  #takesSiblings = false;
  /** How the last record started, if `#takesSiblings`. */
  #opening: string | undefined;
  /** The bytes that go to the parser at least. They grow while no record is plain. */
  #stride = 0;

  constructor(
    private readonly name: string,
    private path: string | undefined,
    private readonly context: ReadContext,
  ) {
    this.#rows = new ElementRows(context);
    if (path === undefined) this.#survey = new Survey();
  }

  *read(block: TextBlock): Generator<Batch> {
    const rows = this.#rows;
    if (this.#sample === "") this.#firstLine = block.line;
    let at = block.start;
    do {
      const sibling = this.#takesSiblings ? this.#document?.restsAfter : undefined;
      if (sibling && !sibling.parent?.keepsSpace()) {
        for (at = this.#plainRecords(sibling, block, at); rows.full; at = this.#plainRecords(sibling, block, at)) {
          yield rows.take();
        }
      }
      const end = this.#pieceEnd(block, at);
      const text = block.bytes.toString("utf8", at, end);
      at = end;
      for (const record of this.#parse(text.replace(/\r\n?/g, "\n"), block.last && end === block.end)) {
        if (record.fault === undefined) rows.add(record.element, record.line, record.raw);
        else rows.reject(record.line, record.fault, record.raw());
        if (this.#takesSiblings) this.#opening = `<${record.element.tagName}`;
        if (rows.full) yield rows.take();
      }
    } while (at < block.end);
    // The parser counts the lines, and the blocks need that count only to name a line with invalid bytes.
    if (this.#document) block.keep(block.end, this.#document.lastLine);
  }

  finish(): Batch {
    this.#survey?.confirm(this.name, this.path ?? "");
    return this.#rows.take();
  }

  /** Reads until the batch is full or a record is not plain. */
  #plainRecords(sibling: Element, block: TextBlock, start: number): number {
    const rows = this.#rows;
    const { plain } = rows;
    const line = this.#document!.lastLine;
    let breaks = 0;
    let at = start;
    plain.follow(sibling, block);
    for (let end; !rows.full && (end = plain.take(at)) !== NOT_PLAIN; at = end) {
      rows.addStaged(sibling, line + breaks + plain.breaksBefore);
      breaks += plain.breaks;
    }
    this.#document!.passOver(at - start, breaks);
    this.#stride = at > start ? 0 : Math.min(this.#stride * 2 + 16, PIECE_BYTES / 2);
    return at;
  }

  /** Before the spaces before a record's opening, or else between two characters and outside CRLF. */
  #pieceEnd({ bytes, end }: TextBlock, start: number): number {
    let stop = Math.min(start + PIECE_BYTES, end);
    if (this.#opening !== undefined) {
      let from = start + this.#stride;
      while (from < stop && bytes[from] <= SPACE) from++;
      let opening = bytes.subarray(0, stop).indexOf(this.#opening, from + 1);
      while (opening > from && bytes[opening - 1] <= SPACE) opening--;
      if (opening > from) return opening;
    }
    while (stop < end && ((bytes[stop] & 0xc0) === 0x80 || (bytes[stop] === LF && bytes[stop - 1] === CR))) stop++;
    return stop;
  }

  #parse(text: string, isLast: boolean): XmlRecord[] {
    const survey = this.#survey;
    if (this.#document === undefined) {
      text = this.#sample += text;
      if (!isLast && (text === "" || (survey && text.length < SAMPLE_CHARACTERS))) return [];
      this.path ??= findRecordPath(this.name, text);
      if (survey) this.context.found({ records: this.path });
      const steps = parsePath(this.path);
      this.#takesSiblings = steps.every(({ predicates }) => predicates.length === 0) && steps.at(-1)?.name !== "*";
      this.#document = new XmlDocument(this.name, steps, this.#firstLine, survey?.add.bind(survey));
    }
    this.#document.write(text);
    if (isLast) this.#document.end();
    return this.#document.records();
  }
}

/** A declaration that can be read as ASCII is wrong if it says UTF-16, as those of .NET programs often do. */
function declaredEncoding(head: Buffer): string | undefined {
  const opening = head.toString("latin1", 0, 200);
  if (opening.startsWith("<\0?\0")) return "UTF-16LE";
  if (opening.startsWith("\0<\0?")) return "UTF-16BE";
  const declared = /^\s*<\?xml\s[^>]*?\bencoding\s*=\s*["']([\w.:-]+)["']/.exec(opening)?.[1];
  return declared === undefined || /^utf-?(?:16|32)/i.test(declared) ? undefined : declared;
}
