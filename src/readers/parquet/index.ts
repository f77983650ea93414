import { defineReader } from "../definition.js";
import { SKIP_OPTIONS } from "../skipped-rows.js";

export const parquet = defineReader({
  format: "parquet",
  description: "A Parquet file. Nested fields are named a.b, and repeated ones make lists.",
  extensions: [".parquet", ".pq"],
  options: SKIP_OPTIONS,
  async *read(input, settings, context) {
    const { readParquet } = await import("./read.js");
    yield* readParquet(input, settings, context);
  },
});
