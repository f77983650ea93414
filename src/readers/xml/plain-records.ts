// Most documents are a long run of records in plain markup, which this reads from the bytes, without sax and without
// strings. It gets its turn only right after a record that sax has read, takes whole records of the same name, and leaves
// to sax any that holds an entity, a comment, CDATA, mixed content, a repeated child or a fault.

import { viewOf } from "../../engine/batches/memory.js";
import type { Field } from "../nested/fields.js";
import { NameCache } from "../nested/name-cache.js";
import { newVisit, type StagedRecord } from "../nested/staged-record.js";
import type { TextBlock } from "../text/blocks.js";
import { CR, LF, SPACE, TAB } from "../text/line-ends.js";
import type { Element } from "./element.js";
import { localName } from "./xpath.js";

/** In place of a position. */
export const NOT_PLAIN = -1;
/** The levels of a plain record. */
export const PLAIN_DEPTH = 8;

const QUOTE = 0x22;
const APOSTROPHE = 0x27;
const SLASH = 0x2f;
const OPEN = 0x3c;
const EQUALS = 0x3d;
const CLOSE = 0x3e;
/** Names that start with xml have a meaning of their own. */
const PLAIN_NAME = /^(?!xml)[a-z_][\w.:-]{0,99}$/i;
const bytesLike = (pattern: RegExp): Uint8Array =>
  new Uint8Array(256).map((_, byte) => Number(pattern.test(String.fromCharCode(byte))));
const IN_NAME = bytesLike(/[\w.:-]/);
/** 0xEF also starts the characters that XML forbids. */
const IN_TEXT = bytesLike(/(?![<>&\xef])[ -\xff]/);

/** Each method takes a position, and gives the one past what it has read, or NOT_PLAIN. */
export class PlainRecords {
  /** The line breaks in what `take` has passed: before the record, and in all. */
  breaksBefore = 0;
  breaks = 0;
  readonly #names = new NameCache<Field>();
  #bytes: Buffer = Buffer.alloc(0);
  #view = viewOf(this.#bytes);
  #end = 0;
  #tagName = "";
  #recordName = "";
  #tag = this.#view;

  constructor(
    private readonly record: StagedRecord,
    private readonly root: Field,
  ) {}

