import type { Macro } from "../../macro/macro.js";
import { RESULT } from "../../macro/planning/plan.js";
import { readBaseline } from "../../statistics/baseline.js";
import { hasSentRecords, Publication } from "../../writers/publication.js";
import type { Receiver } from "../api/receiver.js";
import { type Job, openJob } from "../job.js";
import { replay } from "../replay.js";
import type { RunOptions, RunResult } from "../run-options.js";
import { deleteExpired } from "./expiry.js";
import { type OutputPaths, outputPaths, pathsOfPart } from "./paths.js";
import { openRecordOutputs } from "./record-outputs.js";
import { type Judging, measuresOf, statisticsOf, type Verdict, verdictOn } from "./statistics.js";
import { baselineAsInput, Summaries } from "./summaries.js";

interface Run {
  readonly job: Job;
  readonly paths: OutputPaths;
  readonly publication: Publication;
  readonly judging: Judging;
  readonly options: RunOptions;
  readonly started: number;
  readonly receiver?: Receiver;
}

/** A report shows shapes, unless the macro says that there are to be none. */
function withShapes(macro: Macro): Macro {
  const { settings } = macro;
  return { ...macro, settings: { ...settings, statistics: { masks: true, ...settings.statistics } } };
}

/** Whether those who cannot give records back must wait for the verdict. */
function holdsResult({ settings: { gates = [], output } }: Macro): boolean {
  return output?.onFailure !== "write" && gates.some(({ level }) => level !== "warn");
}

/** A `receiver` takes the result in place of its file. */
export async function run(macro: Macro, options: RunOptions = {}, receiver?: Receiver): Promise<RunResult> {
  const started = performance.now();
  const { signal, stdout, baseline: baselinePath } = options;
  const named = outputPaths(macro, options);
  const paths = options.mergeable ? pathsOfPart(macro, options, named) : named;
  const baseline = baselinePath === undefined ? undefined : await readBaseline(baselinePath);
  const judging = { baseline, baselineGiven: baselinePath !== undefined, hasRejectsFile: paths.rejects !== undefined };

  const job = await openJob(named.report === undefined ? macro : withShapes(macro), options);
  const publication = new Publication({
    inputs: [...job.inputs, ...baselineAsInput(baselinePath, paths)],
    stdout,
    holdStdout: !options.mergeable && holdsResult(macro),
  });
  const discard = (): void => publication.discard();
  signal?.addEventListener("abort", discard);
  try {
    const result = await replayAndPublish({ job, paths, publication, judging, options, started, receiver });
    const mayDelete = options.deleteExpired === true && result.statistics.status !== "failed";
    const own = [baselinePath, paths.stats, ...result.statistics.outputs.map(({ path }) => path)];
    return { ...result, deleted: mayDelete ? deleteExpired(job, own) : [] };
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
  receiver,
}: Run): Promise<Omit<RunResult, "deleted">> {
  const { plan, macro } = job;
  const outputs = await openRecordOutputs(
    job,
    receiver ? { ...paths, result: undefined } : paths,
    publication,
    options,
  );
  const sinks = outputs.map((output) => output?.sink);
  if (receiver) sinks[RESULT] = receiver.sink(plan.outputs[RESULT].columns, holdsResult(macro));
  const sourceProfiles = plan.profiles.slice(0, plan.resultProfilesFrom);
  const summaries = new Summaries(publication, paths, sourceProfiles, macro.settings.output);
  const recorder = options.mergeable
    ? new (await import("../parts/recorder.js")).PartRecorder(job, options.secret)
    : undefined;

  const tally = await replay(job, sinks, {
    ...options,
    numbering: outputs[RESULT]?.numbering,
    overhear: recorder?.overhear,
  });
  const { gates = [] } = macro.settings;
  const attributeNames = sourceProfiles.map(({ name }) => name);
  const verdict: Verdict = recorder
    ? { status: "passed", gates: [] }
    : verdictOn(tally, job.source.files, { ...judging, gates, measures: measuresOf(job, tally), attributeNames });
  const withholds = verdict.status === "failed" && macro.settings.output?.onFailure !== "write";
  const opened = outputs.filter((output) => output !== undefined);
  const given = opened.filter(({ file }) => !withholds || file.kind === "rejects" || hasSentRecords(file));
  await Promise.all(given.map((output) => output.close()));
  if (!withholds) await receiver?.release();

  const statistics = { ...statisticsOf(job, tally, verdict, 0), ...(recorder && { part: recorder.part(tally) }) };
  // For the report, which is itself among the files that are yet to be published.
  statistics.outputs = given.map(({ kind, file }) => ({ kind, path: file.givenPath, records: file.records }));
  const { samples, profiles } = tally;
  const files = given.map(({ file }) => file);
  await summaries.publish(files, { statistics, samples, profiles, started });
  const withheld = opened.filter((output) => !given.includes(output)).map(({ file }) => file.name);
  return { statistics, samples, statisticsPath: paths.stats, withheld };
}
