import type { Batch } from "../../engine/batches/batch.js";
import { defineReader, type Input, type ReadContext } from "../definition.js";
import { markNonRecords } from "../non-records.js";
import { textBlocks } from "../text/blocks.js";
import { checkEncoding } from "../text/encodings.js";
import { checkDialect, lineEndsOf } from "./dialect.js";
import { CSV_OPTIONS, type CsvSettings } from "./options.js";
import { Records } from "./records.js";
import { findTable } from "./table.js";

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

  read: (input, settings, context) => markNonRecords(batchesOf(input, settings, context), input.name, settings),
});

async function* batchesOf(input: Input, settings: CsvSettings, context: ReadContext): AsyncGenerator<Batch, void> {
  let records: Records | undefined;
  for await (const block of textBlocks(input, settings, context, { lineEnds: lineEndsOf(settings) })) {
    if (records === undefined) {
      const table = await findTable(block, { name: input.name, settings, context });
      if (table === undefined) block.keep(block.start, block.line);
      else records = new Records(table, context);
    }
    const batch = records?.of(block);
    if (batch) yield batch;
  }
}
