import { SLACK } from "../../engine/batches/batch.js";
import { viewOf } from "../../engine/batches/memory.js";
import { Field } from "../nested/fields.js";
import { NameCache } from "../nested/name-cache.js";
import type { StagedRecord } from "../nested/staged-record.js";
import type { TextBlock } from "../text/blocks.js";
import { SPACE } from "../text/line-ends.js";
import { LineCutter } from "../text/lines.js";
import { decodeBase64, IDENTIFIERS, isText } from "./binary.js";

const COLON = 0x3a;
const LESS_THAN = 0x3c;
const SCRATCH_BYTES = 64 * 1024;

/** RFC 2849's, and what directories add: underscores, and the range of a large attribute. */
const DESCRIPTION = /^[A-Za-z\d][\w.-]*(?:;[\w.=*;-]*)?$/;
const RANGE = /;range=\d+-(?:\d+|\*)/i;

export interface Attribute {
  /** In lower case. */
  readonly key: string;
  readonly field: Field;
  readonly isBinary: boolean;
  readonly identifier: ((bytes: Buffer) => string | undefined) | undefined;
}

/** The attributes of one file. Names that differ only in case or range are one, spelt as it first came. */
export class Attributes {
  readonly #root = Field.root();
  readonly #known = new Map<string, Attribute>();
  readonly spellings = new NameCache<Attribute>();

  named(description: string): Attribute {
    const name = description.replace(RANGE, "");
    const key = name.toLowerCase();
    let attribute = this.#known.get(key);
    if (attribute === undefined) {
      const [type, ...options] = key.split(";");
      const field = this.#root.child(key === "dn" ? key : name);
      attribute = { key, field, isBinary: options.includes("binary"), identifier: IDENTIFIERS.get(type) };
      this.#known.set(key, attribute);
    }
    return attribute;
  }

  fieldOf(key: string): Field | undefined {
    return this.#known.get(key)?.field;
  }
}

/** Steps through the lines of a block, with folded ones joined. What it gives stays valid as long as the block. */
export class UnfoldedLines {
  /** The line is this range of these bytes. */
  bytes: Buffer;
  start = 0;
  end = 0;
  /** Where in the block it starts and ends, and on which line of the file it starts. */
  blockStart = 0;
  blockEnd = 0;
  number = 0;
  readonly #cutter: LineCutter;
  readonly #blockView: DataView;
  #colon = 0;
  #scratch: Buffer = Buffer.alloc(0);
  #scratchView = viewOf(this.#scratch);
  #used = 0;

  constructor(
    private readonly block: TextBlock,
    private readonly attributes: Attributes,
  ) {
    this.bytes = block.bytes;
    this.#blockView = viewOf(block.bytes);
    this.#cutter = new LineCutter(block);
  }

  /** False when the block holds no further line that is sure to be whole. `blockStart` is then where that one starts. */
  next(): boolean {
    const { block } = this;
    const cutter = this.#cutter;
    this.blockStart = cutter.position;
    this.number = cutter.number + 1;
    if (!cutter.next()) return false;
    this.bytes = block.bytes;
    this.start = cutter.start;
    this.end = cutter.end;
    while (cutter.position < block.end && block.bytes[cutter.position] === SPACE && this.end > this.start) {
      if (!cutter.next()) return false;
      this.#extend(cutter.start + 1, cutter.end);
    }
    this.blockEnd = cutter.end;
    return cutter.position < block.end || block.last;
  }

  /** The attribute that the line starts with, if it has that form. */
  attribute(): Attribute | undefined {
    const { bytes, start, end, attributes } = this;
    let colon = start;
    while (colon < end && bytes[colon] !== COLON) colon++;
    if (colon === end) return undefined;
    this.#colon = colon;
    const view = bytes === this.block.bytes ? this.#blockView : this.#scratchView;
    const known = attributes.spellings.get(0, view, start, colon);
    if (known !== undefined) return known;
    const description = bytes.toString("latin1", start, colon);
    if (!DESCRIPTION.test(description)) return undefined;
    return attributes.spellings.set(0, view, start, colon, attributes.named(description));
  }

  /** After `attribute`: the value as it is written. */
  word(): string {
    return this.bytes.toString("utf8", this.#colon + 1, this.end).trim();
  }

  /** After `attribute`: adds the value to the record. False means that it is not valid base64. */
  addValue({ field, isBinary, identifier }: Attribute, record: StagedRecord): boolean {
    const { bytes } = this;
    let { end } = this;
    let start = this.#colon + 1;
    const isEncoded = start < end && bytes[start] === COLON;
    const isReference = start < end && bytes[start] === LESS_THAN;
    if (isEncoded || isReference) start++;
    while (start < end && bytes[start] === SPACE) start++;
    if (!isEncoded) {
      record.add(field, (isReference ? undefined : identifier?.(bytes.subarray(start, end))) ?? bytes, start, end);
      return true;
    }
    while (end > start && bytes[end - 1] === SPACE) end--;
    const decoded = this.#reserve(end - start);
    const from = this.#used;
    const to = decodeBase64(bytes, start, end, decoded, from);
    if (to < 0) return false;
    this.#used = to;
    const text = identifier?.(decoded.subarray(from, to));
    if (text !== undefined) record.add(field, text);
    else if (!isBinary && isText(decoded, from, to)) record.add(field, decoded, from, to);
    else record.add(field, bytes, start, end);
    return true;
  }

  /** Adds a range of the block to the line, which moves to the end of the scratch space for that. */
  #extend(start: number, end: number): void {
    if (this.bytes !== this.#scratch || this.#used + end - start + SLACK > this.#scratch.length) {
      const length = this.end - this.start;
      const scratch = this.#reserve(2 * length + end - start);
      this.#append(this.bytes, this.start, this.end);
      this.bytes = scratch;
      this.start = this.#used - length;
    }
    this.#append(this.block.bytes, start, end);
    this.end = this.#used;
  }

  #append(source: Buffer, start: number, end: number): void {
    const scratch = this.#scratch;
    let to = this.#used;
    while (start < end) scratch[to++] = source[start++];
    this.#used = to;
  }

  /** Earlier values still point into the old space, so a full one is replaced and not reused. */
  #reserve(size: number): Buffer {
    if (this.#used + size + SLACK > this.#scratch.length) {
      this.#scratch = Buffer.allocUnsafe(Math.max(size + SLACK, SCRATCH_BYTES));
      this.#scratchView = viewOf(this.#scratch);
      this.#used = 0;
    }
    return this.#scratch;
  }
}
