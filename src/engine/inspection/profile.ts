import type { Macro } from "../../macro/macro.js";
import type { Statistics } from "../../statistics/document.js";
import { Publication } from "../../writers/publication.js";
import { openJob } from "../job.js";
import { replay } from "../replay.js";
import type { ReplayOptions, RunOptions, SourceOptions } from "../run-options.js";
import { statisticsOf } from "../run/statistics.js";

export interface ProfileOptions extends SourceOptions, ReplayOptions, Pick<RunOptions, "report" | "stdout"> {
  /** In place of the macro's `statistics.top`. */
  readonly top?: number;
}

/** A run for its statistics alone, with shapes. It lays out no record, judges no gate and writes only `report`. */
export async function profile(macro: Macro, options: ProfileOptions): Promise<Statistics> {
  const started = performance.now();
  const { signal, stdout, top = macro.settings.statistics?.top } = options;
  const wanted = { masks: true, ...macro.settings.statistics, top, histograms: undefined };
  const job = await openJob({ ...macro, settings: { ...macro.settings, gates: [], statistics: wanted } }, options);
  const publication = new Publication({ inputs: job.inputs, stdout, holdStdout: false });
  const discard = (): void => publication.discard();
  signal?.addEventListener("abort", discard);
  try {
    const report = options.report === undefined ? undefined : publication.stage(options.report, "report");
    const tally = await replay(job, [], options);
    const seconds = Math.round(performance.now() - started) / 1000;
    const statistics = statisticsOf(job, tally, { status: "passed", gates: [] }, seconds);
    if (report) {
      const { htmlReport } = await import("../../writers/reports/html.js");
      await report.writeAll(htmlReport(statistics, tally.samples, "profiled"));
      await publication.publish([report], () => undefined);
    }
    return statistics;
  } finally {
    signal?.removeEventListener("abort", discard);
    discard();
    await job.close();
  }
}
