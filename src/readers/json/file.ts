import type { Batch } from "../../engine/batches/batch.js";
import { BatchBuilder } from "../../engine/batches/builder.js";
import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import type { Input, ReadContext } from "../definition.js";
import { type TextBlock, textBlocks } from "../text/blocks.js";
import { isLineBreak, LineEnds } from "../text/line-ends.js";
import type { TextSettings } from "../text/options.js";
import { damageEnd, lineEnd, pastIndent } from "./damage.js";
import { Envelope, truncated } from "./envelope.js";
import { parsePointer } from "./pointer.js";
import { RecordParser } from "./record.js";
import { CLOSE_ARRAY, COMMA, FAILED, OPEN_ARRAY, OPEN_OBJECT, Tokens } from "./tokens.js";

/** After this many lines, none of which starts like a record, the file is taken for another format. */
const MOST_FOREIGN_LINES = 100;

export async function* readJson(
  input: Input,
  settings: TextSettings & { readonly records?: string },
  context: ReadContext,
): AsyncGenerator<Batch> {
  const file = new JsonFile(input.name, settings.records, context);
  for await (const block of textBlocks(input, settings, context)) yield* file.read(block);
  yield file.finish();
}

/** Finds the records: the items of an array, or else objects that follow each other, on one line each or on several. */
class JsonFile {
  readonly #tokens = new Tokens();
  readonly #parser = new RecordParser(this.#tokens);
  readonly #builder: BatchBuilder;
  readonly #lineEnds = new LineEnds();
  #envelope: Envelope | undefined;
  /** The line after the last record. */
  #freeLine = 0;
  #records = 0;
  #soundRecords = 0;
  #looksLikeJson = false;

  constructor(
    private readonly name: string,
    pointer: string | undefined,
    private readonly context: ReadContext,
  ) {
    this.#builder = new BatchBuilder([], context.batchBytes);
    const keys = parsePointer(pointer ?? "");
    if (keys.length > 0) this.#envelope = new Envelope(name, keys, this.#tokens);
  }

