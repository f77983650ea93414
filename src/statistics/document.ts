// The statistics file. Users store it, so a change here must keep version 1 readable.

import { type Static, Type } from "@sinclair/typebox";
import { choice } from "../values/options.js";
import { SCALAR_TYPES } from "../values/value.js";
import { METRICS } from "./settings.js";

const count = Type.Integer({ minimum: 0 });
const counts = Type.Record(Type.String(), count);
const frequencies = Type.Array(Type.Object({ value: Type.String(), count }), {
  description: "Ordered by count, then value. Empty values are left out.",
});
const extreme = Type.Union([Type.Number(), Type.String()], {
  description: "A number; text for an ISO date, or for a number with more digits than a double holds.",
});

export const AttributeStatistics = Type.Object({
  type: choice(SCALAR_TYPES, { description: "The type of its values." }),
  description: Type.Optional(Type.String()),
  sensitive: Type.Optional(
    Type.Literal(true, { description: "*** stands for its values, and what would hint at them is left out." }),
  ),
  filled: Type.Integer({ description: "Records in which it has a value." }),
  empty: Type.Integer({ description: "Records in which it has none." }),
  distinct: count,
  exact: Type.Boolean({ description: "False when distinct and the counts in top are estimates." }),
  top: frequencies,
  masks: Type.Optional(frequencies),
  length: Type.Optional(
    Type.Object({ min: count, max: count, mean: Type.Number() }, { description: "In characters." }),
  ),
  min: Type.Optional(extreme),
  max: Type.Optional(extreme),
  mean: Type.Optional(extreme),
});
export type AttributeStatistics = Static<typeof AttributeStatistics>;

export const RecordPlace = Type.Object({ file: Type.String(), line: count });
export type RecordPlace = Static<typeof RecordPlace>;

export const FileStatistics = Type.Object({
  name: Type.String(),
  format: Type.String(),
  bytes: Type.Optional(count),
  modified: Type.Optional(Type.String({ description: "ISO 8601." })),
  records: count,
  leftOut: Type.Optional(Type.Integer({ description: "The records that the reader itself filtered." })),
  blankLines: count,
  found: Type.Record(Type.String(), Type.Unknown(), {
    description: "The settings that were worked out from the file.",
  }),
});
export type FileStatistics = Static<typeof FileStatistics>;

export const ActionStatistics = Type.Object({
  stage: choice(["reject", "transform"], { description: "The list in which it stands." }),
  action: Type.String(),
  description: Type.Optional(Type.String()),
  event: Type.String({ description: "The name under which it rejects." }),
  check: Type.Boolean(),
  counts: Type.Record(Type.String(), count, {
    description:
      "records: those that reached it and met its condition; rejected; and its own, such as filtered, hits or misses.",
  }),
});
export type ActionStatistics = Static<typeof ActionStatistics>;

export const GateVerdict = Type.Object({
  name: Type.String({ description: "The gate in a few words." }),
  description: Type.Optional(Type.String()),
  metric: choice([...METRICS, "parts"], { description: "What was measured. parts: how the data was cut for merge." }),
  status: choice(["passed", "warned", "failed"], { description: "The verdict." }),
  value: Type.Number(),
  baseline: Type.Optional(Type.Number()),
  message: Type.String(),
  lines: Type.Array(RecordPlace, { description: "The first few offending records." }),
});
export type GateVerdict = Static<typeof GateVerdict>;

export const RecordCounts = Type.Object(
  { read: count, skipped: count, filtered: count, rejected: count, kept: count, written: count },
  { description: "read = skipped + filtered + rejected + kept. written counts the rows that the kept records became." },
);
export type RecordCounts = Static<typeof RecordCounts>;

export const OutputStatistics = Type.Object({
  kind: choice(["result", "route", "rejects", "collect", "histogram", "report", "junit"], {
    description: "What it holds.",
  }),
  path: Type.String({ description: "- for standard output." }),
  records: Type.Optional(count),
  merged: Type.Optional(
    Type.Object(
      { added: count, updated: count, unchanged: count, repeated: count },
      { description: "What output.merge did with this run's rows. A repeated one has the key of an earlier one." },
    ),
  ),
  bytes: Type.Optional(count),
  modified: Type.Optional(
    Type.String({ description: "The file's time, in ISO 8601. Another means another run wrote it." }),
  ),
});
export type OutputStatistics = Static<typeof OutputStatistics>;

export const Statistics = Type.Object(
  {
    version: Type.Literal(1),
    title: Type.Optional(Type.String()),
    description: Type.Optional(Type.String()),
    status: choice(["passed", "warned", "failed"], { description: "The verdict on the run." }),
    now: Type.String({ description: "The run's instant, in ISO 8601." }),
    records: RecordCounts,
    events: counts,
    escapedFormulas: Type.Integer({
      description: "Values that got an apostrophe so that a spreadsheet does not run them.",
    }),
    files: Type.Array(FileStatistics),
    expired: Type.Optional(Type.Array(Type.String(), { description: "Files left out for their age." })),
    gates: Type.Array(GateVerdict),
    actions: Type.Array(ActionStatistics),
    attributes: Type.Record(Type.String(), AttributeStatistics, {
      description: "The selected, readable records before any check.",
    }),
    resultAttributes: Type.Optional(Type.Record(Type.String(), AttributeStatistics)),
    outputs: Type.Array(OutputStatistics, { description: "The files that this run published." }),
    lastGood: Type.Optional(
      Type.Object(
        { figures: Type.Record(Type.String(), Type.Number()), attributes: Type.Array(Type.String()) },
        { description: "After a failed run, the figures of the last one that did not fail." },
      ),
    ),
    timings: Type.Object({ seconds: Type.Number(), threads: count }),
    part: Type.Optional(
      Type.Object(
        { version: Type.Integer({ minimum: 1, description: "The format of data." }), data: Type.String() },
        { description: "After a run with --mergeable, what merge needs. No gate has been judged." },
      ),
    ),
    parts: Type.Optional(
      Type.Array(Type.Object({ path: Type.String(), outputs: Type.Array(OutputStatistics) }), {
        description: "After merge, each part's statistics file and the files that its run published.",
      }),
    ),
  },
  { title: "rediscover statistics" },
);
export type Statistics = Static<typeof Statistics>;

/** A rejected record, for summaries and reports. Sensitive values are already masked. */
export interface RejectSample extends RecordPlace {
  readonly record: number;
  readonly events: readonly {
    readonly name: string;
    readonly detail: string;
    readonly attributes: readonly string[];
  }[];
  /** The source attributes as they were read; "" where empty. */
  readonly values: readonly (readonly [name: string, text: string])[];
  readonly raw?: string;
}
