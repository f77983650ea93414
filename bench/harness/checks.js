// A check says what a contender must have left. `verify` throws if it has not, and is given the folder of each one.
import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";

const CHUNK = 1 << 20;

/** Where two files first differ, in bytes, or -1. */
function firstDifference(...files) {
  const descriptors = files.map((file) => fs.openSync(file));
  const buffers = files.map(() => Buffer.alloc(CHUNK));
  try {
    for (let offset = 0; ; offset += CHUNK) {
      const [a, b] = buffers.map((buffer, i) => buffer.subarray(0, fs.readSync(descriptors[i], buffer)));
      if (!a.equals(b)) {
        const index = a.findIndex((byte, i) => byte !== b[i]);
        return offset + (index < 0 ? a.length : index);
      }
      if (a.length === 0) return -1;
    }
  } finally {
    descriptors.forEach((descriptor) => fs.closeSync(descriptor));
  }
}

/** The result is that of the witnesses, byte for byte. One that is not being compared with runs once, untimed. */
export const sameAs = (...witnesses) => ({
  name: "bytes",
  witnesses,
  verify(folder, folderOf) {
    for (const witness of witnesses) {
      const [ours, theirs] = [folder, folderOf(witness)].map((place) => path.join(place, "result.csv"));
      if (fs.statSync(ours).size === 0) throw new Error("The result is empty.");
      const offset = firstDifference(ours, theirs);
      if (offset >= 0) throw new Error(`The result differs from that of ${witness.name} at byte ${offset}.`);
    }
  },
});

/** The statistics have these counts of records. */
export const counts = (expected) => ({
  name: "counts",
  verify(folder) {
    const { records } = JSON.parse(fs.readFileSync(path.join(folder, "stats.json"), "utf8"));
    if (!isDeepStrictEqual(records, { ...records, ...expected })) {
      throw new Error(`The counts are ${JSON.stringify(records)}, not ${JSON.stringify(expected)}.`);
    }
  },
});

/** The file `printed` holds these texts. */
export const prints = (...texts) => ({
  name: "output",
  verify(folder) {
    const printed = fs.readFileSync(path.join(folder, "printed"), "utf8");
    const missing = texts.find((text) => !printed.includes(text));
    if (missing !== undefined) throw new Error(`The output lacks ${missing}.`);
  },
});
