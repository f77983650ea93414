import { Worker } from "node:worker_threads";

/** The build puts the worker's entry point beside all other modules. */
const ENTRY_POINT = new URL("./worker.js", import.meta.url);

let spare: Worker | undefined;

function started(): Worker {
  // Not by its path: a worker inherits Node's flags, and under --input-type no file may be the first to run.
  return new Worker(`import(${JSON.stringify(ENTRY_POINT)})`, { eval: true });
}

/** Has a worker load its code while the macro is still being read. Only for a process that ends with its run. */
export function startSpare(): void {
  // Whatever is wrong will show again in the worker that takes its place.
  const drop = (): void => (spare = undefined);
  spare ??= started().once("error", drop).once("exit", drop);
}

export function newWorker(): Worker {
  const worker = spare ?? started();
  spare = undefined;
  return worker;
}
