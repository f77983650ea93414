import { Type } from "@sinclair/typebox";
import type { Settings } from "../values/options.js";

/** `skipLines` and `skipEndLines` for the formats that have rows in place of lines. */
export const SKIP_OPTIONS = {
  skipLines: Type.Optional(Type.Integer({ minimum: 0, description: "Rows to drop at the start of each table." })),
  skipEndLines: Type.Optional(Type.Integer({ minimum: 0, description: "Rows to drop at the end of each table." })),
};

export type SkippedRows = Settings<typeof SKIP_OPTIONS>;
