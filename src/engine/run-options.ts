import type { Readable, Writable } from "node:stream";
import type { Macro } from "../macro/macro.js";
import type { NamedStream } from "../readers/files/origins.js";
import type { RejectSample, Statistics } from "../statistics/document.js";

export interface SourceOptions {
  /** Paths or streams, in place of the macro's source. "-" is `stdin`. */
  readonly inputs?: readonly (string | Readable | NamedStream)[];
  /** Asked for only if an input is "-", or if neither `inputs` nor the macro names one. */
  readonly stdin?: () => Readable | undefined;
  /** In place of the source's. */
  readonly encoding?: string;
  /** The instant that "now" means. Default: when the run starts. */
  readonly now?: Date;
  /** Stops the run, which then throws the signal's reason. Earlier outputs stay as they were. */
  readonly signal?: AbortSignal;
  /** About how many bytes of records are worked on at a time. It changes no result. */
  readonly batchBytes?: number;
}

export interface Progress {
  readonly records: number;
  readonly rejected: number;
  readonly bytes: number;
  /** Unknown for a stream. */
  readonly totalBytes?: number;
}

export interface ReplayOptions {
  /** The most threads to use, the calling one included. Default: as many as the machine or container has room for. */
  readonly threads?: number;
  /** Called after each batch. */
  readonly onProgress?: (progress: Progress) => void;
}

/** Paths are relative to the working directory, and win over the macro's. "-" is `stdout`. */
export interface RunOptions extends SourceOptions, ReplayOptions {
  readonly result?: string;
  readonly rejects?: string;
  readonly stats?: string;
  readonly report?: string;
  readonly junit?: string;
  /** A folder for result.csv, rejects.csv and stats.json, where those have no path of their own here. */
  readonly outDir?: string;
  /** Takes the result if it has no path. It is never ended. */
  readonly stdout?: Writable;
  /** The format for `stdout`. */
  readonly to?: string;
  /** An earlier statistics file, for the gates on drift. */
  readonly baseline?: string;
  /** Deletes the files that `files.maxAgeDays` left out, after a run that passed. */
  readonly deleteExpired?: boolean;
  /** The input is a part of the data: the statistics keep what `merge` needs, and gates and reports wait for it. */
  readonly mergeable?: boolean;
  /** The same for all parts. With it, `merge` can look for repeats of a sensitive key. */
  readonly secret?: string;
}

export interface MergeOptions extends Pick<RunOptions, "stats" | "report" | "junit" | "baseline" | "signal"> {
  /** Its gates, and its paths for statistics, reports and histograms. Default: the gates of the parts' own macro. */
  readonly macro?: Macro;
  /** Takes the statistics if they have no path. It is never ended. */
  readonly stdout?: Writable;
}

export interface RunResult {
  /** A failed gate shows in `status`, and is not thrown. `outputs` lists what was published. */
  readonly statistics: Statistics;
  /** The first few rejects of each event, in source order. */
  readonly samples: readonly RejectSample[];
  /** Where the statistics went. */
  readonly statisticsPath?: string;
  /** The result files that a failed gate kept from being written. */
  readonly withheld: readonly string[];
  readonly deleted: readonly string[];
}
