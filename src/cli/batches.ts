import type { Progress } from "../engine/run-options.js";
import { lightenCompiler } from "./compiler.js";
import type { Log } from "./log-definition.js";

export function afterEachBatch(log: Log): (progress: Progress) => void {
  return (progress) => {
    lightenCompiler();
    log.progress(progress);
  };
}
