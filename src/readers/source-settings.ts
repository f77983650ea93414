import { Type } from "@sinclair/typebox";
import { choice, closed, described, type Settings } from "../values/options.js";

const path = Type.String({ minLength: 1 });

/** What every format has: which files to read, and how their values are cleansed. */
export const SOURCE_OPTIONS = {
  path: Type.Optional(
    Type.Union([path, Type.Array(path, { minItems: 1 })], {
      description: "The file to read, or several; - is standard input. Inputs on the command line replace it.",
    }),
  ),
  files: Type.Optional(
    closed(
      {
        directory: Type.Optional(described(path, "The folder to look in. Default: the macro's own.")),
        match: Type.Optional(
          Type.String({ description: "A pattern for a file's whole name. Default: every file that is not hidden." }),
        ),
        pick: Type.Optional(
          choice(["all", "newest"], { default: "all", description: "Every match, or the one that changed last." }),
        ),
        maxAgeDays: Type.Optional(
          Type.Number({ minimum: 0, description: "Files that changed longer ago are left out as expired." }),
        ),
      },
      "Chooses the files in a folder, in place of path.",
    ),
  ),
  entry: Type.Optional(Type.String({ description: "A pattern for the whole name of the members to read in a .zip." })),
  stripLineBreaks: Type.Optional(
    Type.Boolean({ default: false, description: "Turns each line break within a value into a space." }),
  ),
  longValues: Type.Optional(
    closed(
      {
        over: Type.Integer({ minimum: 1, description: "The most characters that a value may have." }),
        then: choice(["truncate", "empty", "reject"], { description: "What becomes of a longer one." }),
      },
      "Limits the length of values.",
    ),
  ),
  emptyValues: Type.Optional(
    Type.Array(Type.String(), { description: "Values that stand for no value, such as NULL, in their exact case." }),
  ),
};

/** A macro's `source`. Its other keys are the options of the format. */
export type SourceSettings = Settings<typeof SOURCE_OPTIONS> & {
  readonly format?: string;
  readonly [option: string]: unknown;
};
