import { Type } from "@sinclair/typebox";
import { choice, closed, type Settings } from "../../values/options.js";
import { FOOTER_OPTION } from "../non-records.js";
import { SEPARATOR_OPTION, TEXT_OPTIONS } from "../text/options.js";

export const FIXED_OPTIONS = {
  columns: Type.Optional(
    Type.Array(
      closed({
        name: Type.String({ minLength: 1, description: "The attribute's name." }),
        start: Type.Optional(Type.Integer({ minimum: 1, description: "From 1. Default: after the column before." })),
        width: Type.Integer({ minimum: 1, description: "How many characters, or bytes, it takes." }),
      }),
      { minItems: 1, description: "The columns to read. Text outside them is left alone." },
    ),
  ),
  widths: Type.Optional(
    Type.Array(Type.Integer({ minimum: 1 }), {
      minItems: 1,
      description: "Instead of columns: the width of every column in turn. The header names them.",
    }),
  ),
  header: Type.Optional(
    Type.Boolean({ description: "Whether the first line with text is a header. Default: true with widths only." }),
  ),
  unit: Type.Optional(
    choice(["characters", "bytes"], {
      default: "characters",
      description: "What starts, widths and recordLength count. Bytes are those of the file's encoding.",
    }),
  ),
  match: Type.Optional(Type.String({ description: "Lines in which this pattern is not found count as filtered." })),
  recordLength: Type.Optional(
    Type.Integer({ minimum: 1, description: "The length of every record, in a file without line ends." }),
  ),
  separator: SEPARATOR_OPTION,
  ...TEXT_OPTIONS,
  ...FOOTER_OPTION,
};

export type FixedSettings = Settings<typeof FIXED_OPTIONS>;
