import type { Progress, RunResult } from "../engine/run-options.js";

export const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export interface Log {
  progress(progress: Progress): void;
  /** Other text is about to reach the terminal. */
  makeRoom?(): void;
  /** No progress follows. */
  endProgress(): void;
  result(result: RunResult): void;
  error(error: unknown, exitCode: number): void;
}
