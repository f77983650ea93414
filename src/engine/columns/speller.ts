// A layout's `cell` alone says how a value is written. But most texts come back from it unchanged, or only escaped, and
// the layout's `verbatim` says which. This tells them apart as bytes, by a table of all pairs of bytes.

import type { Value } from "../../values/value.js";
import type { TextLayout } from "../../writers/definition.js";
import { DATE_MARK, type Delimited, ITEM_MARK, NUMBER_MARK, opensPlainly } from "../batches/batch.js";
import { cellValue } from "../batches/cells.js";
import { viewOf } from "../batches/memory.js";
import { ByteSink, copyBytes, type Spans, tailMask } from "../batches/spans.js";

export type CellLayout = Pick<TextLayout, "cell" | "defuses" | "verbatim">;

// What a byte means to the layout.
const HELD = 1;
const STARTS = 2;
const ENDS = 4;
const RISKY_START = 8;
const RISKY = 16;
/** Held, and spelt otherwise even between the wraps of escaped text. */
const RESPELT = 32;
/** Stands in for the bytes after a text's end. These start no character, so they mean nothing. */
const HARMLESS = 0x80808080 | 0;
const SPACE = 0x20;

/** A few bytes that are written again and again. */
export class Piece {
  readonly length: number;
  readonly view: DataView;
  /** The first four bytes. */
  readonly word: number;

  constructor(text: string) {
    this.length = Buffer.byteLength(text);
    this.view = viewOf(Buffer.from(text + " ".repeat(16)));
    this.word = this.view.getInt32(0, true);
  }

  writeTo(sink: ByteSink): void {
    if (this.length === 0) return;
    sink.reserve(this.length);
    sink.length = this.writeAt(sink.view, sink.length);
  }

  /** Like `copyBytes`. */
  writeAt(target: DataView, at: number): number {
    if (this.length > 4) return copyBytes(this.view, 0, this.length, target, at);
    target.setInt32(at, this.word, true);
    return (at + this.length) | 0;
  }
}

let unescaped: ByteSink | undefined;

export class Speller {
  private readonly meanings = new Uint8Array(256);
  /** HELD, RISKY and RESPELT, for two bytes at once. Empty if no byte has any. */
  private readonly pairMeanings: Uint8Array;
  private readonly empty: Piece;
  private readonly wrap: Piece;
  private readonly escapes: (Piece | undefined)[] = [];
  private readonly escapedWrap: Piece;
  /** The bytes that can be an obstacle in text that is not odd, unless they are its delimiter or its quote. */
  private readonly telling: readonly number[];

  /** Texts with a byte of `heldFrom` or more go through `cell` too. */
  constructor(
    private readonly layout: CellLayout,
    heldFrom = 256,
  ) {
    const { wrap, holds, starts, ends, risky, escaping } = layout.verbatim;
    const { meanings } = this;
    const note = (characters: string, meaning: number): void => {
      for (const character of characters) meanings[Buffer.from(character)[0]] |= meaning;
    };
    meanings.fill(HELD, heldFrom);
    note(holds, HELD);
    note(starts, STARTS);
    note(ends, ENDS);
    note(risky?.starts ?? "", RISKY_START);
    note(risky?.holds ?? "", RISKY);
    if (escaping) note([...holds].filter((held) => escaping.spell(held) !== held).join(""), RESPELT);
    this.pairMeanings = pairsOf(meanings.map((meaning) => meaning & (HELD | RISKY | RESPELT)));
    this.telling = [...meanings.keys()].filter((byte) => (meanings[byte] & possibleMeanings(byte)) !== 0);
    for (const mark of [NUMBER_MARK, DATE_MARK, ITEM_MARK]) meanings[mark] |= STARTS;

    this.empty = new Piece(layout.cell(null));
    this.wrap = new Piece(wrap);
    this.escapedWrap = new Piece(escaping?.wrap ?? "");
    if (escaping) for (const held of holds) this.escapes[held.charCodeAt(0)] = new Piece(escaping.spell(held));
  }

  /** Whether all texts from this source that are not odd are free of obstacles. */
  takesOrdinary({ delimiter, quote }: Delimited): boolean {
    return this.telling.every((byte) => byte === delimiter || byte === quote);
  }

