import type { Batch } from "../../engine/batches/batch.js";
import { compilePattern } from "../../values/patterns/index.js";
import { defineReader, type Input, type ReadContext } from "../definition.js";
import { markNonRecords } from "../non-records.js";
import { textBlocks } from "../text/blocks.js";
import { checkEncoding } from "../text/encodings.js";
import { layoutOf } from "./layout.js";
import { FIXED_OPTIONS, type FixedSettings } from "./options.js";
import { Records } from "./records.js";
import { characterWidth } from "./ruler.js";

export const fixed = defineReader({
  format: "fixed",
  description: "Columns at fixed places in each line, or in records of one length without line ends.",
  extensions: [".fwf", ".prn"],
  options: FIXED_OPTIONS,
  examples: [
    {
      settings: { widths: [5, 8, 4] },
      input: ["id   name    team", "U001 Ada     ADM", "U002 Grace"],
      result: ["id,name,team", "U001,Ada,ADM", "U002,Grace,"],
    },
  ],

  async check(settings) {
    layoutOf(settings);
    if (settings.match !== undefined) compilePattern(settings.match);
    await checkEncoding(settings);
  },

  read: (input, settings, context) => markNonRecords(batchesOf(input, settings, context), input.name, settings, true),
});

async function* batchesOf(input: Input, settings: FixedSettings, context: ReadContext): AsyncGenerator<Batch, void> {
  const { encoding, recordLength, unit } = settings;
  const hasLines = recordLength === undefined;
  let records: Records | undefined;
  for await (const block of textBlocks(input, hasLines ? settings : { encoding }, context, { hasLines })) {
    records ??= new Records(input.name, settings, context, await characterWidth(unit, block.encoding));
    const batch = records.of(block);
    if (batch) yield batch;
  }
}
