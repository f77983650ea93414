import path from "node:path";
import type { Macro } from "../../macro/macro.js";
import { resolvePath } from "../../macro/paths.js";
import type { RunOptions } from "../run-options.js";

export interface OutputPaths {
  readonly result?: string;
  readonly rejects?: string;
  readonly stats?: string;
  readonly report?: string;
  readonly junit?: string;
  /** A folder. */
  readonly histograms?: string;
}

const IN_FOLDER: OutputPaths = { result: "result.csv", rejects: "rejects.csv", stats: "stats.json" };

/** Files under the working directory are named from there, as their user would. */
export function shownPath(file: string): string {
  const relative = path.relative(".", file);
  return path.isAbsolute(file) && !relative.startsWith("..") ? relative || "." : file;
}

/** An option wins over `outDir`, and that over the macro. */
export function outputPaths(macro: Macro, options: RunOptions): OutputPaths {
  const { output = {}, statistics } = macro.settings;
  const inMacro = (text: string | undefined): string | undefined => text && shownPath(resolvePath(macro, text));
  const pathOf = (kind: Exclude<keyof OutputPaths, "histograms">): string | undefined =>
    options[kind] ??
    (options.outDir !== undefined && IN_FOLDER[kind]
      ? path.join(options.outDir, IN_FOLDER[kind])
      : inMacro(output[kind]));
  return {
    result: pathOf("result") ?? (options.stdout && "-"),
    rejects: pathOf("rejects"),
    stats: pathOf("stats"),
    report: pathOf("report"),
    junit: pathOf("junit"),
    histograms: inMacro(statistics?.histograms),
  };
}
