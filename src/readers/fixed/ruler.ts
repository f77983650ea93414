import { viewOf } from "../../engine/batches/memory.js";
import type { TextBlock } from "../text/blocks.js";
import { isUtf8Name, loadIconv } from "../text/encodings.js";
import type { FixedSettings } from "./options.js";

/** The units that the character with these UTF-8 bytes takes. */
export type CharacterWidth = (bytes: Buffer, start: number, length: number) => number;

export async function characterWidth(unit: FixedSettings["unit"], encoding: string): Promise<CharacterWidth> {
  if (unit !== "bytes") return () => 1;
  if (isUtf8Name(encoding)) return (_bytes, _start, length) => length;
  const iconv = await loadIconv();
  const widths = new Map<number, number>();
  return (bytes, start, length) => {
    const key = bytes.readIntBE(start, length);
    let width = widths.get(key);
    if (width === undefined) {
      width = iconv.encode(bytes.toString("utf8", start, start + length), encoding, { addBOM: false }).length;
      widths.set(key, width);
    }
    return width;
  };
}

const LETTER = Buffer.from("a");

/** Measures off units in a block, going forwards only. */
export class Ruler {
  /** After `advance`: more than 0 if the text ended first, less if a character lay across the place. */
  left = 0;
  /** From the last position given up to here, each byte is one unit. */
  plainEnd = 0;
  readonly view: DataView;
  private readonly isAsciiPlain: boolean;

  constructor(
    private readonly block: TextBlock,
    private readonly widthOf: CharacterWidth,
  ) {
    this.isAsciiPlain = widthOf(LETTER, 0, 1) === 1;
    this.view = viewOf(block.bytes);
  }

  /** The position `units` after `at`, or `end` if that comes first. */
  advance(at: number, end: number, units: number): number {
    const { bytes } = this.block;
    while (units > 0 && at < end) {
      if (at >= this.plainEnd) this.plainEnd = this.isAsciiPlain ? this.asciiEnd(at) : at;
      const plain = Math.min(units, this.plainEnd - at, end - at);
      if (plain > 0) {
        at += plain;
        units -= plain;
      } else {
        const length = Math.max(1, Math.clz32(~bytes[at] << 24));
        units -= this.widthOf(bytes, at, length);
        at += length;
      }
    }
    this.left = units;
    return at;
  }

  private asciiEnd(at: number): number {
    const { view } = this;
    const { bytes, end } = this.block;
    while (at < end && (view.getInt32(at, true) & 0x80808080) === 0) at += 4;
    while (at < end && bytes[at] < 0x80) at++;
    return at;
  }
}
