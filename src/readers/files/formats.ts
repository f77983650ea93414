import { extname } from "node:path";
import { SettingError } from "../../values/errors.js";
import { suggestion } from "../../values/names.js";
import { compilePattern } from "../../values/patterns/index.js";
import type { ReaderDefinition } from "../definition.js";
import { SOURCE_OPTIONS, type SourceSettings } from "../source-settings.js";

const DEFAULT_FORMAT = "csv";

/** In lower case, and from under a `.gz`. */
export function extensionOf(name: string): string {
  return extname(name.toLowerCase().replace(/\.gz$/, ""));
}

/** The reader for a file of this name. Throws a SettingError if it lacks one of the options. */
export function readerFor(
  name: string,
  settings: SourceSettings,
  readers: readonly ReaderDefinition[],
): ReaderDefinition {
  const extension = extensionOf(name);
  const format = settings.format ?? readers.findLast((reader) => reader.extensions.includes(extension))?.format;
  const reader = readerNamed(format ?? DEFAULT_FORMAT, readers);
  const option = foreignOption(settings, reader);
  if (option === undefined) return reader;
  const owners = readers.filter(({ options }) => Object.hasOwn(options, option)).map((owner) => owner.format);
  const fix = owners.length > 0 ? `Remove it, or set "format" to ${owners.join(" or ")}.` : "Remove it.";
  throw new SettingError(`${name} is read as ${reader.format}, which has no option "${option}". ${fix}`, option);
}

/** Throws a SettingError for settings that cannot work, whatever the files. */
export async function checkSource(settings: SourceSettings, readers: readonly ReaderDefinition[]): Promise<void> {
  if (settings.path !== undefined && settings.files !== undefined) {
    throw new SettingError('A source has either "path" or "files", not both.', "files");
  }
  for (const pattern of [settings.files?.match, settings.entry]) if (pattern !== undefined) compilePattern(pattern);
  if (settings.format !== undefined) return readerFor("The source", settings, readers).check?.(settings);

  const fitting = readers.filter((reader) => foreignOption(settings, reader) === undefined);
  if (fitting.length === 0) {
    const options = formatOptions(settings);
    throw new SettingError(`No format has all of these options: ${options.join(", ")}.`, options.at(-1));
  }
  const faults: unknown[] = [];
  for (const reader of fitting) {
    try {
      return await reader.check?.(settings);
    } catch (fault) {
      faults.push(fault);
    }
  }
  throw faults[0];
}

function readerNamed(format: string, readers: readonly ReaderDefinition[]): ReaderDefinition {
  const reader = readers.findLast((candidate) => candidate.format === format);
  if (reader) return reader;
  const formats = readers.map((candidate) => candidate.format);
  throw new SettingError(`There is no format "${format}".${suggestion(format, formats)}`, format);
}

function formatOptions(settings: SourceSettings): string[] {
  return Object.keys(settings).filter(
    (key) => key !== "format" && settings[key] !== undefined && !Object.hasOwn(SOURCE_OPTIONS, key),
  );
}

function foreignOption(settings: SourceSettings, { options }: ReaderDefinition): string | undefined {
  return formatOptions(settings).find((key) => !Object.hasOwn(options, key));
}
