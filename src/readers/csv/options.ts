import { Type } from "@sinclair/typebox";
import { choice, type Settings } from "../../values/options.js";
import { FOOTER_OPTION } from "../non-records.js";
import { SEPARATOR_OPTION, TEXT_OPTIONS } from "../text/options.js";

export const CSV_OPTIONS = {
  delimiter: Type.Optional(
    Type.String({
      minLength: 1,
      description: "What stands between fields. Default: the comma, semicolon, tab, bar or U+0001 that the file uses.",
    }),
  ),
  quote: Type.Optional(
    Type.Union([Type.String({ minLength: 1 }), Type.Literal(false)], {
      default: '"',
      description: "What encloses a field, or false if nothing does. Inside a field it is written twice.",
    }),
  ),
  escape: Type.Optional(
    Type.String({
      minLength: 1,
      description: "Such as a backslash: takes the meaning from a quote, delimiter, line end or escape that follows.",
    }),
  ),
  rowDelimiter: Type.Optional(Type.String({ minLength: 1, description: "What ends a record, if not a line break." })),
  comment: Type.Optional(Type.String({ minLength: 1, description: "Lines that start with this are passed over." })),
  separator: SEPARATOR_OPTION,
  header: Type.Optional(
    Type.Boolean({ default: true, description: "Whether a line names the columns. If not, they are column_1 and on." }),
  ),
  trim: Type.Optional(Type.Boolean({ default: true, description: "Whether to drop spaces outside a field's quotes." })),
  ragged: Type.Optional(
    choice(["reject", "pad"], { default: "reject", description: "What becomes of a record with too few fields." }),
  ),
  ...TEXT_OPTIONS,
  ...FOOTER_OPTION,
};

export type CsvSettings = Settings<typeof CSV_OPTIONS>;
