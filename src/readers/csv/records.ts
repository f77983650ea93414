import type { Batch } from "../../engine/batches/batch.js";
import type { Rows } from "../../engine/batches/rows.js";
import { counted } from "../../statistics/figures.js";
import { LIMITS } from "../../values/limits.js";
import type { ReadContext } from "../definition.js";
import { BlockBatches } from "../text/block-batches.js";
import type { TextBlock } from "../text/blocks.js";
import { OrdinaryRecords } from "./ordinary.js";
import { Scanner } from "./scanner.js";
import type { Table } from "./table.js";

const UNCLOSED = "a quote is not closed, or the lines that it joins do not have the right number of fields";

/** Makes a batch of each block's records, starting with the block in which the table was found. */
export class Records {
  private readonly batches: BlockBatches;
  private readonly ordinary: OrdinaryRecords | undefined;
  private isFirst = true;
  /** Where the next record starts, and on which line. */
  private at = 0;
  private line = 0;
  /** Whether the Scanner has taken a sound record of this block. */
  private isIrregular = false;

  constructor(
    private readonly table: Table,
    private readonly context: ReadContext,
  ) {
    this.batches = new BlockBatches(table.columns, context.batchBytes);
    this.ordinary = OrdinaryRecords.of(table.dialect, table.shape.width);
  }

  of(block: TextBlock): Batch | undefined {
    const { batches, table } = this;
    const { bytes, end } = block;
    const { start, line } = this.isFirst ? table : block;
    this.isFirst = false;
    this.at = start;
    this.line = line;
    this.isIrregular = false;
    const rows = batches.open(block, start);
    const scanner = new Scanner(table.dialect, table.shape, bytes, end, block.last);
    // In a block that could hold a record past the limit, each one has to be measured.
    const ordinary = end - start > LIMITS.recordBytes ? undefined : this.ordinary;
    ordinary?.open(bytes, start, end);
    do if (ordinary) this.takeOrdinary(ordinary, rows);
    while (batches.takes(rows, this.at) && this.takeAny(scanner, block, rows));
    scanner.finish();
    return batches.close(block, rows, this.at, this.line, this.isIrregular ? undefined : ordinary?.delimited);
  }

  private takeOrdinary(ordinary: OrdinaryRecords, rows: Rows): void {
    while (this.batches.takes(rows, this.at)) {
      const place = rows.open();
      const next = ordinary.take(this.at, rows.spans, place);
      if (next < 0) return;
      rows.close(this.line);
      this.line += ordinary.lines;
      this.at = next;
    }
  }

  /** Takes one record, unless the block ends first. */
  private takeAny(scanner: Scanner, block: TextBlock, rows: Rows): boolean {
    const { at, line } = this;
    const { width } = rows;
    const place = rows.open();
    const verdict = scanner.scan(at, rows.spans, place);
    if (verdict === "unfinished") return false;
    if (scanner.textEnd - at > LIMITS.recordBytes) throw block.tooLong(line);
    if (verdict === "sound") {
      if (scanner.fields < width) rows.spans.fill(0, place + scanner.fields * 2, place + width * 2);
      scanner.settle(block.bytes, rows.spans, place);
      rows.close(line);
      this.isIrregular = true;
    } else if (verdict === "blank") {
      this.context.blank(1);
    } else if (verdict !== "comment") {
      const detail = verdict === "unclosed" ? UNCLOSED : wrongCount(scanner.fields, width);
      rows.addEmpty(line);
      rows.markUnreadable("malformed", detail, block.bytes.toString("utf8", at, scanner.textEnd));
    }
    this.at = scanner.next;
    this.line += scanner.lines;
    return true;
  }
}

function wrongCount(fields: number, width: number): string {
  return `the record has ${counted(fields, "field")} instead of ${width}`;
}
