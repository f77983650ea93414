import { setImmediate } from "node:timers/promises";
import { Dictionary, internText } from "../../engine/batches/dictionary.js";
import { grown } from "../../engine/batches/memory.js";
import type { Value } from "../../values/value.js";
import { type Cells, Misfit } from "./stored-format.js";
import type { StoredResult } from "./stored-result.js";

/** A column of the result that `sequence` fills. */
export interface StoredSequence {
  readonly column: number;
  readonly name: string;
  readonly start: number;
  /** Under a `when`, the column may hold other values too. */
  readonly isConditional: boolean;
}

/** Gives each key the number that it has in the stored result, or else the next free one. */
export class Numbering {
  private readonly keys = new Dictionary();
  /** For each key, its number in each sequence, or NaN. */
  private numbers = new Float64Array(64);
  private readonly next: number[];

  constructor(
    private readonly stored: StoredResult,
    private readonly sequences: readonly StoredSequence[],
  ) {
    this.next = sequences.map(({ start }) => start);
  }

  async load(signal?: AbortSignal): Promise<void> {
    if (this.sequences.length === 0) return;
    await this.stored.read(
      (cells) => this.learn(cells),
      () => setImmediate(undefined, { signal }),
    );
  }

  /** `keys` has the key's values for each row. */
  numbersFor(sequence: number, keys: readonly (readonly Value[])[]): Float64Array {
    return Float64Array.from(keys, (values) => {
      const slot = this.slotOf(this.stored.keyOfValues(values)) + sequence;
      if (Number.isNaN(this.numbers[slot])) this.numbers[slot] = this.next[sequence]++;
      return this.numbers[slot];
    });
  }

  private learn(cells: Cells): void {
    const slot = this.slotOf(this.stored.keyOfRow(cells));
    for (const [sequence, { column, name, isConditional }] of this.sequences.entries()) {
      const text = this.stored.meaningAt(cells, column);
      const number = /^-?\d+$/.test(text) ? Number(text) : NaN;
      if (Number.isSafeInteger(number)) {
        this.numbers[slot + sequence] = number;
        this.next[sequence] = Math.max(this.next[sequence], number + 1);
      } else if (text !== "" && !isConditional) {
        throw new Misfit(`its column "${name}"`, "holds something other than the whole numbers of a sequence");
      }
    }
  }

  private slotOf(key: string): number {
    const { size } = this.keys;
    const { length } = this.sequences;
    const code = internText(this.keys, key);
    const slot = code * length;
    if (code === size) this.numbers = grown(this.numbers, slot + length).fill(NaN, slot, slot + length);
    return slot;
  }
}
