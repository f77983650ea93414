// The CSV reader finds dialects, passes over titles and totals, and mends what it can. A stored result must come back
// whole or be refused, so it is cut by the plain rules that it was written by.

import { viewOf } from "../../engine/batches/memory.js";
import { CR, holdsAt, LF } from "../../readers/text/line-ends.js";
import type { OutputColumn, TextLayout } from "../definition.js";
import type { OutputSettings } from "../settings.js";
import { type Cutter, Misfit, placesOf, type StoredFormat } from "./stored-format.js";

const QUOTE = 0x22;
/** The look back keeps a long run of inner spaces from being tried at each of them. */
const OUTER_SPACES = /^[ \t]+|(?<![ \t])[ \t]+$/g;

function meaning(cell: string): string {
  return cell.startsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell.replace(OUTER_SPACES, "");
}

/** With `header`, the first row must have those names, in any order. */
function delimitedCutter(delimiter: Buffer, width: number, header?: readonly string[]): Cutter {
  const [opening] = delimiter;
  const spans = new Int32Array(width * 2);
  const edges: number[] = [];
  let places = header ? undefined : Array.from({ length: width }, (_, place) => place);

  return (block, visit) => {
    const { bytes, end, last } = block;
    const cells = { bytes, view: viewOf(bytes), spans };
    const endsCell = (at: number): boolean =>
      bytes[at] === LF || bytes[at] === CR || (bytes[at] === opening && holdsAt(bytes, at, end, delimiter));
    let { start, line } = block;
    while (start < end) {
      let at = start;
      let count = 0;
      let lines = 1;
      for (let isLast = false; !isLast; at += isLast ? 0 : delimiter.length) {
        edges[count++] = at;
        const isQuoted = at < end && bytes[at] === QUOTE;
        while (isQuoted && at < end && bytes[at] === QUOTE) {
          for (at++; at < end && bytes[at] !== QUOTE; at++) if (bytes[at] === LF) lines++;
          if (at++ === end && last) throw new Misfit(line, "has a quote that does not close");
        }
        const closed = at;
        while (at < end && !endsCell(at)) at++;
        if (at >= end && !last) return block.keep(start, line);
        if (isQuoted && at > closed) throw new Misfit(line, "has text after a closing quote");
        edges[count++] = at;
        isLast = at >= end || bytes[at] !== opening;
      }
      if (at === start) {
        // A blank line is no row.
      } else if (places === undefined) {
        const names = Array.from({ length: count / 2 }, (_, cell) => block.text(edges[cell * 2], edges[cell * 2 + 1]));
        places = placesOf(names.map(meaning), header!, "its header");
      } else {
        if (count !== width * 2) throw new Misfit(line, `has ${count / 2} fields, and the result has ${width}`);
        for (let cell = 0; cell < width; cell++) {
          spans[places[cell] * 2] = edges[cell * 2];
          spans[places[cell] * 2 + 1] = edges[cell * 2 + 1];
        }
        visit(cells, line);
      }
      line += lines;
      start = at + (bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1);
    }
    block.keep(end, line);
  };
}

export function storedDelimited(
  layout: TextLayout,
  delimiter: string,
  columns: readonly OutputColumn[],
  { header = true }: OutputSettings,
): Omit<StoredFormat, "open"> {
  const names = columns.map(({ name }) => meaning(layout.cell(name)));
  return {
    layout,
    meaning,
    rowCutter: () => delimitedCutter(Buffer.from(delimiter), names.length),
    fileCutter: () => delimitedCutter(Buffer.from(delimiter), names.length, header ? names : undefined),
    textOf: (input) => ({ input, encoding: layout.encoding }),
  };
}
