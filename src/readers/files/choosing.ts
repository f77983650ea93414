import { existsSync, readdirSync, type Stats, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { DAY } from "../../values/dates/calendar.js";
import { InputError } from "../../values/errors.js";
import { compilePattern } from "../../values/patterns/index.js";
import { cannotRead } from "../input.js";
import type { SourceSettings } from "../source-settings.js";
import { fromWorkingDirectory } from "./shown-path.js";

/** What Office keeps beside a file that is open, macOS beside one on a shared disk, and a run beside its outputs. */
const COMPANION = /^(?:~\$|\._|\.~lock\.|\.rediscover-)/;

export interface Choice {
  /** As they are shown to the user, and relative to the working directory. "-" is standard input. */
  readonly chosen: readonly string[];
  readonly expired: readonly string[];
}

/** The files that a macro's `source` names. `folder` is what its paths are relative to. */
export function chooseFiles(settings: SourceSettings, folder: string, now: number): Choice {
  const { path = [], files } = settings;
  if (files === undefined) {
    return { chosen: [path].flat().map((given) => (given === "-" ? given : namedFile(folder, given))), expired: [] };
  }
  const directory = shownPath(folder, files.directory ?? ".");
  const matches = matchingFiles(directory, files.match);
  const fresh = matches.filter(({ changed }) => !isExpired(changed, settings, now));
  if (fresh.length === 0) {
    throw new InputError(`Every matching file in ${directory} is older than files.maxAgeDays (${files.maxAgeDays}).`);
  }
  const picked = files.pick === "newest" ? fresh.sort((a, b) => a.changed - b.changed).slice(-1) : fresh;
  return {
    chosen: picked.map((file) => file.path),
    expired: matches.filter(({ changed }) => isExpired(changed, settings, now)).map((file) => file.path),
  };
}

function namedFile(folder: string, given: string): string {
  const path = shownPath(folder, given);
  if (existsSync(path) || !existsSync(given)) return path;
  throw new InputError(
    `Cannot read ${path}: it does not exist. A path in a macro starts from the macro's folder, so for the file in ` +
      `this one write "${relative(folder, given)}", or name it on the command line.`,
  );
}

export function isExpired(changed: number, settings: SourceSettings | undefined, now: number): boolean {
  return changed < now - (settings?.files?.maxAgeDays ?? Infinity) * DAY;
}

export function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw cannotRead(path, error);
  }
}

/** The first few of some names, for a message. */
export function someOf(names: readonly string[]): string {
  const shown = names.slice(0, 8).join(", ");
  return names.length > 8 ? `${shown} and ${names.length - 8} more` : shown;
}

function matchingFiles(directory: string, match: string | undefined): { path: string; changed: number }[] {
  const pattern = match === undefined ? undefined : compilePattern(match);
  const names = namesIn(directory);
  const files = names
    .filter((name) => !COMPANION.test(name))
    .filter((name) => (pattern ? pattern.matches(name.normalize("NFC")) : !name.startsWith(".")))
    .flatMap((name) => {
      const path = shownPath(directory, name);
      const stats = statOf(path);
      return stats.isFile() ? [{ path, changed: stats.mtimeMs }] : [];
    });
  if (files.length > 0) return files;
  if (match === undefined || names.length === 0) throw new InputError(`There is no file in ${directory}.`);
  throw new InputError(
    `No file in ${directory} has a whole name that matches files.match (${match}). It holds ${someOf(names)}.`,
  );
}

function namesIn(directory: string): string[] {
  try {
    return readdirSync(directory).sort();
  } catch (error) {
    throw cannotRead(`the folder ${directory}`, error);
  }
}

/** Relative where the file is below the working directory, else absolute. */
function shownPath(folder: string, path: string): string {
  const absolute = resolve(folder, path);
  const near = fromWorkingDirectory(absolute);
  return near === undefined || near === "-" ? absolute : near;
}
