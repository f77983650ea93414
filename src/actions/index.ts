import { rejectBadDate } from "./checks/reject-bad-date.js";
import { rejectMatching } from "./checks/reject-matching.js";
import { rejectNotMatching } from "./checks/reject-not-matching.js";
import { addDate } from "./dates/add-date.js";
import { timeBetween } from "./dates/time-between.js";
import { toDate } from "./dates/to-date.js";
import type { ActionDefinition } from "./definition.js";
import { extract } from "./text/extract.js";
import { normalize } from "./text/normalize.js";
import { replaceText } from "./text/replace-text.js";
import { scan } from "./text/scan/scan.js";
import { splitDn } from "./text/split-dn.js";
import { split } from "./text/split.js";
import { stripHtml } from "./text/strip-html.js";
import { tag } from "./text/tag/tag.js";
import { convert } from "./values/convert.js";

/** Every built-in action. */
export const ACTIONS: readonly ActionDefinition[] = [
  // Checks
  rejectMatching,
  rejectNotMatching,
  rejectBadDate,

  // Values and attributes
  convert,

  // Text
  normalize,
  split,
  splitDn,
  extract,
  replaceText,
  stripHtml,
  tag,
  scan,

  // Dates
  toDate,
  timeBetween,
  addDate,

  // Lists
];
