// sax reads every part of a workbook. The two large ones, a sheet and the shared strings, are long runs of one element
// that programs nearly always write in the same plain way, and for those a `Shortcut` takes the bytes directly. It gets
// its turn only where sax has just closed such an element, takes whole elements or nothing, and leaves to sax whatever
// it is unsure of, including the element that a block's edge cuts.
import { SAXParser } from "sax";
import { LIMITS } from "../../../values/limits.js";
import { Refusal } from "../../binary-file.js";
import { limitAttributes } from "../../xml/attribute-limit.js";
import type { Parts } from "./parts.js";
import { PlainMarkup } from "./plain-markup.js";

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Elements are named without their namespace prefix. Text may come in pieces. */
export interface Visitor {
  open(element: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(element: string): void;
}

export interface Shortcut {
  readonly element: string;
  /** Reads the element at `at` and gives the place after it, or else has no effect and gives -1. */
  take(markup: PlainMarkup, at: number): number;
}

/** Visits a part, and after each block of it gives what `gather` does. */
export async function* walkXml<Gathered>(
  parts: Parts,
  path: string,
  visitor: Visitor,
  shortcut: Shortcut | undefined,
  gather: (blockBytes: number) => Gathered,
): AsyncGenerator<Gathered, void> {
  const parser = new SAXParser(true, { strictEntities: true, maxTagDepth: LIMITS.nesting, maxBufferLength: 1 << 20 });
  const closingTag = Buffer.from(`</${shortcut?.element}>`);
  let closedAt = -1;
  limitAttributes(parser);
  parser.onerror = ({ message }) => {
    if (message.startsWith("Max tag depth")) {
      throw new Refusal(`has XML that is nested deeper than the limit of ${LIMITS.nesting} levels`);
    }
    // What follows a colon or the first line may be the file's own text.
    throw new RangeError(`${path} is not well-formed XML (${message.split(/[:\n]/)[0]})`);
  };
  parser.onopentag = ({ name, attributes }) => visitor.open(localName(name), attributes);
  parser.ontext = parser.oncdata = visitor.text?.bind(visitor);
  parser.onclosetag = (name) => {
    visitor.close?.(localName(name));
    if (name === shortcut?.element) closedAt = parser.position;
  };
  for await (const bytes of parts.blocks(path)) {
    const markup = new PlainMarkup(bytes);
    for (let at = 0; at < bytes.length;) {
      const next = shortcut && closedAt === parser.position ? shortcut.take(markup, at) : -1;
      if (next >= 0) {
        at = next;
      } else {
        const closing = shortcut ? bytes.indexOf(closingTag, at) : -1;
        const end = closing < 0 ? bytes.length : closing + closingTag.length;
        parser.write(bytes.toString("utf8", at, end));
        at = end;
      }
    }
    yield gather(bytes.length);
  }
  parser.close();
}

export async function readXml(parts: Parts, path: string, visitor: Visitor, shortcut?: Shortcut): Promise<void> {
  const walk = walkXml(parts, path, visitor, shortcut, () => undefined);
  while (!(await walk.next()).done);
}

/** As `readXml`, for a part whose visitor keeps texts of it. */
export async function readListing(parts: Parts, path: string, visitor: Visitor): Promise<void> {
  let size = 0;
  for await (const bytes of walkXml(parts, path, visitor, undefined, (blockBytes) => blockBytes)) {
    if ((size += bytes) > LIMITS.workbookListBytes)
      throw new Refusal(`has a part, ${path}, over the limit of ${LIMITS.workbookListBytes >> 20} MB`);
  }
}

export function localName(name: string): string {
  const colon = name.indexOf(":");
  return colon < 0 ? name : name.slice(colon + 1);
}

/** Bounds the lists that are kept whole, which a small zip could make endless. */
export function checkListed(count: number, what: string, limit: number = LIMITS.workbookListItems): void {
  if (count > limit) throw new Refusal(`has more ${what} than the limit of ${limit}`);
}
