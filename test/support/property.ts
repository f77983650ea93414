import fc from "fast-check";

/** FUZZ=50 makes every property test fifty times as long, and SEED picks other inputs. */
export function holds(property, runs = 100) {
  return fc.assert(property, { seed: Number(process.env.SEED ?? 2027), numRuns: runs * Number(process.env.FUZZ ?? 1) });
}
