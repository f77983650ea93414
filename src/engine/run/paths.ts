import path from "node:path";
import type { Macro } from "../../macro/macro.js";
import { resolvePath } from "../../macro/paths.js";
import { UsageError } from "../../values/errors.js";
import { fromWorkingDirectory } from "../../readers/files/shown-path.js";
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
  return (path.isAbsolute(file) ? fromWorkingDirectory(file) : undefined) ?? file;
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

/** A part writes records and statistics. All that needs the verdict waits for `merge`, or cannot be had. */
export function pathsOfPart(macro: Macro, options: RunOptions, { result, rejects, stats }: OutputPaths): OutputPaths {
  if (stats === undefined)
    throw new UsageError("--mergeable needs a statistics file. Name one with --stats or --out-dir.");
  const later = (["baseline", "report", "junit"] as const).find((name) => options[name] !== undefined);
  if (later) throw new UsageError(`With --mergeable no gate is judged. Give --${later} to merge instead.`);
  const lasting = options.deleteExpired ? "--delete-expired" : macro.settings.output?.merge && "output.merge";
  if (lasting) throw new UsageError(`${lasting} cannot go with --mergeable: it would act before the gates are judged.`);
  return { result, rejects, stats };
}
