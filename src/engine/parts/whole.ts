import path from "node:path";
import type { FileStatistics, RecordPlace, Statistics } from "../../statistics/document.js";
import { gateName, type Measure } from "../../statistics/gates.js";
import type { GateSettings } from "../../statistics/settings.js";
import { InputError, UsageError } from "../../values/errors.js";
import { ageOf, type Judging, verdictOn } from "../run/statistics.js";
import { Tally } from "../tally.js";
import { EXAMPLES } from "../task.js";
import { MergedProfiles } from "./merged-profiles.js";
import type { PartFile } from "./part.js";
import { Seams } from "./seams.js";

const MEASURED_IN_PARTS: readonly GateSettings["metric"][] = ["filled", "invalid", "duplicates"];

/** The figures of the parts so far, as a single run would have them. */
export class Whole {
  readonly tally = new Tally(0);
  readonly attributes: MergedProfiles;
  private readonly resultAttributes: MergedProfiles;
  private readonly seams = new Seams();
  private readonly measures = new Map<string, Measure>();
  private readonly files: FileStatistics[] = [];
  private readonly expired = new Set<string>();
  private readonly actions: Statistics["actions"];
  private readonly parts: NonNullable<Statistics["parts"]> = [];
  /** The part that has each run and each input file. */
  private readonly owners = new Map<string, string>();
  private now = -Infinity;
  private threads = 0;
  private losesMalformed = false;

  /** Takes its settings from the first part, which is still to be added. */
  constructor(
    private readonly first: PartFile,
    masks: boolean,
  ) {
    const { settings, profiles, resultProfiles } = first.part;
    const peers = profiles.length + resultProfiles.length;
    this.attributes = new MergedProfiles({ masks, ...settings }, peers);
    this.resultAttributes = new MergedProfiles({ masks, ...settings }, peers);
    this.actions = first.statistics.actions.map((action) => ({ ...action, counts: {} }));
  }

  add(file: PartFile): void {
    this.checkBelongs(file);
    const { name, statistics, part } = file;
    const { records, events, files, outputs, escapedFormulas: defused } = statistics;
    // Every stream has the same name, and its own lines.
    const streams = new Set(files.filter(({ modified }) => modified === undefined).map((each) => each.name));
    const named = (source: string): string => (streams.has(source) ? `${source} of ${name}` : source);
    const placed = <Place extends RecordPlace>(place: Place): Place => ({ ...place, file: named(place.file) });

    const counted = { records, defused, selected: part.selected, counts: new Float64Array(), places: [] };
    this.tally.add({ ...counted, events: new Map(Object.entries(events)), samples: part.samples.map(placed) });
    for (const [gate, { value, lines }] of new Map(part.measures)) {
      const before = this.measures.get(gate) ?? { value: 0, lines: [] };
      const first = [...before.lines, ...lines.map(placed)].slice(0, EXAMPLES);
      this.measures.set(gate, { value: before.value + value, lines: first });
    }
    for (const [position, { counts }] of this.actions.entries()) {
      for (const [counter, count] of Object.entries(statistics.actions[position].counts))
        counts[counter] = (counts[counter] ?? 0) + count;
    }
    this.attributes.add(part.profiles, statistics.attributes);
    this.resultAttributes.add(part.resultProfiles, statistics.resultAttributes);
    this.seams.add(file);
    for (const each of files) this.files.push({ ...each, name: named(each.name) });
    for (const each of statistics.expired ?? []) this.expired.add(each);
    this.parts.push({ path: name, outputs });
    this.now = Math.max(this.now, Date.parse(statistics.now));
    this.threads = Math.max(this.threads, statistics.timings.threads);
    this.losesMalformed ||= "malformed" in events && !outputs.some(({ kind }) => kind === "rejects");
  }

  /** Without `outputs` and the seconds. `gates` are the parts' own unless given. */
  statistics(judging: Omit<Judging, "hasRejectsFile">, gates = this.first.part.gates): Statistics {
    const { tally, now, first } = this;
    const { title, description } = first.statistics;
    const attributes = this.attributes.described(now);
    const { verdicts, repeats } = this.seams.inspect();
    const measures = gates.map((gate) => this.measureOf(gate, repeats));
    const attributeNames = this.attributes.names;
    const verdict = verdictOn(
      tally,
      this.files,
      { gates, measures, attributeNames, hasRejectsFile: !this.losesMalformed, ...judging },
      verdicts,
    );
    return {
      version: 1,
      ...{ title, description, status: verdict.status, now: new Date(now).toISOString() },
      records: tally.records,
      events: Object.fromEntries(tally.events),
      escapedFormulas: tally.defused,
      files: this.files,
      expired: this.expired.size > 0 ? [...this.expired] : undefined,
      gates: verdict.gates,
      actions: this.actions,
      attributes,
      resultAttributes: first.part.settings.result ? this.resultAttributes.described(now) : undefined,
      outputs: [],
      lastGood: verdict.lastGood,
      timings: { seconds: 0, threads: this.threads },
      parts: this.parts,
    };
  }

  private measureOf(gate: GateSettings, repeats: ReadonlyMap<string, number>): Measure | undefined {
    if (gate.metric === "age") return ageOf(this.files, this.now);
    if (!MEASURED_IN_PARTS.includes(gate.metric)) return undefined;
    const name = gateName(gate);
    const measure = this.measures.get(name);
    if (!measure)
      throw new UsageError(`The parts did not measure "${name}". Run them again with this gate in their macro.`);
    return { ...measure, value: measure.value + (repeats.get(name) ?? 0) };
  }

  private checkBelongs({ name, statistics, part }: PartFile): void {
    const { first, owners } = this;
    if (part.macro !== first.part.macro)
      throw new InputError(`Cannot merge ${name}: its macro is not that of ${first.name}.`);
    if (statistics.actions.length !== this.actions.length) throw new InputError(`Cannot merge ${name}: it is damaged.`);
    const claims = new Map([[part.id, "it is the same run as"]]);
    for (const file of statistics.files.filter(({ modified }) => modified !== undefined))
      claims.set(
        `${part.host}:${path.resolve(part.folder, file.name)}:${file.modified}`,
        `${file.name} was also read by`,
      );
    for (const [claim, words] of claims) {
      if (owners.has(claim))
        throw new InputError(`Cannot merge ${name}: ${words} ${owners.get(claim)}, and would count twice.`);
      owners.set(claim, name);
    }
  }
}
