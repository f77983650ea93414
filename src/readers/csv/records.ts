import { Rows } from "../../engine/batches/rows.js";
import { LIMITS } from "../../values/limits.js";
import type { TextBlock } from "../text/blocks.js";
import { Scanner } from "./scanner.js";
import type { Table } from "./table.js";

const UNCLOSED = "a quote does not close, or the lines that it joins do not have the right number of fields";

export interface Scanned {
  readonly rows: Rows;
  readonly blankLines: number;
  /** The bytes that a row took, on average. */
  readonly rowBytes: number;
}

/**
 * Scans a block's records from `start` on and has it keep the rest. A block that grew far past `size`, for the sake
 * of one record or of the header, gives the excess back, and so does one with more cells than that.
 */
export function scanRecords(
  block: TextBlock,
  { dialect, shape }: Table,
  from: { readonly start: number; readonly line: number },
  { size, rowBytes }: { readonly size: number; readonly rowBytes: number },
): Scanned {
  const { bytes, end } = block;
  const { width } = shape;
  const stop = Math.min(end, from.start + size * 2);
  const mostRows = Math.ceil((size * 2) / width);
  const rows = new Rows(width, Math.min(mostRows, ((stop - from.start) / rowBytes) * 1.1));
  const scanner = new Scanner(dialect, shape, bytes, end, block.last);
  let { start: at, line } = from;
  let blankLines = 0;
  let isFinished = true;
  while (at < stop && rows.count < mostRows) {
    const place = rows.open();
    const { spans } = rows;
    const verdict = scanner.scan(at, spans, place);
    if (verdict === "unfinished") {
      isFinished = false;
      break;
    }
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
    at = scanner.next;
    line += scanner.lines;
  }
  scanner.finish();
  if (isFinished && at < end) block.rewind(at, line);
  else block.keep(at, line);
  return { rows, blankLines, rowBytes: rows.count > 0 ? (at - from.start) / rows.count : rowBytes };
}

function wrongCount(fields: number, width: number): string {
  return `has ${fields} ${fields === 1 ? "field" : "fields"} instead of ${width}`;
}
