import path from "node:path";
import type { RejectSample, Statistics } from "../../statistics/document.js";
import type { Profile, ProfiledAttribute } from "../../statistics/profile.js";
import type { Publication, StagedFile } from "../../writers/publication.js";
import type { OutputSettings } from "../../writers/settings.js";
import { stageHistograms, writeHistogram } from "./histograms.js";
import type { OutputPaths } from "./paths.js";

interface Findings {
  /** Gets its `outputs` and its seconds here. */
  readonly statistics: Statistics;
  readonly samples: readonly RejectSample[];
  /** Starts with one for each attribute that has a histogram. */
  readonly profiles: readonly Profile[];
  /** By `performance.now`. */
  readonly started: number;
}

/** The statistics may replace their own baseline, and nothing else may. */
export function baselineAsInput(baseline: string | undefined, { stats = "" }: OutputPaths): string[] {
  return baseline === undefined || path.resolve(baseline) === path.resolve(stats) ? [] : [baseline];
}

/** The outputs that describe the records: histograms, reports and statistics. Making this stages them. */
export class Summaries {
  private readonly histograms: readonly StagedFile[];
  private readonly report: StagedFile | undefined;
  private readonly junit: StagedFile | undefined;
  private readonly stats: StagedFile | undefined;

  constructor(
    private readonly publication: Publication,
    paths: OutputPaths,
    attributes: readonly ProfiledAttribute[],
    private readonly settings: OutputSettings | undefined,
  ) {
    this.histograms = paths.histograms === undefined ? [] : stageHistograms(paths.histograms, attributes, publication);
    [this.report, this.junit, this.stats] = (["report", "junit", "stats"] as const).map((kind) =>
      paths[kind] === undefined ? undefined : publication.stage(paths[kind], kind),
    );
  }

  /** Writes them, and publishes them together with `others`. */
  async publish(others: readonly StagedFile[], { statistics, samples, profiles, started }: Findings): Promise<void> {
    const { histograms, report, junit, stats } = this;
    const elapsed = (): number => Math.round(performance.now() - started) / 1000;
    statistics.timings.seconds = elapsed();
    for (const [position, file] of histograms.entries())
      await writeHistogram(file, profiles[position], Date.parse(statistics.now), this.settings);
    await report?.writeAll((await import("../../writers/reports/html.js")).htmlReport(statistics, samples));
    await junit?.writeAll((await import("../../writers/reports/junit.js")).junitReport(statistics, samples));

    const files = [...others, ...histograms, report, junit].filter((file) => file !== undefined);
    await this.publication.publish(files, async (published): Promise<StagedFile | undefined> => {
      statistics.outputs = published;
      statistics.timings.seconds = elapsed();
      await stats?.writeAll(`${JSON.stringify(statistics, null, 2)}\n`);
      return stats;
    });
  }
}