  *read(block: TextBlock): Generator<Batch> {
    const tokens = this.#tokens;
    tokens.enter(block);
    if (this.#records === 0 && this.#freeLine === 0 && block.end > block.start) this.#freeLine = block.line;
    let at = tokens.skipSpace(block.start);
    while (at < block.end) {
      const { line, lineStart } = tokens;
      const next = this.#step(at, block);
      if (next === FAILED) {
        if (block.last) throw truncated(this.name);
        if (block.end - at > LIMITS.recordBytes) throw this.#tooLong(block, line);
        tokens.line = line;
        tokens.lineStart = lineStart;
        break;
      }
      at = tokens.skipSpace(next);
      if (this.#builder.full) yield this.#builder.take();
    }
    tokens.leave(block, at);
  }

  finish(): Batch {
    if (this.#envelope) this.#envelope.finish();
    else if (this.#records === 0 && /\.json(\.gz)?$/i.test(this.name)) throw new InputError(`${this.name} is empty.`);
    else if (this.#records > 0 && !this.#looksLikeJson) throw this.#foreign();
    else this.#countBlankLines(this.#tokens.line);
    return this.#builder.take();
  }

  /** Reads a record, or a token around the records. FAILED means that the block ends too soon. */
  #step(at: number, block: TextBlock): number {
    const byte = block.bytes[at];
    if (byte === OPEN_ARRAY && this.#records === 0 && this.#envelope === undefined) {
      const next = pastIndent(block.bytes, at + 1);
      if (next === block.end && !block.last) return FAILED;
      if (this.#opensRecords(block.bytes[next])) this.#envelope = new Envelope(this.name, [], this.#tokens);
    }
    if (this.#envelope === undefined) return this.#record(at, block);
    if (!this.#envelope.atRecords || byte === CLOSE_ARRAY) return this.#envelope.step(at);
    return byte === COMMA ? at + 1 : this.#record(at, block);
  }

  /** Whether the bracket that starts the file holds the records, and is not just a bad first line. */
  #opensRecords(next: number): boolean {
    const isLines = /\.(jsonl|ndjson)(\.gz)?$/i.test(this.name);
    return !isLines || next === OPEN_OBJECT || next === CLOSE_ARRAY || isLineBreak(next);
  }

  #record(start: number, block: TextBlock): number {
    const tokens = this.#tokens;
    const { line, lineStart } = tokens;
    let end = this.#parser.parse(start);
    if (end !== FAILED && this.#envelope === undefined) end = this.#pastRestOfLine(end, block);
    const isSound = end !== FAILED;
    if (!isSound) {
      if (tokens.faultAt >= block.end && !block.last) return FAILED;
      end = this.#damageEnd(start, start - lineStart, block);
      if (end === FAILED) return FAILED;
    }
    if (end - start > LIMITS.recordBytes) throw this.#tooLong(block, line);
    this.#builder.startRow(line);
    if (isSound) {
      this.#parser.record.writeTo(this.#builder);
      this.#soundRecords++;
    } else this.#reject(start, end, line, lineStart);
    this.#records++;
    this.#looksLikeJson ||= block.bytes[start] === OPEN_OBJECT || this.#envelope !== undefined;
    if (!this.#looksLikeJson && this.#records === MOST_FOREIGN_LINES) throw this.#foreign();
    if (this.#envelope === undefined) this.#countBlankLines(line);
    this.#freeLine = tokens.line + 1;
    return end;
  }

  /** A comma or another record may follow a record on its line. */
  #pastRestOfLine(at: number, { bytes, end, last }: TextBlock): number {
    at = pastIndent(bytes, at);
    if (bytes[at] === COMMA) at = pastIndent(bytes, at + 1);
    if (at === end ? last : isLineBreak(bytes[at]) || bytes[at] === OPEN_OBJECT) return at;
    return this.#tokens.fail(at, "text follows its closing brace");
  }

  #damageEnd(start: number, indent: number, { bytes, end, last }: TextBlock): number {
    const tokens = this.#tokens;
    const inArray = this.#envelope !== undefined;
    const isIndented = bytes[start] === OPEN_OBJECT && isLineBreak(bytes[pastIndent(bytes, start + 1)]);
    const isCutOff = tokens.faultAt >= end;
    // Where each line is a record, the last can be cut off like any other. A whole document that is, is truncated.
    if (isCutOff && (inArray || isIndented || this.#soundRecords === 0)) return FAILED;
    const stop = inArray || isIndented ? damageEnd(tokens, start, indent, inArray) : lineEnd(tokens, start);
    if (stop < end) return stop;
    if (last && inArray) {
      throw new InputError(
        `${this.name} is truncated, or damaged beyond repair at line ${tokens.line}: ${tokens.fault}.`,
      );
    }
    return last ? end : FAILED;
  }

  #reject(start: number, end: number, line: number, lineStart: number): void {
    const tokens = this.#tokens;
    const raw = tokens.bytes.toString("utf8", start, end).trimEnd();
    const isCutOff = tokens.faultAt >= end && this.#envelope === undefined;
    this.#builder.unreadable("malformed", isCutOff ? "it ends before its closing brace" : tokens.fault, raw);
    tokens.line = line + this.#lineEnds.count(tokens.bytes, start, end);
    tokens.lineStart = tokens.line === line ? lineStart : this.#lineEnds.lineBefore(tokens.bytes, start, end + 1);
  }

  #countBlankLines(line: number): void {
    if (line > this.#freeLine && this.#freeLine > 0) this.context.blank(line - this.#freeLine);
  }

  #tooLong(block: TextBlock, line: number): InputError {
    const { message } = block.tooLong(line);
    return new InputError(`${message} If the records are in an array within it, point "records" at that array.`);
  }

  #foreign(): InputError {
    return new InputError(`${this.name} is not JSON with objects as records. If it has another format, set "format".`);
  }
}
