// Lays out rows as bytes: for outputs, joined texts and keys.
//
// A layout's `cell` alone says how a value is written. But most texts come back from it unchanged, or only escaped, and
// the layout's `verbatim` says which. Those are copied a word at a time, and checked on the way against a table of all
// pairs of bytes. Whatever else the check stops goes through `cell`.

import type { Value } from "../../values/value.js";
import type { TextLayout } from "../../writers/definition.js";
import { DATE_MARK, ITEM_MARK, NUMBER_MARK, SLACK } from "../batches/batch.js";
import { cellValue } from "../batches/cells.js";
import { viewOf } from "../batches/memory.js";
import { type ByteSink, copyBytes, type Rows, TAIL_MASKS } from "../batches/spans.js";
import { type Column, ownCodes, type Table, valueAt } from "./column.js";
import { Encoding, UNWRITTEN } from "./encoding.js";

export type RowLayout = Pick<TextLayout, "before" | "afterRecord" | "between" | "cell" | "defuses" | "verbatim">;

// What a byte means to the layout.
const HELD = 1;
const STARTS = 2;
const ENDS = 4;
const RISKY_START = 8;
const RISKY = 16;
const MARK = 32;
/** Letters, which stand in for the bytes after a text's end. */
const HARMLESS = 0x61616161;

/** A few bytes that are written again and again. */
class Piece {
  readonly length: number;
  readonly view: DataView;
  readonly word: number;

  constructor(text: string) {
    this.length = Buffer.byteLength(text);
    this.view = viewOf(Buffer.from(text + " ".repeat(4)));
    this.word = this.view.getInt32(0, true);
  }
}

/** One column, ready to be copied: a row's text has its place at `first + codes[row] * stride`. */
interface Lane {
  readonly column: Column;
  readonly before: Piece;
  readonly bytes: Buffer;
  readonly view: DataView;
  readonly spans: Int32Array;
  readonly codes: Int32Array;
  readonly first: number;
  readonly stride: number;
}

export class RowWriter {
  /** How many values have been kept from running in a spreadsheet. */
  defused = 0;
  private readonly meanings = new Uint8Array(256);
  /** HELD and RISKY, for two bytes at once. */
  private readonly pairMeanings = new Uint8Array(65_536);
  private readonly befores: Piece[];
  private readonly after: Piece;
  private readonly empty: Piece;
  private readonly wrap: Piece;
  private readonly escapes: (Piece | undefined)[] = [];
  private readonly escapedWrap: Piece;
  private readonly lasting = new WeakMap<Table, Encoding>();
  /** For each column, when its table lasts only for a batch. */
  private readonly passing: Encoding[] = [];

  /** Texts with a byte of `heldFrom` or more go through `cell` too. */
  constructor(
    private readonly layout: RowLayout,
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
    const inside = meanings.map((meaning) => meaning & (HELD | RISKY));
    for (let high = 0; high < 256; high++) {
      this.pairMeanings.set(inside[high] === 0 ? inside : inside.map((low) => low | inside[high]), high * 256);
    }
    for (const mark of [NUMBER_MARK, DATE_MARK, ITEM_MARK]) meanings[mark] |= MARK;

    this.befores = layout.before.map((text, column) => new Piece(column === 0 ? layout.between + text : text));
    this.after = new Piece(layout.before.length === 0 ? layout.between + layout.afterRecord : layout.afterRecord);
    this.empty = new Piece(layout.cell(null));
    this.wrap = new Piece(wrap);
    this.escapedWrap = new Piece(escaping?.wrap ?? "");
    if (escaping) for (const held of holds) this.escapes[held.charCodeAt(0)] = new Piece(escaping.spell(held));
  }

  /** Puts `count` values end to end, with nothing around them. */
  static endToEnd(count: number, cell: (value: Value) => string): RowWriter {
    const verbatim = { wrap: "", holds: "", starts: "", ends: "" };
    return new RowWriter({ before: new Array<string>(count).fill(""), afterRecord: "", between: "", cell, verbatim });
  }

