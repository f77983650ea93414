// What a run over a part of the data keeps for `merge`. Users store it: a change to these types, or to the hashes in
// them, needs another PART_VERSION and a way to read the earlier ones.

import { constants } from "node:buffer";
import { gunzipSync, gzipSync } from "node:zlib";
import { Ajv } from "ajv";
import { readStatistics } from "../../statistics/baseline.js";
import { type RejectSample, Statistics } from "../../statistics/document.js";
import type { Measure } from "../../statistics/gates.js";
import type { GateSettings, StatisticsSettings } from "../../statistics/settings.js";
import type { StoredProfile } from "../../statistics/stored-profile.js";
import { InputError, OutputError } from "../../values/errors.js";

const PART_VERSION = 1;

const ajv = new Ajv({ meta: false, validateSchema: false });

/** The keys that one rule met. */
export interface PartKeys {
  readonly use: "check" | "gate" | "collect";
  /** The check's event, the gate's name or the collected attributes. */
  readonly name: string;
  /** From `KeyDigests`. A sensitive key has none without a secret. */
  readonly digests?: string;
  /** Equal where digests were made with the same secret. */
  readonly seal?: string;
}

export type OrderedStep = "sequence" | "select" | "carried" | "skipLines" | "skipEndLines" | "place";

export interface Part {
  /** Random. */
  readonly id: string;
  /** Equal for macros that treat records alike. */
  readonly macro: string;
  readonly host: string;
  /** The working directory, from which the names of its files start. */
  readonly folder: string;
  readonly settings: StatisticsSettings;
  readonly gates: readonly GateSettings[];
  /** By the gate's name, for those that measure records. */
  readonly measures: readonly (readonly [string, Measure])[];
  readonly selected: number;
  readonly samples: readonly RejectSample[];
  readonly profiles: readonly StoredProfile[];
  readonly resultProfiles: readonly StoredProfile[];
  readonly keys: readonly PartKeys[];
  readonly orderedSteps: readonly OrderedStep[];
}

/** A part with the statistics file that holds it. */
export interface PartFile {
  readonly name: string;
  readonly statistics: Statistics;
  readonly part: Part;
}

/** Packed, so that it is small and damage to it shows. */
export function packed(part: Part): Statistics["part"] {
  try {
    return { version: PART_VERSION, data: gzipSync(JSON.stringify(part), { level: 1 }).toString("base64") };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw tooLarge();
  }
}

export function tooLarge(): OutputError {
  const megabytes = Math.round(constants.MAX_STRING_LENGTH / 1024 / 1024);
  return new OutputError(`The keys and values of this part are past the limit of ${megabytes} MB. Cut smaller parts.`);
}

export async function readPart(name: string): Promise<PartFile> {
  const unreadable = (cause: string): InputError => new InputError(`Cannot merge ${name}: ${cause}.`);
  const statistics = await readStatistics(name, unreadable);
  if (!statistics) throw unreadable("there is no such file");
  if (!statistics.part) throw unreadable("it is not from a run with --mergeable");
  const { version, data } = statistics.part;
  if (version > PART_VERSION) throw unreadable("a later version of rediscover wrote it. Upgrade to read it");
  if (!ajv.validate(Statistics, statistics as unknown) || Number.isNaN(Date.parse(statistics.now)))
    throw unreadable("it is damaged");
  try {
    const text = gunzipSync(Buffer.from(data, "base64"), { maxOutputLength: constants.MAX_STRING_LENGTH }).toString();
    return { name, statistics, part: JSON.parse(text) as Part };
  } catch {
    throw unreadable("it is damaged");
  }
}
