import type { Iconv } from "iconv-lite";
import { SettingError } from "../../values/errors.js";
import { suggestion } from "../../values/names.js";
import { MAINFRAME_PAGES } from "./mainframe.js";

let loading: Promise<Iconv> | undefined;

/** iconv-lite, with the mainframe pages added. */
export function loadIconv(): Promise<Iconv> {
  return (loading ??= import("iconv-lite").then(({ default: iconv }) => {
    for (const [page, chars] of MAINFRAME_PAGES) {
      const name = `ibm${String(page).padStart(3, "0")}`;
      const aliases = ["ibm", "cp"].flatMap((prefix) => [`${prefix}${page}`, `${prefix}0${page}`]);
      iconv.addEncoding({
        ...Object.fromEntries(aliases.map((alias) => [alias, name])),
        [name]: { type: "_sbcs", chars },
      });
    }
    return iconv;
  }));
}

export function isUtf8Name(encoding: string): boolean {
  return /^utf[-_ ]?8$/i.test(encoding);
}

export async function isKnownEncoding(encoding: string): Promise<boolean> {
  // iconv-lite also takes these two, which turn any bytes into text that the file does not hold.
  return isUtf8Name(encoding) || (!/^(hex|base64)$/i.test(encoding) && (await loadIconv()).encodingExists(encoding));
}

/** For a reader's `check`. */
export async function checkEncoding({ encoding }: { readonly encoding?: string }): Promise<void> {
  if (encoding === undefined || (await isKnownEncoding(encoding))) return;
  const hint = suggestion(encoding, ["UTF-8", "UTF-16LE", "windows-1252", ...(await loadIconv()).getEncodings()]);
  throw new SettingError(`"${encoding}" is not a known encoding.${hint}`, encoding);
}
