import fs from "node:fs";
import path from "node:path";
import { codeOf, ifPossible } from "./failures.js";

const MOST_LINKS = 40;
const DESCRIPTOR_FOLDER = new RegExp(`^/(dev|proc/${process.pid})/fd$`);

/** Where a path leads. A descriptor is one that the process inherited, as `/dev/stderr` and `>(command)` name. */
export type Place = { readonly descriptor: number } | { readonly path: string; readonly existing?: fs.BigIntStats };

const failure = (code: string): Error => Object.assign(new Error(code), { code });

/** Follows symbolic links, also to a file that is not there yet. Adds the folders that it had to make to `made`. */
export function findPlace(name: string, made: string[]): Place {
  let current = name;
  for (let links = 0; links < MOST_LINKS; links++) {
    if (current.endsWith("/") || current.endsWith(path.sep)) throw failure("EISDIR");
    const folder = realFolder(path.dirname(current), made);
    const base = path.basename(current);
    if (DESCRIPTOR_FOLDER.test(folder) && /^\d+$/.test(base)) return { descriptor: Number(base) };
    const real = path.join(folder, base);
    const existing = fs.lstatSync(real, { bigint: true, throwIfNoEntry: false });
    if (existing?.isDirectory()) throw failure("EISDIR");
    if (!existing?.isSymbolicLink()) return { path: real, existing };
    const target = fs.readlinkSync(real);
    // Not path.resolve, which would drop "link/.." without following the link.
    current = path.isAbsolute(target) ? target : folder + path.sep + target;
  }
  throw failure("ELOOP");
}

function realFolder(folder: string, made: string[]): string {
  try {
    return fs.realpathSync.native(folder);
  } catch (error) {
    if (codeOf(error) !== "ENOENT" || path.dirname(folder) === folder) throw error;
  }
  const missing = path.join(realFolder(path.dirname(folder), made), path.basename(folder));
  try {
    fs.mkdirSync(missing);
    made.push(missing);
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
  return fs.realpathSync.native(missing);
}

/** Equal for all names of one file. Devices have none, because any number of outputs may go to one. */
export function identityOf(file: fs.BigIntStats | undefined): string | undefined {
  return file?.isFile() || file?.isFIFO() ? `${file.dev}:${file.ino}` : undefined;
}

export function identityAt(file: string): string | undefined {
  return identityOf(ifPossible(() => fs.statSync(file, { bigint: true })));
}

/** The identity of a file that is not there yet. */
export function identityToBe(realPath: string): string {
  return process.platform === "darwin" || process.platform === "win32" ? realPath.toLowerCase() : realPath;
}
