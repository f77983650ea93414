import type { Batch } from "../../engine/batches/batch.js";
import { InputError } from "../../values/errors.js";
import { compilePattern, type Pattern } from "../../values/patterns/index.js";
import type { ReadContext } from "../definition.js";
import { columnNames, expectedCount, findHeader, SAMPLE_ROWS, type SampleRow } from "../header.js";
import { BlockBatches } from "../text/block-batches.js";
import type { TextBlock } from "../text/blocks.js";
import { CR, isBlank, SPACE, TAB } from "../text/line-ends.js";
import { LineCutter } from "../text/lines.js";
import { type Layout, layoutOf } from "./layout.js";
import type { FixedSettings } from "./options.js";
import { type Cutter, RecordCutter, type RecordFile } from "./record-cutter.js";
import { type CharacterWidth, Ruler } from "./ruler.js";

const SAMPLE_BYTES = 1024 * 1024;

const SPLIT = 'a character lies across the edge of a column; check the widths and "unit"';
const OVERLONG = 'the line has text after the last of the "widths"';
const TABBED = "the line has a tab that may stand for several spaces, so the places of its columns are not known";
const CUT_SHORT = 'the file ends inside this record; it is cut short, or "recordLength" is wrong';

/** Makes a batch of each block's lines. */
export class Records {
  private readonly layout: Layout;
  private readonly selection: Pattern | undefined;
  private readonly recordFile: RecordFile | undefined;
  /** Where each edge of the layout falls in the line. */
  private readonly positions: Int32Array;
  private batches: BlockBatches | undefined;
  /** Whether text after the last column is a fault, rather than a part of the line that nobody asked for. */
  private coversLine: boolean;
  /** Of the line last split: whether a cell has text, and why it cannot be read. */
  private isFilled = false;
  private fault: string | undefined;

  constructor(
    private readonly name: string,
    private readonly settings: FixedSettings,
    private readonly context: ReadContext,
    private readonly widthOf: CharacterWidth,
  ) {
    const { columns, widths, header = widths !== undefined, match, recordLength } = settings;
    const { skipLines = 0, skipEndLines = 0 } = settings;
    this.layout = layoutOf(settings);
    this.selection = match === undefined ? undefined : compilePattern(match);
    this.recordFile = recordLength === undefined ? undefined : { name, recordLength, skipLines, skipEndLines };
    this.positions = new Int32Array(this.layout.edges.length);
    this.coversLine = columns === undefined && recordLength === undefined;
    if (!header) this.batches = this.batchesUnder(widths?.map(() => "") ?? []);
  }

  of(block: TextBlock): Batch | undefined {
    const { recordFile, selection, widthOf } = this;
    const { bytes } = block;
    const lines: Cutter = recordFile
      ? new RecordCutter(block, recordFile, new Ruler(block, widthOf))
      : new LineCutter(block);
    const ruler = new Ruler(block, widthOf);
    const batches = (this.batches ??= this.readHeader(block, lines, ruler));
    if (batches === undefined) return undefined;
    const rows = batches.open(block, lines.position);
    while (batches.takes(rows, lines.position) && lines.next()) {
      const { start, end, number } = lines;
      if (selection && !isBlank(bytes, start, end) && !selection.finds(block.text(start, end, lines.isAscii))) {
        rows.addEmpty(number);
        rows.markFiltered();
        continue;
      }
      const place = rows.open();
      this.split(bytes, lines, ruler, rows.spans, place);
      if (this.fault !== undefined) {
        rows.addEmpty(number);
        rows.markUnreadable("malformed", this.fault, bytes.toString("utf8", start, end));
      } else if (this.isFilled) {
        rows.close(number);
      } else {
        this.context.blank(1);
      }
    }
    return batches.close(block, rows, lines.position, lines.number + 1);
  }

  private readHeader(block: TextBlock, lines: Cutter, ruler: Ruler): BlockBatches | undefined {
    const { bytes } = block;
    const { skipLines, columns } = this.settings;
    const headerLine = skipLines === undefined && !columns && !this.recordFile ? this.findHeaderLine(block) : 0;
    while (headerLine !== undefined && lines.next()) {
      const isEmpty = isBlank(bytes, lines.start, lines.end);
      if (isEmpty) this.context.blank(1);
      else if (lines.number < headerLine) this.context.found({ titleLines: headerLine - 1 });
      if (isEmpty || lines.number < headerLine) continue;
      const cells = this.cellsOf(bytes, lines, ruler);
      if (this.fault === OVERLONG) this.coversLine = false;
      else if (this.fault !== undefined && columns === undefined) {
        throw new InputError(`${this.name}, line ${lines.number}: the header cannot be read: ${this.fault}.`);
      }
      return this.batchesUnder(cells);
    }
    if (block.last) throw new InputError(`${this.name} is empty: it has no header and no records.`);
    block.keep(lines.position, lines.number + 1);
    return undefined;
  }

