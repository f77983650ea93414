import { type PlannedOutput, REJECTS, RESULT } from "../../macro/planning/plan.js";
import { writerFor } from "../../writers/formats.js";
import type { Numbering } from "../../writers/merge/numbering.js";
import type { Publication, StagedFile } from "../../writers/publication.js";
import { openRecordFile, type RecordFile } from "../../writers/record-file.js";
import { settingsFor } from "../../writers/settings.js";
import type { Job } from "../job.js";
import { rowsOf, type Sink } from "../replay.js";
import type { RunOptions } from "../run-options.js";
import { type OutputPaths, shownPath } from "./paths.js";

export interface RecordOutput {
  readonly kind: PlannedOutput["kind"];
  readonly file: StagedFile;
  readonly sink: Sink;
  readonly numbering?: Numbering;
  close(): Promise<void>;
}

/** One for each of the plan's outputs that has a path. */
export async function openRecordOutputs(
  { plan, macro, definitions }: Job,
  paths: OutputPaths,
  publication: Publication,
  { to, signal }: RunOptions,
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
    const settings = settingsFor(kind, macro.settings.output);
    const rules = output === RESULT ? plan.merge : undefined;
    const merging = rules && (await import("../../writers/merge/index.js"));
    const merged = await merging?.openMerge({ file, writer, columns, settings, rules: rules!, signal }, publication);
    const records: RecordFile = merged ?? (await openRecordFile(file, writer, columns, settings));
    const sink: Sink =
      "layout" in writer
        ? { format: writer.format, writeBytes: (bytes, count) => records.writeBytes(bytes, count) }
        : { writeColumns: (values, numbers) => records.writeRows(rowsOf(values, numbers.length), numbers) };
    outputs.push({ kind, file, sink, numbering: merged?.numbering, close: () => records.close() });
  }
  return outputs;
}
