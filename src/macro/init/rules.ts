// The declarations, checks and gates that a sample suggests.

import type { SourceSettings } from "../../readers/source-settings.js";
import type { GateSettings } from "../../statistics/settings.js";
import { keyOf } from "../../values/text.js";
import type { Declaration } from "../declarations.js";
import type { ActionSettings } from "../macro.js";
import { columnsOf, type SampledValue, TOLERANCE, tolerated } from "./columns/column.js";
import { type Examined, examineColumns, holds } from "./columns/index.js";
import { namesIdentifier, namesKey, namesSensitiveData } from "./columns/names.js";
import { counted, linesOf, named, type Notes } from "./notes.js";
import { isSound, type Sample } from "./sample.js";

/** Up to this many columns, those that are plain text are declared too, so that a missing one is noticed. */
const MOST_DECLARED = 40;
const MOST_FILL_GATES = 3;
/** With a larger share of values that contradict it, a finding is a coincidence. */
const WORTH_A_NOTE = 0.25;
/** Fewer records say too little of what is always so. */
const TELLING_RECORDS = 20;

export interface Rules {
  readonly attributes: ReadonlyMap<string, Declaration>;
  readonly reject: readonly ActionSettings[];
  readonly gates: readonly GateSettings[];
  readonly emptyValues: readonly string[];
}

/** Twice the share that is known to be bad, from 5% up to half: a file like the sample must pass without a word. */
function allowedPercent(knownShare: number): number {
  return Math.round(Math.min(50, Math.max(1, Math.ceil((knownShare * 2) / TOLERANCE)) * TOLERANCE * 100));
}

export function rejectGates(knownShare = 0, hasMalformed = false): GateSettings[] {
  return [
    { metric: "rejected", max: `${allowedPercent(knownShare)}%` },
    // A gate on rejects lets unreadable records go without a rejects file.
    ...(hasMalformed ? [] : [{ metric: "event", event: "malformed", max: 0, level: "warn" } as const]),
  ];
}

/** An export that was cut short is sound in every record. A short file or a log may change by any share. */
function sizeGates({ records }: Sample, { format }: SourceSettings, notes: Notes): GateSettings[] {
  if (records.length === 0) return [{ metric: "read", min: 1, level: "warn" }];
  if (records.length < TELLING_RECORDS || format === "line") return [];
  notes.fact('To catch a file that was cut short, "maxChange" needs a run with --stats FILE --baseline FILE.');
  return [{ metric: "read", min: 1, maxChange: "20%" }];
}

export function rulesOf(sample: Sample, source: SourceSettings, notes: Notes): Rules {
  const { examined, emptyValues } = examineColumns(columnsOf(sample), source);
  const records = sample.records.filter(isSound).length;
  const malformed = sample.records.filter((record) => !isSound(record));
  if (malformed.length > 0) {
    notes.doubt(`${counted(malformed.length, "record")} cannot be read and will be rejected (${linesOf(malformed)}).`);
  }
  const key = keyAmong(examined, records, notes);
  const attributes = new Map<string, Declaration>();
  const reject: ActionSettings[] = [];
  const rejected = new Set(malformed.map(({ line }) => line));
  for (const one of examined) {
    const { column, finding } = one;
    const { name, values } = column;
    const isRelied = holds(one);
    noteFinding(one, notes);
    if (isRelied && finding?.check)
      reject.push({ action: finding.check.action, attribute: name, ...(finding.check as object) });
    if (isRelied && (finding?.check ?? finding?.declaration))
      for (const { line } of finding.misfits) rejected.add(line);
    const declaration: Declaration = {
      ...(isRelied && finding?.declaration),
      ...(column.isList && { multivalued: true }),
      ...(key?.name === name && key.isSound && { key: true }),
      ...(namesSensitiveData(column.words) && { sensitivity: "SPII" }),
      ...(isRelied && finding?.doubt !== undefined && { description: finding.doubt }),
    };
    const isOptional =
      sample.hasLateColumns && new Set(values.map(({ line }) => line)).size < records && values.length < records;
    const isPlain = Object.keys(declaration).length === 0 && reject.at(-1)?.attribute !== name;
    if (isPlain && (sample.hasLateColumns || examined.length > MOST_DECLARED)) continue;
    attributes.set(name, { ...declaration, ...(isOptional && { optional: true }) });
  }
  noteRespellings(examined.filter(holds), emptyValues, notes);
  if (rejected.size * 2 > sample.records.length) notes.doubt("Most records will be rejected, so a run fails its gate.");

  const gates: GateSettings[] = [
    ...sizeGates(sample, source, notes),
    ...rejectGates(rejected.size / Math.max(1, sample.records.length), malformed.length > 0),
    ...(key?.gates ?? []),
    ...fillGates(
      examined.filter(({ column }) => column.name !== key?.name),
      records,
    ),
  ];
  return { attributes, reject, gates, emptyValues };
}

