import { staffInput, staffParts } from "../data/inputs.js";
import { counts, sameAs } from "../harness/checks.js";
import { within } from "../harness/targets.js";
import { referenceJob } from "./contenders.js";

const FILES = 1000;

const soonAfterNode = {
  text: "≤ +100 ms",
  isMet: (ours, node) => ours.wall - node.wall <= 0.1,
};

export function startup({ rows, seed }) {
  const rowsEach = Math.ceil(rows / 10 / FILES);
  const whole = referenceJob("one file", staffInput(FILES * rowsEach, seed));
  const parts = {
    name: "rediscover",
    files: { "macro.json": whole.files["macro.json"], parts: staffParts(FILES, rowsEach, seed) },
    command: "rediscover run macro.json parts/*.csv --out-dir .",
  };
  return [
    {
      name: "100 records",
      ours: referenceJob("rediscover", staffInput(100, seed)),
      against: [{ name: "node -e 0", command: "node -e 0" }],
      check: counts({ read: 100 }),
      target: soonAfterNode,
      note: (ours, node) => `+${Math.round((ours.wall - node.wall) * 1000)} ms`,
    },
    {
      name: `1,000 files of ${rowsEach} records`,
      ours: parts,
      against: [whole],
      check: sameAs(whole),
      target: within(2),
    },
  ];
}
