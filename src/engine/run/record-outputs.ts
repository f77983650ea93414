import { type PlannedOutput, REJECTS, RESULT } from "../../macro/planning/plan.js";
import { writerFor } from "../../writers/formats.js";
import type { Publication, StagedFile } from "../../writers/publication.js";
import { openRecordFile } from "../../writers/record-file.js";
import { settingsFor } from "../../writers/settings.js";
import type { Job } from "../job.js";
import { rowsOf, type Sink } from "../replay.js";
import { type OutputPaths, shownPath } from "./paths.js";

export interface RecordOutput {
  readonly kind: PlannedOutput["kind"];
  readonly file: StagedFile;
  readonly sink: Sink;
  close(): Promise<void>;
}

/** One for each of the plan's outputs that has a path. */
export async function openRecordOutputs(
  { plan, macro, definitions }: Job,
  paths: OutputPaths,
  publication: Publication,
  to: string | undefined,
): Promise<(RecordOutput | undefined)[]> {
  const outputs: (RecordOutput | undefined)[] = [];
  for (const [output, { kind, columns, path: own }] of plan.outputs.entries()) {
    const path = output === RESULT ? paths.result : output === REJECTS ? paths.rejects : shownPath(own!);
    if (path === undefined) {
      outputs.push(undefined);
      continue;
    }
    const writer = writerFor(path, definitions.writers, to);
    const file = publication.stage(path, kind);
    const records = await openRecordFile(file, writer, columns, settingsFor(kind, macro.settings.output));
    const sink: Sink =
      "layout" in writer
        ? { format: writer.format, writeBytes: (bytes, count) => records.writeBytes(bytes, count) }
        : { writeColumns: (values, numbers) => records.writeRows(rowsOf(values, numbers.length), numbers) };
    outputs.push({ kind, file, sink, close: () => records.close() });
  }
  return outputs;
}