  /** Prepares for records in this block that are named like `sibling`. */
  follow(sibling: Element, { bytes, end }: TextBlock): void {
    if (bytes !== this.#bytes) this.#view = viewOf(bytes);
    this.#bytes = bytes;
    this.#end = end;
    if (sibling.tagName === this.#tagName) return;
    this.#tagName = sibling.tagName;
    this.#recordName = sibling.name;
    this.#tag = viewOf(Buffer.from(sibling.tagName));
    this.#names.clear();
  }

  /** Puts the values of the next record into `record`. */
  take(start: number): number {
    this.record.clear();
    this.breaks = 0;
    const open = this.#pastSpace(start);
    this.breaksBefore = this.breaks;
    const nameEnd = this.#nameEnd(open + 1);
    const { byteLength } = this.#tag;
    if (this.#bytes[open] !== OPEN || nameEnd - open - 1 !== byteLength || nameEnd >= this.#end) return NOT_PLAIN;
    if (!this.#repeats(this.#tag, 0, byteLength, open + 1)) return NOT_PLAIN;
    const end = this.#element(open + 1, nameEnd, this.root, 1);
    return end > this.#end ? NOT_PLAIN : end;
  }

  #element(nameStart: number, nameEnd: number, field: Field, depth: number): number {
    const bytes = this.#bytes;
    let at = bytes[nameEnd] === CLOSE ? nameEnd : this.#attributes(nameEnd, field);
    if (at === NOT_PLAIN) return NOT_PLAIN;
    if (bytes[at] === SLASH) return bytes[at + 1] === CLOSE ? at + 2 : NOT_PLAIN;
    at = this.#pastSpace(at + 1);
    at = bytes[at] === OPEN || depth === 1 ? this.#children(at, field, depth) : this.#text(at, field);
    const end = at + 2 + nameEnd - nameStart;
    if (at === NOT_PLAIN || end >= this.#end || bytes[at] !== OPEN || bytes[at + 1] !== SLASH) return NOT_PLAIN;
    return bytes[end] === CLOSE && this.#repeats(this.#view, nameStart, nameEnd, at + 2) ? end + 1 : NOT_PLAIN;
  }

  /** Stops at the bracket or slash that ends the tag. */
  #attributes(at: number, owner: Field): number {
    const bytes = this.#bytes;
    const visit = newVisit();
    for (;;) {
      const start = this.#pastSpace(at);
      if (bytes[start] === CLOSE || bytes[start] === SLASH) return start;
      const nameEnd = this.#nameEnd(start);
      const quote = bytes[nameEnd + 1];
      if (start === at || bytes[nameEnd] !== EQUALS || (quote !== QUOTE && quote !== APOSTROPHE)) return NOT_PLAIN;
      at = nameEnd + 2;
      while (IN_TEXT[bytes[at]] === 1 && bytes[at] !== quote) at++;
      const field = this.#fieldOf(owner, "@", start, nameEnd);
      if (bytes[at] !== quote || field === undefined || field.visit === visit) return NOT_PLAIN;
      field.visit = visit;
      this.record.add(field, bytes, nameEnd + 2, at++);
    }
  }

  #children(at: number, parent: Field, depth: number): number {
    const { record } = this;
    const bytes = this.#bytes;
    const visit = newVisit();
    while (bytes[at] === OPEN && bytes[at + 1] !== SLASH) {
      const nameEnd = this.#nameEnd(at + 1);
      const field = this.#fieldOf(parent, "", at + 1, nameEnd);
      if (field === undefined || field.visit === visit || depth === PLAIN_DEPTH) return NOT_PLAIN;
      field.visit = visit;
      const before = record.length;
      at = this.#element(at + 1, nameEnd, field, depth + 1);
      if (at === NOT_PLAIN) return NOT_PLAIN;
      if (record.length === before) record.add(field, "");
      at = this.#pastSpace(at);
    }
    return at;
  }

  #text(start: number, field: Field): number {
    const bytes = this.#bytes;
    let end = start;
    while (IN_TEXT[bytes[end]] === 1) end++;
    while (end > start && bytes[end - 1] === SPACE) end--;
    this.record.add(field, bytes, start, end);
    return this.#pastSpace(end);
  }

  /** Nothing for an unusual name, or for a child that may be a record itself. */
  #fieldOf(parent: Field, sign: "" | "@", start: number, end: number): Field | undefined {
    if (end >= this.#end) return undefined;
    const scope = sign === "" ? parent.id : ~parent.id;
    const known = this.#names.get(scope, this.#view, start, end);
    if (known !== undefined) return known;
    const name = this.#bytes.toString("latin1", start, end);
    if (!PLAIN_NAME.test(name) || sign + localName(name) === this.#recordName) return undefined;
    return this.#names.set(scope, this.#view, start, end, parent.child(sign + localName(name)));
  }

  #nameEnd(at: number): number {
    const bytes = this.#bytes;
    while (IN_NAME[bytes[at]] === 1) at++;
    return at;
  }

  /** Whether the block has this range of `source` at `at`. */
  #repeats(source: DataView, start: number, end: number, at: number): boolean {
    const view = this.#view;
    for (; start + 4 <= end; start += 4, at += 4) if (source.getInt32(start) !== view.getInt32(at)) return false;
    while (start < end) if (source.getUint8(start++) !== view.getUint8(at++)) return false;
    return true;
  }

  #pastSpace(at: number): number {
    const bytes = this.#bytes;
    for (let byte; (byte = bytes[at]) <= SPACE; at++) {
      if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) this.breaks++;
      else if (byte !== SPACE && byte !== TAB && byte !== CR) break;
    }
    return at;
  }
}
