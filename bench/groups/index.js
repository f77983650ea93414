import { actions } from "./actions.js";
import { commands } from "./commands.js";
import { growth } from "./growth.js";
import { readers } from "./readers.js";
import { reference } from "./reference.js";
import { startup } from "./startup.js";
import { variants } from "./variants.js";
import { workloads } from "./workloads.js";

/** Each group's comparisons, and how often its contenders run by default. */
export const GROUPS = {
  reference: { comparisonsOf: reference, runs: 5 },
  workloads: { comparisonsOf: workloads, runs: 3 },
  variants: { comparisonsOf: variants, runs: 3 },
  startup: { comparisonsOf: startup, runs: 11 },
  actions: { comparisonsOf: actions, runs: 1 },
  readers: { comparisonsOf: readers, runs: 1 },
  commands: { comparisonsOf: commands, runs: 3 },
  growth: { comparisonsOf: growth, runs: 1 },
};

/** The groups that are named, or all, with the comparisons whose name holds one of the other words. */
export function choose(choices, size) {
  const named = choices.filter((choice) => Object.hasOwn(GROUPS, choice));
  const words = choices.filter((choice) => !named.includes(choice)).map((word) => word.toLowerCase());
  const isChosen = ({ name, onRequest }) =>
    onRequest
      ? words.includes(onRequest)
      : words.length === 0 || words.some((word) => name.toLowerCase().includes(word));
  return Object.entries(GROUPS)
    .filter(([name]) => named.length === 0 || named.includes(name))
    .map(([name, { comparisonsOf, runs }]) => ({ name, runs, comparisons: comparisonsOf(size).filter(isChosen) }))
    .filter(({ comparisons }) => comparisons.length > 0);
}
