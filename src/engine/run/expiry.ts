import fs from "node:fs";
import { isExpired } from "../../readers/files/choosing.js";
import { OutputError } from "../../values/errors.js";
import { identityAt } from "../../writers/files/places.js";
import type { Job } from "../job.js";

/**
 * Deletes the files that were left out for their age, and gives their names. Spared are those that have been written
 * anew since then, and the run's own: its inputs and `others`, under any name.
 */
export function deleteExpired({ source, inputs, macro, now }: Job, others: readonly (string | undefined)[]): string[] {
  const own = new Set([...inputs, ...others].flatMap((file) => (file && identityAt(file)) ?? []));
  const deleted: string[] = [];
  for (const file of source.expired) {
    try {
      const stats = fs.statSync(file, { throwIfNoEntry: false });
      if (!stats || !isExpired(stats.mtimeMs, macro.settings.source, now) || own.has(identityAt(file)!)) continue;
      fs.rmSync(file, { force: true });
      deleted.push(file);
    } catch (error) {
      throw new OutputError(
        `The outputs are written, but the expired ${file} cannot be deleted: ${(error as Error).message}.`,
      );
    }
  }
  return deleted;
}
