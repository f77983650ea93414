import { constants } from "node:os";
import { InputError, OutputError, RediscoverError } from "../values/errors.js";
import { ClosedPipeError } from "../writers/files/failures.js";

export const EXIT = { passed: 0, failed: 1, usage: 2, unusableFile: 3, bug: 70, closedPipe: 141 } as const;

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** How long a command has to tidy up after a signal. */
const GRACE_MILLIS = 1000;

class Interruption extends RediscoverError {
  constructor(readonly signal: (typeof SIGNALS)[number]) {
    super(`Stopped by ${signal}.`);
  }
}

export function exitCodeOf(error: unknown): number {
  if (error instanceof Interruption) return 128 + constants.signals[error.signal];
  if (error instanceof ClosedPipeError) return EXIT.closedPipe;
  if (error instanceof InputError || error instanceof OutputError) return EXIT.unusableFile;
  return error instanceof RediscoverError ? EXIT.usage : EXIT.bug;
}

export function endsQuietly(error: unknown): boolean {
  return error instanceof Interruption || error instanceof ClosedPipeError;
}

const stopper = new AbortController();

/** Aborted when the process must end early. Commands hand it to whatever has temporary files to remove. */
export const stopSignal: AbortSignal = stopper.signal;

/** Has the command end with this reason, and gives up on it if it does not. */
export function stop(reason: unknown, giveUp: () => void): void {
  if (stopSignal.aborted) return;
  stopper.abort(reason);
  setTimeout(giveUp, GRACE_MILLIS);
}

export function stopOnSignals(): void {
  for (const signal of SIGNALS) {
    const interruption = new Interruption(signal);
    const end = (): void => {
      process.exit(exitCodeOf(interruption));
    };
    process.on(signal, () => (stopSignal.aborted ? end() : stop(interruption, end)));
  }
}

/** Resolves once all that was written has left the process, or the stream has emitted the error that kept it back. */
export async function drained(stream: NodeJS.WriteStream): Promise<void> {
  if (stream.writableLength > 0) await new Promise((resolve) => stream.write("", resolve));
  await new Promise((resolve) => setImmediate(resolve));
}