  /** Gives nothing if that takes a longer block. */
  private findHeaderLine(block: TextBlock): number | undefined {
    const { name, context, selection } = this;
    const [lines, ruler] = [new LineCutter(block), new Ruler(block, this.widthOf)];
    const isSampled = (): boolean => sample.length === SAMPLE_ROWS || lines.position - block.start > SAMPLE_BYTES;
    const sample: SampleRow[] = [];
    while (!isSampled() && lines.next())
      sample.push({ number: lines.number, cells: this.cellsOf(block.bytes, lines, ruler) });
    if (!isSampled() && !block.last) return undefined;
    // The lines that "match" leaves out have any shape, so only names can show the header among them.
    if (selection && !sample.some(({ cells }) => expectedCount(cells, context.expected) > 0)) return 0;
    return sample[findHeader(sample, { name, expected: context.expected, kind: "text" })]?.number ?? 0;
  }

  private cellsOf(bytes: Buffer, line: Cutter, ruler: Ruler): string[] {
    const spans = new Int32Array(this.layout.bounds.length);
    this.split(bytes, line, ruler, spans, 0);
    return Array.from({ length: spans.length / 2 }, (_, at) =>
      bytes.toString("utf8", spans[at * 2], spans[at * 2 + 1]),
    );
  }

  private batchesUnder(header: readonly string[]): BlockBatches {
    const names = this.settings.columns?.map(({ name }) => name) ?? columnNames(header);
    return new BlockBatches(names, this.context.batchBytes);
  }

  /** Writes the spans of the line's cells, trimmed. */
  private split(bytes: Buffer, line: Cutter, ruler: Ruler, spans: Int32Array, place: number): void {
    const { positions } = this;
    const { edges, bounds } = this.layout;
    const { end } = line;
    let at = line.start;
    let isSplit = false;
    for (let edge = 0, measured = 0; edge < edges.length; measured = edges[edge++]) {
      const units = edges[edge] - measured;
      if (at + units <= ruler.plainEnd) {
        at = Math.min(at + units, end);
      } else {
        at = ruler.advance(at, end, units);
        if (ruler.left < 0) isSplit = true;
      }
      positions[edge] = at;
    }
    const { view } = ruler;
    let isFilled = false;
    for (let bound = 0; bound < bounds.length; bound += 2) {
      let from = positions[bounds[bound]];
      let to = positions[bounds[bound + 1]];
      while (to - from >= 4 && view.getInt32(to - 4, true) === 0x20202020) to -= 4;
      while (to > from && isPadding(bytes[to - 1])) to--;
      while (from < to && isPadding(bytes[from])) from++;
      if (!line.isAscii) {
        while (to > from && isNoBreakSpace(bytes, to - 2)) for (to -= 2; to > from && isPadding(bytes[to - 1]);) to--;
        while (from < to && isNoBreakSpace(bytes, from)) for (from += 2; from < to && isPadding(bytes[from]);) from++;
      }
      spans[place + bound] = from;
      spans[place + bound + 1] = to;
      if (to > from) isFilled = true;
    }
    this.isFilled = isFilled;
    const isOverlong = this.coversLine && !isBlank(bytes, at, end);
    this.fault = line.isCutShort ? CUT_SHORT : isSplit ? SPLIT : isOverlong ? OVERLONG : undefined;
    if (line.hasTab && at === end && this.isShiftedByTab(bytes, line)) this.fault ??= TABBED;
  }

  /** Of a line that ends within the columns: a tab is harmless if it ends its column, or is in the last, or at the end. */
  private isShiftedByTab(bytes: Buffer, { start, end }: Cutter): boolean {
    const { positions } = this;
    for (let at = start, edge = 0; at < positions[positions.length - 2]; at++) {
      while (positions[edge] <= at) edge++;
      if (bytes[at] === TAB && positions[edge] !== at + 1) return !isBlank(bytes, at, end);
    }
    return false;
  }
}

function isPadding(byte: number): boolean {
  return byte <= SPACE && (byte === SPACE || (byte <= CR && byte >= TAB));
}

/** Text that was copied from a web page or a mail is padded with these. */
function isNoBreakSpace(bytes: Buffer, at: number): boolean {
  return bytes[at] === 0xc2 && bytes[at + 1] === 0xa0;
}
