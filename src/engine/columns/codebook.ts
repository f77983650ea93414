// Decides which texts are worth a lasting space, and keeps those spaces within one budget. One for each thread.

import type { Operand } from "../../expressions/operand.js";
import { Dictionary } from "../batches/dictionary.js";
import { hashRows } from "../batches/hash.js";
import type { Rows, Spans } from "../batches/spans.js";
import type { Finding } from "../task.js";
import { type Coding, Space } from "./column.js";

/** Shared among the columns. */
const CODES_IN_ALL = 2_000_000;
const BYTES_IN_ALL = 192 * 1024 * 1024;
const FEWEST_CODES = 4096;
const MOST_CODES = 100_000;
const MOST_PAIRS = 65_536;
/** Where more of a batch's values than this are new, remembering them costs more than it saves. */
const MOST_NOVELTY = 0.7;
/** The batches that pass before a column that outgrew its dictionary gets a new one. It doubles each time. */
const FIRST_REST = 32;

/** A source column by its position, or a joined text. */
export type Subject = number | Operand;

type Extent = Pick<Dictionary, "size" | "byteLength">;

interface Coder {
  book?: { readonly dictionary: Dictionary; readonly space: Space };
  resting: number;
  nextRest: number;
  /** Once its values have outgrown a dictionary, each batch has to show that they repeat. */
  isDoubtful: boolean;
}

interface Pairs {
  readonly space: Space;
  /** The second code takes this many bits of a pair's code. */
  readonly shift: number;
}

const bitsFor = (size: number): number => 32 - Math.clz32(Math.max(size, 1) - 1);

export class Codebook {
  /** The space of what is the same for all records. */
  readonly constants = new Space(1, true);
  private readonly adopted = new Map<number, Space>();
  private readonly pairs = new WeakMap<Space, WeakMap<Space, Pairs>>();
  private readonly coders = new Map<Subject, Coder>();
  private readonly mostCodes: number;
  private readonly mostBytes: number;

  constructor(columns: number) {
    this.mostCodes = Math.min(MOST_CODES, Math.max(FEWEST_CODES, CODES_IN_ALL / columns));
    this.mostBytes = BYTES_IN_ALL / Math.max(columns, 8);
  }

  /** Takes the codes that a histogram has just given to `count` rows, if they are of use. */
  adopt(histogram: number, finding: Finding, count: number): Coding | undefined {
    if (finding === "varied") return void this.adopted.delete(histogram);
    let space = this.adopted.get(histogram);
    if (space === undefined) this.adopted.set(histogram, (space = new Space(0, true)));
    return this.codingOf(space, finding, finding.codes, count);
  }

  /** Codes texts that no histogram has. `isVaried` says that one has already given up on them. */
  code(subject: Subject, texts: Spans, rows: Rows, isVaried: boolean): Coding | undefined {
    let coder = this.coders.get(subject);
    if (!coder) this.coders.set(subject, (coder = { resting: 0, nextRest: FIRST_REST, isDoubtful: false }));
    coder.isDoubtful ||= isVaried;
    if (coder.resting-- > 0) return undefined;
    const { dictionary, space } = (coder.book ??= { dictionary: new Dictionary(), space: new Space(0, true) });
    const known = dictionary.size;
    const codes = new Int32Array(rows.length === 0 ? 0 : rows[rows.length - 1] + 1);
    dictionary.internRows(texts, rows, hashRows(texts, rows).hashes, codes);
    if (!this.fits(dictionary) || (coder.isDoubtful && dictionary.size - known > rows.length * MOST_NOVELTY)) {
      coder.book = undefined;
      coder.isDoubtful = true;
      coder.resting = coder.nextRest;
      coder.nextRest *= 2;
    }
    return this.codingOf(space, dictionary, codes, rows.length);
  }

  /** One code for each pair of codes, where there can only be few. */
  pair(first: Coding, second: Coding, rows: Rows): Coding | undefined {
    const pairs = this.pairsOf(first.space, second.space);
    if (!pairs) return undefined;
    const { shift } = pairs;
    const [high, low] = [first.codes, second.codes];
    const codes = new Int32Array(rows.length === 0 ? 0 : rows[rows.length - 1] + 1);
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      codes[row] = (high[row] << shift) | low[row];
    }
    return { space: this.withinBudget(pairs.space), codes };
  }

  private codingOf(space: Space, extent: Extent, codes: Int32Array, count: number): Coding | undefined {
    const added = extent.size - space.size;
    space.size = extent.size;
    if (!this.fits(extent) || added > count * MOST_NOVELTY) return undefined;
    return { space: this.withinBudget(space), codes };
  }

  private pairsOf(first: Space, second: Space): Pairs | undefined {
    const shift = bitsFor(second.size);
    const size = first.size * 2 ** shift;
    if (!first.isLasting || !second.isLasting || size > Math.min(MOST_PAIRS, this.mostCodes)) return undefined;
    let partners = this.pairs.get(first);
    if (!partners) this.pairs.set(first, (partners = new WeakMap()));
    let pairs = partners.get(second);
    if (pairs?.shift !== shift) partners.set(second, (pairs = { space: new Space(0, true, [first, second]), shift }));
    pairs.space.size = size;
    return pairs;
  }

  private fits({ size, byteLength }: Extent): boolean {
    return size <= this.mostCodes && byteLength <= this.mostBytes;
  }

  private withinBudget(space: Space): Space {
    if (space.weight > this.mostBytes) space.forget();
    return space;
  }
}