  /** The columns hold no failure in these rows. `marks` gets the start and the end of each row, at twice its number. */
  write(columns: readonly Column[], rows: Rows, sink: ByteSink, marks?: Int32Array): void {
    if (rows.length === 0) return;
    const encodings = columns.map((column, position) => this.encodingOf(column, position, rows));
    const lanes = columns.map((column, position): Lane => {
      const before = this.befores[position];
      if (column.table) {
        const { sink, spans } = encodings[position]!;
        return { column, before, bytes: sink.bytes, view: sink.view, spans, codes: column.codes, first: 0, stride: 2 };
      }
      const { bytes, view, spans, first, stride } = column;
      return { column, before, bytes, view, spans, codes: ownCodes(rows[rows.length - 1] + 1), first, stride };
    });
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      if (marks) marks[row * 2] = sink.length;
      this.writeRow(lanes, row, sink);
      if (marks) marks[row * 2 + 1] = sink.length;
    }
  }

  private encodingOf(column: Column, position: number, rows: Rows): Encoding | undefined {
    if (!column.table) return undefined;
    let encoding = column.space.isLasting
      ? this.lasting.get(column.table)
      : (this.passing[position] ??= new Encoding());
    if (encoding === undefined) this.lasting.set(column.table, (encoding = new Encoding()));
    if (!column.space.isLasting) encoding.clear();
    encoding.extend(column, rows, this.spell);
    return encoding;
  }

  /** What is defused is counted for each row, so it cannot be written ahead. Only text can be: here, a list of it. */
  private readonly spell = (value: Value): string | undefined =>
    typeof value === "object" && this.layout.defuses?.(value) ? undefined : this.layout.cell(value);

  private writeRow(lanes: readonly Lane[], row: number, sink: ByteSink): void {
    const { meanings, pairMeanings, wrap, empty, after } = this;
    let { length: at, view: target, room } = sink;
    for (let position = 0; position < lanes.length; position++) {
      const lane = lanes[position];
      const { before, spans, view } = lane;
      const place = lane.first + lane.codes[row] * lane.stride;
      let start = spans[place];
      const end = spans[place + 1];
      const needed = before.length + empty.length + after.length + end - (start < 0 ? -2 - start : start) + SLACK;
      if (at + needed > room) {
        sink.length = at;
        sink.reserve(needed);
        ({ view: target, room } = sink);
      }
      if (before.length <= 4) target.setInt32(at, before.word, true);
      else copyBytes(before.view, 0, before.length, target, at);
      at += before.length;

      if (start === end) at = copyBytes(empty.view, 0, empty.length, target, at);
      else if (start < UNWRITTEN) at = copyBytes(view, -2 - start, end, target, at);
      else {
        let opening = start === UNWRITTEN ? STARTS : meanings[view.getUint8(start)];
        if (opening & MARK) opening = view.getUint8(start) === ITEM_MARK ? STARTS : meanings[view.getUint8(++start)];
        let inside = 0;
        if ((opening & STARTS) === 0) {
          target.setInt32(at, wrap.word, true);
          const shift = at + wrap.length - start;
          let from = start;
          for (; from + 4 <= end; from += 4) {
            const word = view.getInt32(from, true);
            target.setInt32(from + shift, word, true);
            inside |= pairMeanings[word & 0xffff] | pairMeanings[word >>> 16];
          }
          const mask = TAIL_MASKS[end - from];
          const tail = (view.getInt32(from, true) & mask) | (HARMLESS & ~mask);
          target.setInt32(from + shift, tail, true);
          inside |= pairMeanings[tail & 0xffff] | pairMeanings[tail >>> 16];
          if (opening & RISKY_START && inside & RISKY) opening |= STARTS;
          if (meanings[view.getUint8(end - 1)] & ENDS) opening |= STARTS;
          if (((opening & STARTS) | (inside & HELD)) === 0) {
            target.setInt32(end + shift, wrap.word, true);
            at = end + shift + wrap.length;
            continue;
          }
        }
        sink.length = at;
        if ((opening & STARTS) === 0 && this.escapes.length > 0) this.writeEscaped(view, start, end, sink);
        else this.writeCell(lane, row, sink);
        sink.reserve(after.length);
        ({ length: at, view: target, room } = sink);
      }
    }
    if (lanes.length === 0) sink.append(after.view, 0, after.length);
    else sink.length = copyBytes(after.view, 0, after.length, target, at);
  }

  private writeEscaped(view: DataView, start: number, end: number, sink: ByteSink): void {
    const { meanings, pairMeanings, escapes, escapedWrap } = this;
    sink.append(escapedWrap.view, 0, escapedWrap.length);
    for (let from = start; from < end;) {
      sink.reserve(end - from);
      const target = sink.view;
      const shift = sink.length - from;
      for (; from + 4 <= end; from += 4) {
        const word = view.getInt32(from, true);
        if ((pairMeanings[word & 0xffff] | pairMeanings[word >>> 16]) & HELD) break;
        target.setInt32(from + shift, word, true);
      }
      for (let byte; from < end && (meanings[(byte = view.getUint8(from))] & HELD) === 0; from++)
        target.setUint8(from + shift, byte);
      sink.length = from + shift;
      if (from === end) break;
      const escape = escapes[view.getUint8(from++)]!;
      sink.append(escape.view, 0, escape.length);
    }
    sink.append(escapedWrap.view, 0, escapedWrap.length);
  }

  private writeCell({ column, bytes, spans, first, stride }: Lane, row: number, sink: ByteSink): void {
    const place = first + row * stride;
    const value = column.table ? (valueAt(column, row) as Value) : cellValue(bytes, spans[place], spans[place + 1]);
    if (this.layout.defuses?.(value)) this.defused++;
    sink.write(this.layout.cell(value));
  }
}
