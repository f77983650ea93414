import { LIMITS as SHARED } from "../values/limits.js";

export const LIMITS = {
  ...SHARED,
  /** Parentheses and CASE, one inside another. */
  sqlNesting: 100,
  /** Characters and list items that one expression may go through for one record. */
  expressionWork: 200_000_000,
} as const;
