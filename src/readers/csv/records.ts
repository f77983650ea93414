import type { Batch } from "../../engine/batches/batch.js";
import { LIMITS } from "../../values/limits.js";
import type { ReadContext } from "../definition.js";
import { BlockBatches } from "../text/block-batches.js";
import type { TextBlock } from "../text/blocks.js";
import { Scanner } from "./scanner.js";
import type { Table } from "./table.js";

const UNCLOSED = "a quote is not closed, or the lines that it joins do not have the right number of fields";

/** Makes a batch of each block's records, starting with the block in which the table was found. */
export class Records {
  private readonly batches: BlockBatches;
  private isFirst = true;

  constructor(
    private readonly table: Table,
    private readonly context: ReadContext,
  ) {
    this.batches = new BlockBatches(table.columns, context.batchBytes);
  }

  of(block: TextBlock): Batch | undefined {
    const { batches, table } = this;
    const { bytes } = block;
    const { width } = table.shape;
    let { start: at, line } = this.isFirst ? table : block;
    this.isFirst = false;
    const rows = batches.open(block, at);
    const scanner = new Scanner(table.dialect, table.shape, bytes, block.end, block.last);
    let blankLines = 0;
    for (; batches.takes(rows, at); at = scanner.next, line += scanner.lines) {
      const place = rows.open();
      const { spans } = rows;
      const verdict = scanner.scan(at, spans, place);
      if (verdict === "unfinished") break;
      if (scanner.textEnd - at > LIMITS.recordBytes) throw block.tooLong(line);
      if (verdict === "sound") {
        if (scanner.fields < width) spans.fill(0, place + scanner.fields * 2, place + width * 2);
        scanner.settle(bytes, spans, place);
        rows.close(line);
      } else if (verdict === "blank") {
        blankLines++;
      } else if (verdict !== "comment") {
        const detail = verdict === "unclosed" ? UNCLOSED : wrongCount(scanner.fields, width);
        rows.addEmpty(line);
        rows.markUnreadable("malformed", detail, bytes.toString("utf8", at, scanner.textEnd));
      }
    }
    scanner.finish();
    this.context.blank(blankLines);
    return batches.close(block, rows, at, line);
  }
}

function wrongCount(fields: number, width: number): string {
  return `the record has ${fields} ${fields === 1 ? "field" : "fields"} instead of ${width}`;
}
