import { expect, test } from "vitest";
import { folderWith } from "../support/command.js";
import { loadMacro, run } from "./built.js";

/** Its action holds up a worker for each value, and says which kind of thread it ran on. */
const PLUGIN = `
import { isMainThread } from "node:worker_threads";
const pause = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
export default ({ defineAction, derive, single }) => ({
  actions: [
    defineAction({
      name: "dawdle",
      group: "text",
      description: "Takes its time.",
      options: {},
      examples: [],
      plan: (_, step) =>
        step.write("thread", derive(single("string"), [step.text("id")], () => (isMainThread ? "main" : (pause(), "worker")))),
    }),
  ],
});`;

test("where the worker is slow, the reading thread begins to take whole batches, and nothing else changes", async () => {
  const rows = Array.from({ length: 40_000 }, (_, row) => `${row >> 4},t${row % 7}`);
  const transform = [{ action: "dawdle" }, { action: "compute", into: "up", value: "{upper(dataset.team)}" }];
  const folder = folderWith({
    "plugin.mjs": PLUGIN,
    "macro.json": { version: 1, transform },
    "in.csv": `id,team\n${rows.join("\n")}\n`,
  });
  const macro = await loadMacro(folder.at("macro.json"), { plugins: [folder.at("plugin.mjs")] });
  const options = { inputs: [folder.at("in.csv")], result: folder.at("out.csv"), threads: 2, batchBytes: 4096 };
  const { statistics } = await run(macro, options);

  const result = folder.read("out.csv").trim().split("\n").slice(1);
  expect([result[0], result.some((line) => line.includes("main"))]).toEqual(["0,t0,worker,T0", true]);
  expect(result.map((line) => line.replace(/main|worker/, "")).join()).toBe(
    rows.map((row, at) => `${row},,T${at % 7}`).join(),
  );
  expect(statistics.attributes.id).toMatchObject({ filled: 40_000, distinct: 2500, exact: true });
});
