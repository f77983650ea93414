import { expect, test } from "vitest";
import { cellValue } from "../../src/engine/batches/cells.js";
import { allRows, ByteSink } from "../../src/engine/batches/spans.js";
import { columnOf } from "../../src/engine/columns/column.js";
import { decodeRows, rowsThatMayBeBlank } from "../../src/engine/columns/strings.js";
import { isBlank } from "../../src/values/value.js";

function spansOf(texts) {
  const sink = new ByteSink();
  const spans = Int32Array.from(texts.flatMap((text) => [sink.length, (sink.write(text), sink.length)]));
  return sink.marked(spans);
}

const CHARACTERS = Array.from({ length: 0x10100 }, (_, code) => String.fromCodePoint(code).toWellFormed());

test("no kind of white space is taken for a visible character", () => {
  const doubtful = new Set(rowsThatMayBeBlank(spansOf(CHARACTERS), allRows(CHARACTERS.length)));
  expect(CHARACTERS.filter((text, row) => isBlank(text) && !doubtful.has(row))).toEqual([]);
  expect([..."aéЖ日あ"].filter((text) => doubtful.has(text.codePointAt(0)))).toEqual([]);
});

test("texts of any length decode to what was written, alone and together", () => {
  const texts = [1, 3, 500, 2000, 20_000].flatMap((count) => [..."a\uFEFFé日😀"].map((text) => text.repeat(count)));
  const cells = spansOf(texts);
  expect(texts.map((_, row) => cellValue(cells.bytes, cells.spans[row * 2], cells.spans[row * 2 + 1]))).toEqual(texts);
  const column = columnOf(texts.map(() => undefined));
  decodeRows(cells, column, allRows(texts.length), false);
  expect(column.table.values).toEqual(texts);
});
