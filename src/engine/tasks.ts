import type { Selection } from "../macro/declarations.js";
import type { Source } from "../readers/source.js";
import { release } from "./batches/memory.js";
import type { UnnumberedTask } from "./task.js";

/** The row before which there are `wanted` records that the reader has not filtered out, and how many there were. */
function rowAfter(wanted: number, count: number, filtered: readonly number[]): [row: number, records: number] {
  let row = wanted;
  for (const left of filtered) if (left < row) row++;
  return row <= count ? [row, wanted] : [count, count - filtered.length];
}

/** Gives each batch its place in the run, and ends where `select.max` does. */
export async function* tasksOf(
  source: Source,
  { skip = 0, max = Infinity }: Selection = {},
): AsyncGenerator<UnnumberedTask> {
  let seen = 0;
  let firstInRun = 1;
  let firstInFile = 1;
  let file = 0;
  let part = 0;
  let sheet: string | undefined;
  for await (const { batch, file: facts, positions } of source.batches()) {
    if (facts !== source.files[file] || batch.part !== sheet) part++;
    for (; facts !== source.files[file]; file++) firstInFile = 1;
    sheet = batch.part;

    const [skipped] = rowAfter(Math.max(0, skip - seen), batch.count, batch.filtered);
    const [count, records] = rowAfter(skip + max - seen, batch.count, batch.filtered);
    const { bytes, spans, lines, delimited, columns } = batch;
    const unreadable = count === batch.count ? batch.unreadable : batch.unreadable.filter(({ row }) => row < count);
    const filtered = count === batch.count ? batch.filtered : batch.filtered.filter((row) => row < count);
    facts.records -= batch.count - count;
    if (count === 0) [bytes, spans].forEach(release);
    else {
      const stretches = [{ start: 0, file, first: firstInFile }];
      const place = { stretches, part, firstInRun, skipped };
      yield { count, bytes, spans, lines, unreadable, filtered, delimited, width: columns.length, positions, ...place };
    }
    firstInFile += count;
    firstInRun += count;
    if ((seen += records) >= skip + max) return;
  }
}
