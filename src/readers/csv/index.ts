import { release } from "../../engine/batches/memory.js";
import { FEWEST_ROWS, MOST_GROWTH } from "../../engine/batches/rows.js";
import { defineReader } from "../definition.js";
import { textBlocks } from "../text/blocks.js";
import { checkEncoding } from "../text/encodings.js";
import { checkDialect, lineEndsOf } from "./dialect.js";
import { CSV_OPTIONS } from "./options.js";
import { scanRecords } from "./records.js";
import { findTable, type Table } from "./table.js";

export const csv = defineReader({
  format: "csv",
  description: "Delimited text. The delimiter, and a header under title lines, are found unless they are set.",
  extensions: [".csv", ".tsv", ".tab", ".psv", ".txt"],
  options: CSV_OPTIONS,
  examples: [
    {
      settings: { skipEndLines: 1 },
      input: ["Stock on 4 January", "", "part;price", "bolt;0,40", '"nut; wing";0,25', "2 parts"],
      result: ["part,price", 'bolt,"0,40"', 'nut; wing,"0,25"'],
    },
  ],

  async check(settings) {
    checkDialect(settings);
    await checkEncoding(settings);
  },

  async *read(input, settings, context) {
    const { batchBytes } = context;
    let table: Table | undefined;
    let pace = { size: batchBytes, rowBytes: 0 };
    for await (const block of textBlocks(input, settings, context, { lineEnds: lineEndsOf(settings) })) {
      const isFirst = table === undefined;
      table ??= await findTable(block, { name: input.name, settings, context });
      if (table === undefined) {
        block.keep(block.start, block.line);
        continue;
      }
      if (isFirst) pace.rowBytes = table.columns.length * 12;
      const { rows, blankLines, rowBytes } = scanRecords(block, table, isFirst ? table : block, pace);
      let { size } = pace;
      while (size < rowBytes * FEWEST_ROWS && size < batchBytes * MOST_GROWTH) size *= 2;
      pace = { size, rowBytes };
      block.wantedBytes = size;
      context.blank(blankLines);
      if (rows.count > 0 || isFirst) yield rows.toBatch(table.columns, block.take());
      else release(rows.spans);
    }
  },
});
