import { OutputError, RediscoverError } from "../../values/errors.js";

/** Whoever was reading the output stopped, as `head` does. The command ends quietly. */
export class ClosedPipeError extends RediscoverError {
  override name = "ClosedPipeError";
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "it is larger than the file system or a ulimit allows",
  EACCES: "permission is denied. The file's folder must be writable",
  EPERM: "permission is denied",
  EROFS: "the file system is read-only",
  ENOENT: "its folder is gone or cannot be made",
  ENOTDIR: "a part of its path is a file, not a folder",
  EISDIR: "it is a folder",
  ELOOP: "its symbolic links form a loop",
  ENAMETOOLONG: "its name is too long",
  EMFILE: "too many files are open. Raise ulimit -n",
  EBUSY: "it is in use, or mounted on its own. Close it, or mount its folder instead",
  EIO: "the disk reported an error",
};

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** What the system said about the output `name`, in plain words. */
export function writeFailure(name: string, error: unknown): Error {
  if (error instanceof RediscoverError) return error;
  const code = codeOf(error) ?? "";
  if (code === "EPIPE" || code === "ECONNRESET") return new ClosedPipeError(`The reader of ${name} left.`);
  return new OutputError(`Cannot write ${name}: ${CAUSES[code] ?? (error as Error).message}.`, { cause: error });
}

/** For tidying and probing, where a refusal by the system only means that there is nothing to do or to learn. */
export function ifPossible<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
