import { textInput } from "../data/inputs.js";
import { csv } from "../data/text.js";
import { codes, values } from "../data/values.js";
import { counts } from "../harness/checks.js";
import { within } from "../harness/targets.js";
import { ACTION_JOBS } from "./action-jobs.js";
import { replay } from "./contenders.js";

const FEW = 100;

export function actions({ rows, seed }) {
  const table = { "codes.csv": textInput(`codes-${rows}.csv`, () => csv(codes(rows))) };

  const onFile = (kind, distinct, usualLimit) => {
    const files = {
      "values.csv": textInput(`values-${rows}-${kind}-${seed}.csv`, () => csv(values(rows, distinct, seed))),
    };
    const copy = replay("plain copy", {}, files);
    return ACTION_JOBS.map(([action, options, { label, limit = usualLimit, rejects, ...more } = {}]) => {
      const macro = { ...more, [action.startsWith("reject-") ? "reject" : "transform"]: [{ action, ...options }] };
      return {
        name: `${label ? `${action} ${label}` : action}, ${kind}`,
        ours: replay("rediscover", macro, more.tables?.codes.source ? { ...files, ...table } : files),
        against: [copy],
        check: counts({ read: rows, kept: rejects === kind ? FEW : rows }),
        target: within(limit),
      };
    });
  };
  return [...onFile("few", FEW, 2), ...onFile("distinct", rows, 4)];
}
