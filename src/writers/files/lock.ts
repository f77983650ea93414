// A run claims an output by making a file of its own beside it, and then looks for the claims of others. Of two runs,
// at least one sees the other and steps back. No name is shared, so clearing a dead run's claim cannot hit a live one.

import fs from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { OutputError } from "../../values/errors.js";
import { writeFailure } from "./failures.js";
import { digest, type Scratch } from "./scratch.js";

const WAIT_SECONDS = 600;

interface Lockable {
  readonly name: string;
  /** The real path. */
  readonly place: string;
}

/** In lower case, since some file systems ignore it. */
const suffixOf = ({ place }: Lockable): string => `${digest(path.basename(place).toLowerCase())}.lock`;

export class OutputLock {
  private readonly held = new Set<Lockable>();

  constructor(private readonly scratch: Scratch) {}

  /** Waits until no other live run holds any of the outputs. They are held until the scratch files are removed. */
  async acquire(outputs: readonly Lockable[], signal: AbortSignal): Promise<void> {
    const wanted = outputs.filter((output) => !this.held.has(output));
    const deadline = Date.now() + WAIT_SECONDS * 1000;
    for (let attempt = 1; ; attempt++) {
      signal.throwIfAborted();
      const claims = wanted.map((output) => this.claim(output));
      const rival = this.rivalFor(wanted);
      if (!rival) break;
      for (const claim of claims) this.scratch.remove(claim);
      if (Date.now() > deadline) {
        throw new OutputError(
          `Cannot write ${rival.name}: another run (process ${rival.pid}) still holds it ` +
            `after ${WAIT_SECONDS} seconds, the longest that a run waits.`,
        );
      }
      await pause(Math.random() * Math.min(10 * attempt, 250));
    }
    for (const output of wanted) this.held.add(output);
  }

  private claim(output: Lockable): string {
    const claim = this.scratch.reserve(path.dirname(output.place), suffixOf(output));
    try {
      // Two outputs whose names differ only in case share a claim.
      if (!fs.existsSync(claim)) fs.writeFileSync(claim, "", { flag: "wx", mode: 0o600 });
    } catch (error) {
      throw writeFailure(output.name, error);
    }
    return claim;
  }

  private rivalFor(outputs: readonly Lockable[]): { name: string; pid: number } | undefined {
    for (const folder of new Set(outputs.map(({ place }) => path.dirname(place)))) {
      const owners = new Map(this.scratch.sweep(folder).map(({ suffix, pid }) => [suffix, pid]));
      for (const output of outputs) {
        const pid = path.dirname(output.place) === folder ? owners.get(suffixOf(output)) : undefined;
        if (pid !== undefined) return { name: output.name, pid };
      }
    }
    return undefined;
  }
}
