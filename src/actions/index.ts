import { filter } from "./checks/filter.js";
import { rejectBadDate } from "./checks/reject-bad-date.js";
import { rejectDuplicates } from "./checks/reject-duplicates.js";
import { rejectEmpty } from "./checks/reject-empty.js";
import { rejectMatching } from "./checks/reject-matching.js";
import { rejectNotMatching } from "./checks/reject-not-matching.js";
import { rejectOtherValues } from "./checks/reject-other-values.js";
import { rejectUnknown } from "./checks/reject-unknown.js";
import { rejectUnless } from "./checks/reject-unless.js";
import { rejectValues } from "./checks/reject-values.js";
import { addDate } from "./dates/add-date.js";
import { addTime } from "./dates/add-time.js";
import { timeBetween } from "./dates/time-between.js";
import { toDate } from "./dates/to-date.js";
import type { ActionDefinition } from "./definition.js";
import { explode } from "./lists/explode.js";
import { listAppend } from "./lists/list-append.js";
import { listClean } from "./lists/list-clean.js";
import { listFilter } from "./lists/list-filter.js";
import { listReplace } from "./lists/list-replace.js";
import { extract } from "./text/extract.js";
import { normalize } from "./text/normalize.js";
import { replaceText } from "./text/replace-text.js";
import { scan } from "./text/scan/scan.js";
import { splitDn } from "./text/split-dn.js";
import { split } from "./text/split.js";
import { stripHtml } from "./text/strip-html.js";
import { tag } from "./text/tag/tag.js";
import { collect } from "./values/collect.js";
import { compute } from "./values/compute.js";
import { convert } from "./values/convert.js";
import { setDefault } from "./values/default.js";
import { fillDown } from "./values/fill-down.js";
import { flag } from "./values/flag.js";
import { ignore } from "./values/ignore.js";
import { lookup } from "./values/lookup.js";
import { map } from "./values/map.js";
import { mask } from "./values/mask.js";
import { rename } from "./values/rename.js";
import { replaceValues } from "./values/replace-values.js";
import { sequence } from "./values/sequence.js";
import { update } from "./values/update.js";
import { use } from "./values/use.js";
import { uuid } from "./values/uuid.js";

/** Every built-in action. */
export const ACTIONS: readonly ActionDefinition[] = [
  // Checks
  rejectEmpty,
  rejectBadDate,
  rejectMatching,
  rejectNotMatching,
  rejectValues,
  rejectOtherValues,
  rejectDuplicates,
  rejectUnless,
  rejectUnknown,
  filter,

  // Values and attributes
  setDefault,
  update,
  fillDown,
  compute,
  replaceValues,
  flag,
  convert,
  rename,
  ignore,
  use,
  map,
  sequence,
  uuid,
  lookup,
  collect,
  mask,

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
  addTime,
  addDate,

  // Lists
  listClean,
  listAppend,
  listFilter,
  listReplace,
  explode,
];
