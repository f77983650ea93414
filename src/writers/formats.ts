import { extensionOf } from "../readers/files/formats.js";
import { UsageError } from "../values/errors.js";
import { suggestion } from "../values/names.js";
import type { WriterDefinition } from "./definition.js";
import { GZIP_EXTENSION } from "./files/staged-file.js";

/** A file's format follows from its extension. `to` is for standard output, and for names without a known one. */
export function writerFor(file: string, writers: readonly WriterDefinition[], to?: string): WriterDefinition {
  const extension = extensionOf(file);
  const asked = to === undefined ? undefined : writerNamed(to, writers);
  const writer =
    writers.findLast(({ extensions }) => extensions.includes(extension)) ??
    asked ??
    (extension === "" ? writerNamed("csv", writers) : undefined);
  if (!writer) {
    const known = writers.flatMap(({ extensions }) => extensions).join(", ");
    throw new UsageError(`Cannot tell in which format to write ${file}. End its name in one of ${known}, or use --to.`);
  }
  if (GZIP_EXTENSION.test(file) && !("layout" in writer)) {
    throw new UsageError(`Cannot write ${file}: .gz is for text formats, and ${writer.format} is not one.`);
  }
  return writer;
}

function writerNamed(format: string, writers: readonly WriterDefinition[]): WriterDefinition {
  const writer = writers.findLast((candidate) => candidate.format === format.toLowerCase());
  if (writer) return writer;
  const formats = writers.map((candidate) => candidate.format);
  throw new UsageError(
    `There is no output format "${format}".${suggestion(format, formats)} The formats are ${formats.join(", ")}.`,
  );
}