  /** 0 for a text that is written as it is, between the wraps. It must not be empty. */
  obstacles(view: DataView, start: number, end: number): number {
    const { meanings, pairMeanings } = this;
    const opening = meanings[view.getUint8(start)];
    // Once these are found, the rest of the text can change nothing.
    const decisive = HELD | ((opening << 1) & RISKY);
    let inside = 0;
    if (pairMeanings.length > 0) {
      const left = (end - start) & 3;
      const wordsEnd = (end - left) | 0;
      const mask = tailMask(left);
      const tail = (view.getInt32(wordsEnd, true) & mask) | (HARMLESS & ~mask);
      inside = pairMeanings[tail & 0xffff] | pairMeanings[tail >>> 16];
      for (let from = start | 0; from < wordsEnd && (inside & decisive) !== decisive; from = (from + 4) | 0) {
        const word = view.getInt32(from, true);
        inside |= pairMeanings[word & 0xffff] | pairMeanings[word >>> 16];
      }
    }
    const risk = (opening << 1) & inside & RISKY;
    return (inside & HELD) | (opening & STARTS) | (meanings[view.getUint8(end - 1)] & ENDS) | risk;
  }

  /** Writes any cell of a batch. Says whether it was kept from running in a spreadsheet. */
  writeCell({ bytes, view }: Spans, start: number, end: number, sink: ByteSink): boolean {
    const opening = bytes[start];
    const from = opening === NUMBER_MARK || opening === DATE_MARK ? start + 1 : start;
    if (from >= end) this.empty.writeTo(sink);
    else {
      const obstacles = this.obstacles(view, from, end);
      if (obstacles === 0) {
        this.wrap.writeTo(sink);
        sink.append(view, from, end);
        this.wrap.writeTo(sink);
      } else if (obstacles === HELD && this.escapes.length > 0) this.writeEscaped(view, from, end, sink);
      else return this.writeByLayout(cellValue(bytes, start, end), sink);
    }
    return false;
  }

  /** Like `writeCell`. */
  writeValue(value: Value, sink: ByteSink): boolean {
    if (value === null) {
      this.empty.writeTo(sink);
      return false;
    }
    const text = typeof value === "string" ? value : this.layout.verbatim.textOf?.(value);
    if (text === undefined || text === "") return this.writeByLayout(value, sink);
    const before = sink.length;
    this.wrap.writeTo(sink);
    const start = sink.length;
    sink.write(text);
    const end = sink.length;
    const obstacles = this.obstacles(sink.view, start, end);
    if (obstacles === 0) this.wrap.writeTo(sink);
    else {
      sink.length = before;
      if (obstacles !== HELD || this.escapes.length === 0) return this.writeByLayout(text, sink);
      const copy = (unescaped ??= new ByteSink());
      copy.length = 0;
      copy.append(sink.view, start, end);
      this.writeEscaped(copy.view, 0, copy.length, sink);
    }
    return false;
  }

  private writeByLayout(value: Value, sink: ByteSink): boolean {
    sink.write(this.layout.cell(value));
    return this.layout.defuses?.(value) === true;
  }

  private writeEscaped(view: DataView, start: number, end: number, sink: ByteSink): void {
    const { escapes, escapedWrap } = this;
    escapedWrap.writeTo(sink);
    for (let from = start; from < end;) {
      const stop = this.nextRespelt(view, from, end);
      sink.append(view, from, stop);
      if (stop < end) escapes[view.getUint8(stop)]!.writeTo(sink);
      from = stop + 1;
    }
    escapedWrap.writeTo(sink);
  }

  /** Or else `end`. */
  private nextRespelt(view: DataView, start: number, end: number): number {
    const { meanings, pairMeanings } = this;
    let at = start | 0;
    if ((meanings[view.getUint8(at)] & RESPELT) !== 0) return at;
    for (; at < end; at = (at + 4) | 0) {
      const word = view.getInt32(at, true);
      if (((pairMeanings[word & 0xffff] | pairMeanings[word >>> 16]) & RESPELT) !== 0) break;
    }
    while (at < end && (meanings[view.getUint8(at)] & RESPELT) === 0) at++;
    return Math.min(at, end);
  }
}

/** What a byte can come to mean in a text that is not odd. */
function possibleMeanings(byte: number): number {
  if (byte <= SPACE) return byte === SPACE ? HELD : 0;
  return HELD | ENDS | (opensPlainly(byte) ? STARTS | RISKY_START : 0);
}

function pairsOf(meanings: Uint8Array): Uint8Array {
  if (meanings.every((meaning) => meaning === 0)) return new Uint8Array(0);
  const pairs = new Uint8Array(65_536);
  const rows = new Map([...new Set(meanings)].map((high) => [high, meanings.map((low) => low | high)]));
  meanings.forEach((meaning, high) => pairs.set(rows.get(meaning)!, high * 256));
  return pairs;
}
