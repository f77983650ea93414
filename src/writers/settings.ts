import { type Static, type TOptional, type TString, Type } from "@sinclair/typebox";
import { condition } from "../actions/options.js";
import { choice, closed } from "../values/options.js";

const path = (description: string): TOptional<TString> => Type.Optional(Type.String({ minLength: 1, description }));

export const OutputSettings = closed(
  {
    result: path("The file for kept records. Left out, they go to standard output."),
    rejects: path("The file for rejected records."),
    stats: path("The file for the statistics."),
    report: path("The file for the HTML report."),
    junit: path("The file for the JUnit report."),
    delimiter: Type.Optional(Type.String({ minLength: 1, default: ",", description: "Between the fields of CSV." })),
    lineEnd: Type.Optional(
      choice(["\n", "\r\n", "lf", "crlf", "LF", "CRLF"], {
        default: "\n",
        description: "After each line of CSV and TSV.",
      }),
    ),
    encoding: Type.Optional(Type.String({ default: "utf-8", description: "The encoding of CSV and TSV." })),
    bom: Type.Optional(Type.Boolean({ default: false, description: "Start CSV and TSV with a byte-order mark." })),
    header: Type.Optional(Type.Boolean({ default: true, description: "Write the names of the attributes first." })),
    separator: Type.Optional(Type.String({ minLength: 1, default: "|", description: "Between the items of a list." })),
    dateFormat: Type.Optional(Type.String({ default: "yyyyMMddHHmmss", description: "How dates are written." })),
    zone: Type.Optional(Type.String({ default: "UTC", description: "The time zone in which dates are written." })),
    formulas: Type.Optional(
      choice(["escape", "keep"], {
        default: "escape",
        description: "Whether CSV and TSV put an apostrophe before what a spreadsheet would take for a formula.",
      }),
    ),
    onFailure: Type.Optional(
      choice(["withhold", "write"], {
        default: "withhold",
        description: "What becomes of the result when a gate fails.",
      }),
    ),
    routes: Type.Optional(
      Type.Array(closed({ when: condition, path: Type.String({ minLength: 1 }) }), {
        description: "A record goes to the first route whose condition it meets, instead of the result.",
      }),
    ),
    merge: Type.Optional(
      closed(
        {
          key: Type.Array(Type.String(), { minItems: 1, description: "The attributes that identify a row." }),
          keepOnUpdate: Type.Optional(Type.Array(Type.String(), { description: "Attributes that a known row keeps." })),
        },
        "Updates the existing result file by key instead of replacing it.",
      ),
    ),
  },
  "Where the outputs go and how they are written.",
);

export type OutputSettings = Static<typeof OutputSettings>;

/** A rejected record must be safe in its file whatever it holds, so the rejects are always UTF-8 and have a header. */
export function settingsFor(kind: string, settings: OutputSettings = {}): OutputSettings {
  if (kind !== "rejects" && kind !== "histogram") return settings;
  return { ...settings, encoding: undefined, header: true, bom: settings.bom ?? false };
}
