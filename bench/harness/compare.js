// A comparison has a `name`, the contender `ours`, those that it is timed `against`, and a `check`.
// It may have a `target`, and a `note` that gives a figure which the columns do not show.
import fs from "node:fs";
import { median } from "d3-array";

/** Comparisons in a heat share their contenders. Heats are short, because a machine's speed drifts. */
const HEAT_SIZE = 12;

const timedOf = ({ ours, against = [] }) => [ours, ...against];
const contendersOf = (comparison) => [...timedOf(comparison), ...(comparison.check.witnesses ?? [])];

/** The programs that a comparison cannot do without. */
export function peersOf(comparison) {
  const users = contendersOf(comparison).flatMap((contender) => [contender, ...Object.values(contender.files ?? {})]);
  return [...new Set(users.flatMap((user) => user.needs ?? []))];
}

/** Runs the contenders in turns. Gives the folder and medians of each, or its error. */
async function race(heat, stage, runs) {
  const timed = new Set(heat.flatMap(timedOf));
  const entries = new Map();
  for (const contender of new Set(heat.flatMap(contendersOf))) {
    entries.set(contender, { ...(await stage.prepare(contender)), samples: [] });
  }
  for (let round = 1; round <= runs; round++) {
    for (const [contender, entry] of entries) {
      if (entry.error || (round < runs && !timed.has(contender))) continue;
      try {
        // Replacing a large file takes time, which the first round would be spared.
        fs.rmSync(`${entry.folder}/result.csv`, { force: true });
        entry.samples.push(stage.measure(contender.command, entry.folder));
        if (round === runs && contender.finish) stage.measure(contender.finish, entry.folder);
      } catch (error) {
        entry.error = error;
      }
    }
  }
  return entries;
}

function figuresOf({ name }, { bytes, samples }) {
  const medians = ["wall", "cpu", "memory"].map((key) => [key, median(samples, (sample) => sample[key])]);
  return { name, bytes, ...Object.fromEntries(medians), samples };
}

function judge(comparison, entries) {
  const { name, check, target } = comparison;
  try {
    for (const contender of contendersOf(comparison))
      if (entries.get(contender).error) throw entries.get(contender).error;
    check.verify(entries.get(comparison.ours).folder, (witness) => entries.get(witness).folder);
  } catch (error) {
    return { name, error: error.message };
  }
  const figures = timedOf(comparison).map((contender) => figuresOf(contender, entries.get(contender)));
  const [ours, other] = figures;
  const ratioOf = (key) => other && (ours[key] / other[key]) * (target?.scale?.(ours, other) ?? 1);
  return {
    name,
    ours,
    against: figures.slice(1),
    ratio: ratioOf("wall"),
    cpuRatio: ratioOf("cpu"),
    checked: check.name,
    target: target?.text,
    met: target?.isMet(...figures),
    note: comparison.note?.(...figures),
  };
}

/** Yields a row for each comparison: its figures, or the `error` that it met, or the peers that are `missing`. */
export async function* compare(comparisons, { stage, runs, versions, keep }) {
  const missingOf = (comparison) => peersOf(comparison).filter((peer) => versions[peer] === null);
  for (let start = 0; start < comparisons.length; start += HEAT_SIZE) {
    const heat = comparisons.slice(start, start + HEAT_SIZE);
    const possible = heat.filter((comparison) => missingOf(comparison).length === 0);
    const entries = await race(possible, stage, runs);
    for (const comparison of heat) {
      if (!possible.includes(comparison)) yield { name: comparison.name, missing: missingOf(comparison) };
      else yield { ...judge(comparison, entries), folder: keep ? entries.get(comparison.ours).folder : undefined };
    }
    if (!keep) for (const { folder } of entries.values()) fs.rmSync(folder, { recursive: true });
  }
}
