// What only the command can do for speed, because it has the process to itself.

import { statSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import type { Progress } from "../engine/run-options.js";
import { prepareCrew } from "../engine/threads/crew.js";
import { ifPossible } from "../writers/files/failures.js";
import type { Log } from "./log-definition.js";

let isDue = process.versions.v8.startsWith("11.");

/**
 * Node 20 has one optimizing compiler, whose work is a large part of a run's CPU time. With less inlining and unrolling
 * it takes far less, and the code is as fast. V8's flags differ between versions, so they are only set where they were
 * measured. Node's own modules load more slowly afterwards, so this waits for the first batch.
 */
function lightenCompiler(): void {
  if (isDue) setFlagsFromString("--max-inlined-bytecode-size-cumulative=300 --no-turbo-loop-peeling");
  isDue = false;
}

export function afterEachBatch(log: Log): (progress: Progress) => void {
  return (progress) => {
    lightenCompiler();
    log.progress(progress);
  };
}

/** Goes by the first input. Whatever is wrong with it is reported once it is opened. */
export function startWorkerFor(inputs: readonly string[], threads: number | undefined): void {
  if (inputs.length > 0) prepareCrew(ifPossible(() => statSync(inputs[0]).size) ?? 0, threads);
}
