import type { RunResult } from "../index.js";
import { githubAnnotations } from "../writers/reports/annotations.js";
import { EXIT } from "./exit.js";
import type { Log } from "./log-definition.js";
import { isGitHubActions } from "./terminal.js";

/** Tells the verdict, in words and by the exit code. */
export function conclude(outcome: RunResult, log: Log): void {
  log.result(outcome);
  if (isGitHubActions()) for (const line of githubAnnotations(outcome.statistics)) process.stderr.write(`${line}\n`);
  if (outcome.statistics.status === "failed") process.exitCode = EXIT.failed;
}
