// Most long texts do not match, and there are cheaper ways to learn that than to run the pattern.

import { safeLengths } from "./backtracking.js";
import { nativeEngine } from "./native-engine.js";
import { requiredText, type Syntax } from "./tree.js";

/** In a shorter text the pattern itself answers as soon. */
export const SHORTEST_SCREENED = 64;

/** Gives false only for a text in which the pattern finds nothing. */
export function screenOf({ tree, core }: Syntax): (text: string) => boolean {
  const required = requiredText(tree);
  // A letter may be matched in either case.
  const needle = required.toLowerCase() === required.toUpperCase() ? required : "";
  if (!core) return (text) => text.includes(needle);
  const isSafe = safeLengths(core.tree, core.flags, true);
  const engine = nativeEngine(core, false);
  return (text) => text.includes(needle) && (!isSafe(text.length) || engine.test(text));
}
