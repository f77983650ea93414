import { setFlagsFromString } from "node:v8";

let isDue = process.versions.v8.startsWith("11.");

/**
 * Node 20 has one optimizing compiler, whose work is a third of a large run's CPU time, once for each thread. With less
 * inlining and unrolling it takes far less, and the code is as fast. V8's flags hold for the whole process and differ
 * between versions, so only the command sets them, and only where they were measured. Node's own modules load
 * more slowly afterwards, so this waits for the first batch.
 */
export function lightenCompiler(): void {
  if (isDue) setFlagsFromString("--max-inlined-bytecode-size-cumulative=300 --no-turbo-loop-peeling");
  isDue = false;
}
