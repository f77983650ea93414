/** Anything that a user can cause. Its message is complete, and it is shown without a stack trace. */
export class RediscoverError extends Error {
  override name = "RediscoverError";
}

/** The command line, or the options of a call, are wrong. */
export class UsageError extends RediscoverError {
  override name = "UsageError";
}

export interface MacroFault {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

export class MacroError extends RediscoverError {
  override name = "MacroError";

  constructor(readonly faults: readonly MacroFault[]) {
    super(faults.map(({ file, line, column, message }) => `${file}:${line}:${column}: ${message}`).join("\n"));
  }
}

/** An input cannot be read, or does not fit the macro. */
export class InputError extends RediscoverError {
  override name = "InputError";
}

/** A plugin cannot be loaded, or its code failed. `cause` has what it threw. */
export class PluginError extends RediscoverError {
  override name = "PluginError";
}

export class OutputError extends RediscoverError {
  override name = "OutputError";
}

/**
 * A setting that cannot work, thrown before the first record. `setting` is the text at fault as the macro has it
 * (a pattern, a format, an expression, or an option's name), from which the fault gets its line and column.
 */
export class SettingError extends RediscoverError {
  override name = "SettingError";

  constructor(
    message: string,
    readonly setting?: string,
  ) {
    super(message);
  }
}

const SYSTEM_REASONS: Readonly<Record<string, string>> = {
  ENOENT: "it does not exist",
  ENOTDIR: "a part of its path is not a folder",
  EISDIR: "it is a folder",
  ELOOP: "its symbolic links form a loop",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "it is read-only",
  ENOSPC: "the disk is full",
  ERR_STREAM_PREMATURE_CLOSE: "it was closed before its end",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not text in UTF-8",
};

/** What the system said about a file, in plain words. */
export function reasonOf(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return SYSTEM_REASONS[code] ?? message;
}
