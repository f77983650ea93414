import { rejectMatching } from "./checks/reject-matching.js";
import { rejectNotMatching } from "./checks/reject-not-matching.js";
import type { ActionDefinition } from "./definition.js";
import { extract } from "./text/extract.js";
import { normalize } from "./text/normalize.js";
import { replaceText } from "./text/replace-text.js";
import { scan } from "./text/scan/scan.js";
import { split } from "./text/split.js";
import { splitDn } from "./text/split-dn.js";
import { stripHtml } from "./text/strip-html.js";
import { tag } from "./text/tag/tag.js";

/** Every built-in action. */
export const ACTIONS: readonly ActionDefinition[] = [
  // Checks
  rejectMatching,
  rejectNotMatching,

  // Values and attributes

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

  // Lists
];
