import { UsageError } from "../../values/errors.js";
import { csv } from "../csv.js";
import type { OutputColumn, WriterDefinition } from "../definition.js";
import { json } from "../json.js";
import { jsonl } from "../jsonl.js";
import type { StagedFile } from "../publication.js";
import { openRecordFile } from "../record-file.js";
import type { OutputSettings } from "../settings.js";
import { tsv } from "../tsv.js";
import { xlsx } from "../xlsx/index.js";
import { storedDelimited } from "./delimited.js";
import { storedObjects } from "./objects.js";
import type { StoredFormat } from "./stored-format.js";

export async function storedFormat(
  file: StagedFile,
  writer: WriterDefinition,
  columns: readonly OutputColumn[],
  settings: OutputSettings,
): Promise<StoredFormat> {
  if (writer === xlsx) return (await import("./workbook.js")).storedWorkbook(file, writer, columns, settings);
  if (!("layout" in writer) || ![csv, tsv, jsonl, json].includes(writer)) {
    throw new UsageError(`Cannot merge into ${file.name}: output.merge cannot read ${writer.format} back.`);
  }
  const layout = writer.layout(columns, settings);
  const stored =
    writer === csv || writer === tsv
      ? storedDelimited(layout, writer === tsv ? "\t" : (settings.delimiter ?? ","), columns, settings)
      : storedObjects(layout, columns);
  return { ...stored, open: () => openRecordFile(file, writer, columns, settings) };
}
