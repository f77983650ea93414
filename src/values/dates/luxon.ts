import { createRequire } from "node:module";
import type * as Luxon from "luxon";

/** Loaded on demand: only a named zone, or names and weeks in a language other than English, need it. */
export function luxon(): typeof Luxon {
  return createRequire(import.meta.url)("luxon") as typeof Luxon;
}
