// A macro may come from a stranger. Files that make a machine run something (a shell's profile, a hook, a crontab, a
// script) do not have the extensions of data, so only the command line can name such a file as an output.

import path from "node:path";
import { extensionOf } from "../readers/files/formats.js";
import { SettingError } from "../values/errors.js";
import type { WriterDefinition } from "../writers/definition.js";

/** For reports, and for records in the format of `--to`. */
const OTHER_EXTENSIONS = [".html", ".htm", ".xml", ".txt", ".dat", ".psv", ".tab"];
const STREAM = /^(-|\/dev\/(null|stdout|stderr))$/;

/** Throws a SettingError if a macro may not name this file as an output. */
export function checkOutputName(file: string, writers: readonly WriterDefinition[]): void {
  const allowed = new Set([...writers.flatMap(({ extensions }) => extensions), ...OTHER_EXTENSIONS]);
  if (STREAM.test(file) || allowed.has(extensionOf(file))) return;
  throw new SettingError(
    `A macro cannot write to "${path.basename(file)}". End the name in one of ${[...allowed].join(", ")}, ` +
      "or give it on the command line.",
  );
}
