import { Type } from "@sinclair/typebox";
import { defineReader } from "../definition.js";
import { SKIP_OPTIONS } from "../skipped-rows.js";

export const access = defineReader({
  format: "access",
  description: "A table in an Access database.",
  extensions: [".accdb", ".mdb"],
  options: {
    table: Type.Optional(Type.String({ minLength: 1, description: "The table's name. Needed if there are several." })),
    ...SKIP_OPTIONS,
  },
  async *read(input, settings, context) {
    const { readAccess } = await import("./read.js");
    yield* readAccess(input, settings, context);
  },
});