function noteFinding(examined: Examined, notes: Notes): void {
  const { column, finding } = examined;
  if (finding === undefined || finding.misfits.length > column.values.length * WORTH_A_NOTE) return;
  const { misfits, what, doubt } = finding;
  const count = `${misfits.length.toLocaleString("en")} of ${counted(column.values.length, "value")}`;
  const faults = `"${column.name}": ${count} ${misfits.length === 1 ? "is" : "are"} not ${what} (${linesOf(misfits)})`;
  if (!holds(examined)) return notes.doubt(`${faults}, so it stays text.`);
  if (doubt !== undefined) notes.doubt(`"${column.name}": ${doubt}`);
  if (misfits.length > 0 && (finding.check ?? finding.declaration)) notes.doubt(`${faults} and will be rejected.`);
}

function noteRespellings(examined: readonly Examined[], emptyValues: readonly string[], notes: Notes): void {
  const hasTimes = examined.some(
    ({ column, finding }) =>
      finding?.declaration?.type === "date" && column.values.some(({ text }) => text.includes(":")),
  );
  const spellings = {
    date: `in ISO 8601${hasTimes ? '. A time without an offset counts as UTC, unless you set "zone"' : ""}`,
    number: "with a decimal point, and without groups or zeros at the end",
    boolean: "in lower case",
  };
  for (const [type, spelling] of Object.entries(spellings)) {
    const respelt = examined.filter(({ finding }) => finding?.respells && finding.declaration?.type === type);
    if (respelt.length > 0)
      notes.fact(`The result has ${named(respelt.map(({ column }) => column.name))} ${spelling}.`);
  }
  if (emptyValues.length > 0) notes.fact('"emptyValues" makes those spellings empty in every column.');
}

/** The column that identifies the records. Where the sample contradicts that, gates warn and nothing is rejected. */
function keyAmong(
  examined: readonly Examined[],
  records: number,
  notes: Notes,
): { name: string; isSound: boolean; gates: GateSettings[] } | undefined {
  const columns = examined.map(({ column }) => column);
  const column = columns.find(({ words }, at) => (at === 0 ? namesIdentifier(words) : false) || namesKey(words));
  if (column === undefined || column.isList || records < 2) return undefined;
  const { name, values, words } = column;
  const repeats = repeatsAmong(values);
  const empty = records - values.length;
  if (Math.max(repeats.length, empty) > tolerated(records)) return undefined;
  // In a few orders, each customer_id may well occur once.
  if (repeats.length + empty === 0 && (namesKey(words) || records >= TELLING_RECORDS))
    return { name, isSound: true, gates: [] };
  if (repeats.length + empty > 0) {
    const faults = [
      ...(repeats.length > 0 ? [`${counted(repeats.length, "repeat")} (${linesOf(repeats)})`] : []),
      ...(empty > 0 ? [counted(empty, "empty value")] : []),
    ];
    notes.doubt(`"${name}" looks like a key, but has ${faults.join(" and ")}. To reject those, add "key": true.`);
  }
  const percentOf = (faults: number): number => (faults === 0 ? 0 : allowedPercent(faults / records));
  const gates: GateSettings[] = [
    { metric: "duplicates", attributes: [name], max: `${percentOf(repeats.length)}%`, level: "warn" },
    { metric: "filled", attribute: name, min: `${100 - percentOf(empty)}%`, level: "warn" },
  ];
  return { name, isSound: false, gates };
}

function repeatsAmong(values: readonly SampledValue[]): SampledValue[] {
  const seen = new Set<string>();
  return values.filter(({ text }) => seen.size === seen.add(keyOf(text)).size);
}

/** Types and checks let empty values pass, so an export that lost a column's values would go unnoticed. */
function fillGates(examined: readonly Examined[], records: number): GateSettings[] {
  if (records < TELLING_RECORDS) return [];
  const full = examined.filter((one) => holds(one) && !one.column.isList && one.column.values.length === records);
  return full
    .slice(0, MOST_FILL_GATES)
    .map(({ column }) => ({ metric: "filled", attribute: column.name, min: "95%", level: "warn" }));
}
