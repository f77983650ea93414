// Reads bytes through a reader in this process, to plain values.
import { cellValue } from "../../src/engine/batches/cells.js";
import { release } from "../../src/engine/batches/memory.js";
import { inputOf } from "../../src/readers/input.js";

/** A batch's rows. `record` has the cells that are not empty, as text or as a list. */
export function rowsOf({ columns, count, bytes, spans, lines, unreadable, filtered }) {
  const faults = new Map(unreadable.map(({ row, ...fault }) => [row, fault]));
  const leftOut = new Set(filtered);
  return Array.from({ length: count }, (_, row) => {
    const cells = columns.map((name, column) => {
      const at = (row * columns.length + column) * 2;
      return [name, cellValue(bytes, spans[at], spans[at + 1])];
    });
    const record = Object.fromEntries(cells.filter(([, value]) => value !== null));
    return { line: lines[row], record, fault: faults.get(row), filtered: leftOut.has(row) };
  });
}

/**
 * `content` is text, bytes or a stream. Gives the last batch's `columns`; the sound `records` and their `lines`;
 * `faults` as { line, event, detail, raw? }; the lines of `filtered` rows; and what the reader told its context.
 */
export async function readWith(
  reader,
  content,
  settings = {},
  { batchBytes = 1 << 16, expected = [], name = "in" } = {},
) {
  const read = { columns: [], records: [], lines: [], faults: [], filtered: [], found: {}, blank: 0 };
  const context = {
    expected,
    batchBytes,
    found: (found) => Object.assign(read.found, found),
    blank: (count) => (read.blank += count),
    rename(from, to) {
      const renamed = ([name, value]) => [name === from ? to : name, value];
      read.records = read.records.map((record) => Object.fromEntries(Object.entries(record).map(renamed)));
    },
  };
  await reader.check?.(settings);
  const input = inputOf(name, typeof content === "string" ? Buffer.from(content) : content);
  try {
    for await (const batch of reader.read(input, settings, context)) {
      read.columns = batch.columns;
      for (const { line, record, fault, filtered } of rowsOf(batch)) {
        if (fault) read.faults.push({ line, ...fault });
        else if (filtered) read.filtered.push(line);
        else {
          read.records.push(record);
          read.lines.push(line);
        }
      }
      release(batch.bytes);
      release(batch.spans);
    }
  } finally {
    input.close();
  }
  return read;
}
