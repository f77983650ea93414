import { rmSync } from "node:fs";
import path from "node:path";
import type { Macro } from "../../macro/macro.js";
import { RESULT } from "../../macro/planning/plan.js";
import { readBaseline } from "../../statistics/baseline.js";
import { OutputError } from "../../values/errors.js";
import { hasSentRecords, Publication, type StagedFile } from "../../writers/publication.js";
import { type Job, openJob } from "../job.js";
import { replay } from "../replay.js";
import type { RunOptions, RunResult } from "../run-options.js";
import { stageHistograms, writeHistogram } from "./histograms.js";
import { type OutputPaths, outputPaths } from "./paths.js";
import { openRecordOutputs } from "./record-outputs.js";
import { type Judging, statisticsOf, verdictOn } from "./statistics.js";

interface Run {
  readonly job: Job;
  readonly paths: OutputPaths;
  readonly publication: Publication;
  readonly judging: Judging;
  readonly options: RunOptions;
  readonly started: number;
}

/** A report shows shapes, unless the macro says that there are to be none. */
function withShapes(macro: Macro): Macro {
  const { settings } = macro;
  return { ...macro, settings: { ...settings, statistics: { masks: true, ...settings.statistics } } };
}

/** Replays a macro, judges its gates and publishes its outputs: all of them, or after an error none. */
export async function run(macro: Macro, options: RunOptions = {}): Promise<RunResult> {
  const started = performance.now();
  const { signal, stdout, baseline: baselinePath } = options;
  const { gates = [], output } = macro.settings;
  const paths = outputPaths(macro, options);
  const baseline = baselinePath === undefined ? undefined : await readBaseline(baselinePath);
  const judging = { baseline, baselineGiven: baselinePath !== undefined, hasRejectsFile: paths.rejects !== undefined };

  const job = await openJob(paths.report === undefined ? macro : withShapes(macro), options);
  const isCarriedOn = baselinePath === undefined || path.resolve(baselinePath) === path.resolve(paths.stats ?? "");
  const publication = new Publication({
    inputs: isCarriedOn ? job.inputs : [...job.inputs, baselinePath],
    stdout,
    holdStdout: output?.onFailure !== "write" && gates.some(({ level }) => level !== "warn"),
  });
  const discard = (): void => publication.discard();
  signal?.addEventListener("abort", discard);
  try {
    const result = await replayAndPublish({ job, paths, publication, judging, options, started });
    const mayDelete = options.deleteExpired === true && result.statistics.status !== "failed";
    return { ...result, deleted: mayDelete ? deleteExpired(job, result) : [] };
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener("abort", discard);
    discard();
    await job.close();
  }
}

async function replayAndPublish({
  job,
  paths,
  publication,
  judging,
  options,
  started,
}: Run): Promise<Omit<RunResult, "deleted">> {
  const { plan, macro, now } = job;
  const outputs = await openRecordOutputs(job, paths, publication, options);
  const sourceProfiles = plan.profiles.slice(0, plan.resultProfilesFrom);
  const histograms =
    paths.histograms === undefined ? [] : stageHistograms(paths.histograms, sourceProfiles, publication);
  const [report, junit, stats] = (["report", "junit", "stats"] as const).map((kind) =>
    paths[kind] === undefined ? undefined : publication.stage(paths[kind], kind),
  );

  const tally = await replay(
    job,
    outputs.map((output) => output?.sink),
    { ...options, numbering: outputs[RESULT]?.numbering },
  );
  const verdict = verdictOn(job, tally, judging);
  const withholds = verdict.status === "failed" && macro.settings.output?.onFailure !== "write";
  const opened = outputs.filter((output) => output !== undefined);
  const given = opened.filter(({ file }) => !withholds || file.kind === "rejects" || hasSentRecords(file));
  await Promise.all(given.map((output) => output.close()));

  const elapsed = (): number => Math.round(performance.now() - started) / 1000;
  const statistics = statisticsOf(job, tally, verdict, elapsed());
  const { samples } = tally;
  // For the report, which is itself among the files that are yet to be published.
  statistics.outputs = given.map(({ kind, file }) => ({ kind, path: file.givenPath, records: file.records }));
  for (const [position, file] of histograms.entries())
    await writeHistogram(file, tally.profiles[position], now, macro.settings.output);
  await report?.writeAll((await import("../../writers/reports/html.js")).htmlReport(statistics, samples));
  await junit?.writeAll((await import("../../writers/reports/junit.js")).junitReport(statistics, samples));

  const files = [...given.map(({ file }) => file), ...histograms, report, junit].filter((file) => file !== undefined);
  await publication.publish(files, async (published): Promise<StagedFile | undefined> => {
    statistics.outputs = published;
    statistics.timings.seconds = elapsed();
    await stats?.writeAll(`${JSON.stringify(statistics, null, 2)}\n`);
    return stats;
  });
  const withheld = opened.filter((output) => !given.includes(output)).map(({ file }) => file.name);
  return { statistics, samples, statisticsPath: paths.stats, withheld };
}

/** A file that this run has read or written under an expired one's name is not the expired one. */
function deleteExpired({ source, inputs }: Job, { statistics, statisticsPath }: Omit<RunResult, "deleted">): string[] {
  const inUse = new Set(
    [...inputs, ...statistics.outputs.map((output) => output.path), statisticsPath ?? ""].map((file) =>
      path.resolve(file),
    ),
  );
  const expired = source.expired.filter((file) => !inUse.has(path.resolve(file)));
  for (const file of expired) {
    try {
      rmSync(file, { force: true });
    } catch (error) {
      throw new OutputError(
        `The outputs are written, but the expired ${file} cannot be deleted: ${(error as Error).message}.`,
      );
    }
  }
  return expired;
}
