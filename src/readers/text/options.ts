import { Type } from "@sinclair/typebox";
import type { Settings } from "../../values/options.js";

/** The options of every format that is text. */
export const TEXT_OPTIONS = {
  encoding: Type.Optional(
    Type.String({
      description: "Such as windows-1252, UTF-16LE or IBM037. Default: UTF-8. A byte-order mark wins over either.",
    }),
  ),
  skipLines: Type.Optional(Type.Integer({ minimum: 0, description: "Lines to drop at the start of each file." })),
  skipEndLines: Type.Optional(
    Type.Integer({ minimum: 0, description: "Lines to drop at the end of each file, up to its last line with text." }),
  ),
};

export type TextSettings = Settings<typeof TEXT_OPTIONS>;

export const SEPARATOR_OPTION = Type.Optional(
  Type.String({
    minLength: 1,
    default: "|",
    description: "What stands between the values of a multivalued attribute.",
  }),
);
