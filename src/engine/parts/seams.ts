// Where the parts together may not be what a single run would give.

import path from "node:path";
import type { GateVerdict } from "../../statistics/document.js";
import { counted } from "../../statistics/figures.js";
import { repeatsAmong } from "./key-digests.js";
import type { OrderedStep, PartFile, PartKeys } from "./part.js";

type Status = GateVerdict["status"];

interface Need {
  readonly message: string;
  /** Where every part read files, and where any read a stream, which is taken to be a piece of one. */
  readonly files?: Status;
  readonly streams: Status;
}

const NEEDS: Readonly<Record<OrderedStep, Need>> = {
  sequence: {
    message: "sequence numbered each part on its own, so numbers repeat. Use uuid, or number the joined result.",
    files: "failed",
    streams: "failed",
  },
  select: {
    message: "select.skip and select.max were applied to each part, not to the whole. Select before cutting.",
    files: "failed",
    streams: "failed",
  },
  carried: {
    message: "persistent and fill-down started anew in each part, which is right only if the parts are whole files.",
    files: "warned",
    streams: "failed",
  },
  skipEndLines: {
    message: "skipEndLines or skipFooter was applied to the end of each part, not of the whole.",
    streams: "failed",
  },
  skipLines: {
    message: "skipLines dropped the first lines of each part, which is right only if every part repeats them.",
    streams: "warned",
  },
  place: { message: "source.line and source.record counted from the start of each part.", streams: "warned" },
};

function verdict(name: string, status: Status, value: number, message: string): GateVerdict {
  return { name: `parts: ${name}`, metric: "parts", status, value, message, lines: [] };
}

interface RuleKeys extends Pick<PartKeys, "use" | "name"> {
  readonly digests: (Uint8Array | undefined)[];
  readonly seals: Set<string | undefined>;
}

/** Takes the parts one by one. All are of one macro, so a rule has the same place in each. */
export class Seams {
  private readonly rules: RuleKeys[] = [];
  private readonly steps = new Set<OrderedStep>();
  private readonly written = new Set<string>();
  private readonly overwritten = new Set<string>();
  private partsWithRecords = 0;
  private hasStream = false;

  add({ statistics: { records, files, outputs }, part }: PartFile): void {
    for (const output of outputs.filter(({ modified }) => modified !== undefined)) {
      const place = `${part.host}:${path.resolve(part.folder, output.path)}`;
      if (this.written.has(place)) this.overwritten.add(output.path);
      this.written.add(place);
    }
    if (records.read === 0) return;
    this.partsWithRecords++;
    this.hasStream ||= files.some(({ modified }) => modified === undefined);
    for (const step of part.orderedSteps) this.steps.add(step);
    for (const [position, { use, name, digests, seal }] of part.keys.entries()) {
      const rule = (this.rules[position] ??= { use, name, digests: [], seals: new Set() });
      rule.digests.push(digests === undefined ? undefined : Buffer.from(digests, "base64"));
      rule.seals.add(seal);
    }
  }

  /** `repeats` has, by the name of a gate on duplicates, those that no part could see. */
  inspect(): { verdicts: GateVerdict[]; repeats: Map<string, number> } {
    const verdicts = [...this.overwritten].map((file) =>
      verdict(
        file,
        "failed",
        1,
        `Several parts wrote ${file}, so only the last one's is left. Give each its own path.`,
      ),
    );
    const repeats = new Map<string, number>();
    if (this.partsWithRecords < 2) return { verdicts, repeats };

    for (const step of this.steps) {
      const status = NEEDS[step][this.hasStream ? "streams" : "files"];
      if (status) verdicts.push(verdict(step, status, this.partsWithRecords, NEEDS[step].message));
    }
    for (const { use, name, digests, seals } of this.rules) {
      const status = use === "collect" ? "warned" : "failed";
      if (seals.size > 1 || !digests.every((each) => each !== undefined)) {
        const message =
          `The keys of "${name}" are sensitive, so repeats from part to part cannot be looked for. ` +
          "Run all parts with the same long, random REDISCOVER_SECRET in their environment.";
        verdicts.push(verdict(name, status, 0, message));
        continue;
      }
      const count = repeatsAmong(digests);
      if (use === "gate") repeats.set(name, count);
      else if (count > 0) verdicts.push(verdict(name, status, count, repeatsMessage(use, name, count)));
    }
    return { verdicts, repeats };
  }
}

function repeatsMessage(use: PartKeys["use"], name: string, count: number): string {
  return use === "collect"
    ? `The parts' tables of ${name} repeat ${counted(count, "row")} of each other. Drop those when joining them.`
    : `"${name}" missed ${counted(count, "key")} that an earlier part has too. ` +
        "Cut the data so that records with the same key are in the same part.";
}
