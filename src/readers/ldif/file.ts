import type { Batch } from "../../engine/batches/batch.js";
import { BatchBuilder } from "../../engine/batches/builder.js";
import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import type { Input, ReadContext } from "../definition.js";
import { type TextBlock, textBlocks } from "../text/blocks.js";
import { isBlank } from "../text/line-ends.js";
import type { TextSettings } from "../text/options.js";
import { Attributes, UnfoldedLines } from "./lines.js";
import { LdifRecord, type RecordKind } from "./record.js";
import { isSameName, Selection, type SelectionSettings } from "./selection.js";

const HASH = 0x23;
/** With this comment, ldapsearch promises a result at the end. */
const SEARCH_HEADER = "# extended LDIF";
/** How ldapsearch -L reports, on standard error, that it stopped early. */
const LIMIT_EXCEEDED = /^\w+ limit exceeded \(\d+\)$/;
/** A file with no name in this many lines is taken for another format. */
const MOST_STRAY_LINES = 1000;

const OPENERS = new Map<string | undefined, RecordKind>([
  ["search", "result"],
  ["result", "result"],
  ["ref", "reference"],
]);

export async function* readLdif(
  input: Input,
  settings: TextSettings & SelectionSettings,
  context: ReadContext,
): AsyncGenerator<Batch> {
  const file = new LdifFile(input.name, new Selection(settings), context);
  for await (const block of textBlocks(input, settings, context)) yield* file.read(block);
  yield file.finish();
}

/**
 * An entry is held until the next record shows that it adds nothing to it. Both point into the block, so when that ends
 * they are dropped, and read again from the next one.
 */
class LdifFile {
  readonly #attributes = new Attributes();
  readonly #dn = this.#attributes.named("dn");
  readonly #builder: BatchBuilder;
  #current = new LdifRecord();
  #held = new LdifRecord();
  #isReading = false;
  #isHolding = false;
  #awaitsResult = false;
  #sawName = false;
  #firstStrayLine: number | undefined;
  #references = 0;

  constructor(
    private readonly name: string,
    private readonly selection: Selection,
    private readonly context: ReadContext,
  ) {
    this.#builder = new BatchBuilder(["dn"], context.batchBytes);
  }

  *read(block: TextBlock): Generator<Batch> {
    const lines = new UnfoldedLines(block, this.#attributes);
    while (this.#fill(lines, block)) yield this.#builder.take();
    if (block.last) {
      this.#endRecord(block);
      this.#release(block);
      return;
    }
    const unfinished = this.#isHolding ? this.#held : this.#isReading ? this.#current : undefined;
    block.keep(unfinished?.start ?? lines.blockStart, unfinished?.line ?? lines.number);
    this.#isHolding = this.#isReading = false;
  }

  finish(): Batch {
    if (this.#firstStrayLine !== undefined && !this.#sawName) throw this.#foreign();
    if (this.#awaitsResult) {
      throw new InputError(`${this.name} is truncated: it ends before the result with which ldapsearch ends a search.`);
    }
    if (this.#references > 0) this.context.found({ searchReferences: this.#references });
    return this.#builder.take();
  }

  /** Reads lines until the batch is full, or else gives false. */
  #fill(lines: UnfoldedLines, block: TextBlock): boolean {
    while (lines.next()) {
      const { bytes, start, end } = lines;
      const { count } = this.#builder;
      if (isBlank(bytes, start, end)) this.#endRecord(block);
      else if (bytes[start] !== HASH) this.#takeLine(lines, block);
      else if (end - start === SEARCH_HEADER.length) {
        this.#awaitsResult ||= bytes.toString("latin1", start, end) === SEARCH_HEADER;
      }
      if (this.#builder.count !== count && this.#builder.full) return true;
    }
    return false;
  }

  #takeLine(lines: UnfoldedLines, block: TextBlock): void {
    const attribute = lines.attribute();
    if (attribute === this.#dn) {
      this.#endRecord(block);
      this.#current.begin("entry", lines);
      this.#sawName = true;
    } else if (!this.#isReading) {
      if (attribute?.key === "version") return this.#checkVersion(lines);
      this.#current.begin(OPENERS.get(attribute?.key) ?? "stray", lines);
    }
    this.#isReading = true;
    const record = this.#current;
    record.add(attribute, lines);
    if (attribute === undefined && LIMIT_EXCEEDED.test(lines.bytes.toString("latin1", lines.start, lines.end))) {
      throw this.#incomplete(lines.bytes.toString("latin1", lines.start, lines.end), lines.number);
    }
    if (record.kind === "result" && attribute?.key === "result") {
      if (!/^0\b/.test(lines.word())) throw this.#incomplete(lines.word().slice(0, 80), lines.number);
      this.#awaitsResult = false;
    } else if (!this.#sawName && record.kind === "stray") {
      if (lines.number - (this.#firstStrayLine ??= lines.number) > MOST_STRAY_LINES) throw this.#foreign();
    }
  }

  #endRecord(block: TextBlock): void {
    if (!this.#isReading) return;
    this.#isReading = false;
    const record = this.#current;
    const held = this.#held;
    const isSound = record.fault === undefined;
    if (record.end - record.start > LIMITS.recordBytes) throw block.tooLong(record.line);
    if (record.kind === "additions" && isSound && this.#isHolding) {
      if (isSameName(this.#nameOf(record), this.#nameOf(held))) return held.merge(record);
    }
    this.#release(block);
    if (record.kind === "entry" && isSound) {
      this.#held = record;
      this.#current = held;
      this.#isHolding = true;
    } else if (record.kind === "reference") this.#references++;
    else if (record.kind !== "result") this.#write(record, block);
  }

  #release(block: TextBlock): void {
    if (this.#isHolding) this.#write(this.#held, block);
    this.#isHolding = false;
  }

  #write(record: LdifRecord, block: TextBlock): void {
    const builder = this.#builder;
    builder.startRow(record.line);
    const isWanted = record.fault === undefined ? this.#isWanted(record) : undefined;
    if (isWanted === false) return builder.filtered();
    if (isWanted === undefined) {
      const raw = block.bytes.toString("utf8", record.start, record.end);
      builder.unreadable("malformed", record.fault ?? "its dn is not a distinguished name", raw);
    } else if (record.kind !== "entry") {
      builder.unreadable("change-record", "it describes a change to an entry, not an entry");
    } else return record.values.writeTo(builder);
    builder.text(0, this.#nameOf(record));
  }

  /** Undefined if that depends on a name that cannot be read. */
  #isWanted(record: LdifRecord): boolean | undefined {
    const { selection } = this;
    const isWithin = !selection.byName || selection.holdsName(this.#nameOf(record));
    if (!isWithin || !selection.byClass || record.kind !== "entry") return isWithin;
    const field = this.#attributes.fieldOf("objectclass");
    return field !== undefined && selection.holdsClasses(record.values.textsOf(field));
  }

  #nameOf(record: LdifRecord): string {
    return record.values.textsOf(this.#dn.field, 1)[0] ?? "";
  }

  #checkVersion(lines: UnfoldedLines): void {
    if (lines.word() !== "1") throw new InputError(`${this.name}, line ${lines.number}: only LDIF version 1 is known.`);
  }

  #incomplete(result: string, line: number): InputError {
    return new InputError(`${this.name}, line ${line}: the export is incomplete. The search ended with "${result}".`);
  }

  #foreign(): InputError {
    return new InputError(`${this.name} is not LDIF: no line starts with dn:. If it has another format, set "format".`);
  }
}
