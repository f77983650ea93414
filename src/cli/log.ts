// What goes to standard error, for people or as JSON lines.

import { RediscoverError } from "../values/errors.js";
import { visible } from "../writers/reports/markup.js";
import { type Log, LOG_LEVELS, type LogLevel } from "./log-definition.js";
import { ProgressBar } from "./progress.js";
import { summaryLines, VERDICTS } from "./summary.js";
import { inline, isTerminal, printLines, screenOf } from "./terminal.js";

export const STATUS_SECONDS = 10;

export interface LogFlags {
  readonly quiet?: boolean;
  readonly logFormat?: "text" | "json";
  readonly logLevel?: LogLevel;
  /** Seconds. */
  readonly statusInterval?: number;
}

function errorLines(error: unknown): string[] {
  const text =
    error instanceof RediscoverError
      ? error.message
      : `This is a bug in rediscover. Please report it, with the lines below.\n${(error as Error | undefined)?.stack ?? String(error)}`;
  return visible(text).split("\n");
}

function textLog(level: LogLevel): Log {
  const { stderr } = process;
  const shows = (wanted: LogLevel): boolean => LOG_LEVELS.indexOf(wanted) >= LOG_LEVELS.indexOf(level);
  const bar = shows("info") && isTerminal(stderr) ? new ProgressBar(stderr) : undefined;
  return {
    progress: (progress) => bar?.update(progress),
    makeRoom: () => bar?.clear(),
    endProgress: () => bar?.clear(),
    result(result) {
      const { files, status } = result.statistics;
      const details = files.map(({ name, ...facts }) => inline(`Read     ${name} ${JSON.stringify(facts)}`));
      if (shows("debug")) printLines(stderr, details);
      if (shows(VERDICTS[status].level)) printLines(stderr, summaryLines(result, screenOf(stderr).paint));
    },
    error(error) {
      if (shows("fatal")) printLines(stderr, errorLines(error));
    },
  };
}

let current = textLog("info");

/** The log that the command opened, or else a plain one. */
export function currentLog(): Log {
  return current;
}

export async function openLog(flags: LogFlags): Promise<Log> {
  const level = flags.logLevel ?? (flags.quiet ? "warn" : "info");
  current =
    flags.logFormat === "json"
      ? (await import("./json-log.js")).jsonLog(level, flags.statusInterval ?? STATUS_SECONDS)
      : textLog(level);
  return current;
}
