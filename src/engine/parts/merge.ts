import { readBaseline } from "../../statistics/baseline.js";
import { UsageError } from "../../values/errors.js";
import { Publication } from "../../writers/publication.js";
import { outputPaths } from "../run/paths.js";
import { baselineAsInput, Summaries } from "../run/summaries.js";
import type { MergeOptions, RunResult } from "../run-options.js";
import { readPart } from "./part.js";
import { Whole } from "./whole.js";

export async function mergeParts(names: readonly string[], options: MergeOptions): Promise<RunResult> {
  const started = performance.now();
  const { macro, signal, stdout, stats, report, junit } = options;
  if (names.length === 0) throw new UsageError("There are no statistics files to merge.");
  const named = macro ? outputPaths(macro, { stats, report, junit }) : { stats, report, junit };
  const paths = { ...named, stats: named.stats ?? (stdout && "-") };
  const baseline = options.baseline === undefined ? undefined : await readBaseline(options.baseline);

  const first = await readPart(names[0]);
  const whole = new Whole(first, paths.report !== undefined);
  whole.add(first);
  for (const name of names.slice(1)) {
    signal?.throwIfAborted();
    whole.add(await readPart(name));
  }
  const judging = { baseline, baselineGiven: options.baseline !== undefined };
  const statistics = whole.statistics(judging, macro && (macro.settings.gates ?? []));
  const { samples } = whole.tally;
  const { profiles } = whole.attributes;
  if ("histograms" in paths && paths.histograms !== undefined && first.part.settings.histograms === undefined)
    throw new UsageError("The parts kept no complete histograms. Run them again with this macro.");

  const inputs = [...names, ...(macro ? [macro.file] : []), ...baselineAsInput(options.baseline, paths)];
  const publication = new Publication({ inputs, stdout, holdStdout: false });
  const discard = (): void => publication.discard();
  signal?.addEventListener("abort", discard);
  try {
    signal?.throwIfAborted();
    const attributes = profiles.map(({ attribute }) => attribute);
    const summaries = new Summaries(publication, paths, attributes, macro?.settings.output);
    await summaries.publish([], { statistics, samples, profiles, started });
    return { statistics, samples, statisticsPath: paths.stats, withheld: [], deleted: [] };
  } finally {
    signal?.removeEventListener("abort", discard);
    discard();
  }
}
