// Runs the built package, because worker threads load dist/worker.js.
import fs from "node:fs";
import { Readable } from "node:stream";
import { MOST_GROWTH } from "../../src/engine/batches/rows.js";
import { folderWith, NOW } from "../support/command.js";

const built = await import(new URL("../../dist/index.js", import.meta.url).href);
export const { loadMacro, merge, run } = built;

/** These keep a run with no record, or none that is kept, from withholding its result. */
const LENIENT = [
  { metric: "read", min: 0, level: "warn" },
  { metric: "rejected", min: 0, level: "warn" },
];

/** Batches of this size are so many that workers are certain to get some. */
export const tinyBatches = (text) => Math.ceil(Buffer.byteLength(text) / MOST_GROWTH / 100);

/** Each of `outputs` names a file in a fresh folder. With `chunkBytes`, the input is a stream of such chunks. */
export async function runBuilt(macro, text, { chunkBytes, outputs, ...options } = {}) {
  const folder = folderWith({ "in.csv": text, "macro.json": { version: 1, gates: LENIENT, ...macro } });
  const paths = Object.entries({ result: "result.jsonl", rejects: "rejects.jsonl", ...outputs });
  const stream = () => Readable.from(fs.createReadStream(folder.at("in.csv"), { highWaterMark: chunkBytes }));
  const outcome = await run(await loadMacro(folder.at("macro.json")), {
    inputs: [chunkBytes ? stream() : folder.at("in.csv")],
    now: new Date(NOW),
    threads: 1,
    ...Object.fromEntries(paths.map(([kind, name]) => [kind, folder.at(name)])),
    ...options,
  });
  return { ...outcome, folder };
}
