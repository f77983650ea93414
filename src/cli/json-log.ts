import { pino } from "pino";
import type { Progress } from "../engine/run-options.js";
import { MacroError, RediscoverError } from "../values/errors.js";
import type { Log, LogLevel } from "./log-definition.js";
import { countsText, VERDICTS } from "./summary.js";
import { inertJson } from "./terminal.js";

/** Progress comes by the clock and not by the batch, so that a stalled input shows as one. */
export function jsonLog(level: LogLevel, statusSeconds: number): Log {
  const logger = pino({ level, name: "rediscover" }, { write: (line) => process.stderr.write(inertJson(line)) });
  let latest: Progress = { records: 0, rejected: 0, bytes: 0 };
  const ticker = setInterval(() => logger.info(latest, "progress"), statusSeconds * 1000).unref();
  return {
    progress(progress) {
      latest = progress;
    },
    endProgress: () => clearInterval(ticker),
    result({ statistics, samples, statisticsPath, withheld, deleted }) {
      const { status, records, events, escapedFormulas, files, gates, outputs, timings } = statistics;
      for (const file of files) logger.debug({ file }, "file read");
      for (const gate of gates) logger[VERDICTS[gate.status].level]({ gate }, `gate ${gate.status}: ${gate.message}`);
      if (!outputs.some(({ kind }) => kind === "rejects")) {
        for (const { file, line, record, events } of samples) logger.info({ file, line, record, events }, "rejected");
      }
      logger[VERDICTS[status].level](
        { status, records, events, escapedFormulas, outputs, statisticsPath, withheld, deleted, timings },
        `${status}: ${countsText(records)}`,
      );
    },
    error(error, exitCode) {
      if (!(error instanceof RediscoverError)) return logger.fatal({ exitCode, err: error }, "a bug in rediscover");
      logger.fatal({ exitCode, ...(error instanceof MacroError && { faults: error.faults }) }, error.message);
    },
  };
}
