import { checkColumnCount } from "../../engine/batches/rows.js";
import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { holdsAt } from "../text/line-ends.js";

const SLOTS = 2048;
/** Not every field becomes a column: some only hold others, or occur in records that are not kept. */
const FIELDS_PER_COLUMN = 4;

/** A place in a nested record, such as `home.city`. It gets its column when a record that has it is kept. */
export class Field {
  column = -1;
  /** For walks that must tell whether they have met this field. */
  visit = 0;
  #children: Map<string, Field> | undefined;

  private constructor(
    readonly name: string,
    /** Differs for each field of a file. The record itself has 0. */
    readonly id: number,
    private readonly file: { fields: number },
  ) {}

  static root(): Field {
    return new Field("", 0, { fields: 0 });
  }

  child(key: string): Field {
    let child = this.#children?.get(key);
    if (child === undefined) {
      // A string that was cut from a larger one would keep all of that in memory.
      key = structuredClone(key);
      child = new Field(this.id === 0 ? key : `${this.name}.${key}`, ++this.file.fields, this.file);
      checkColumnCount(child.id / FIELDS_PER_COLUMN);
      if (child.name.length > LIMITS.nameCharacters) {
        throw new InputError(
          `The input has a column name of more than the limit of ${LIMITS.nameCharacters} characters.`,
        );
      }
      (this.#children ??= new Map()).set(key, child);
    }
    return child;
  }
}

export function nextHash(hash: number, byte: number): number {
  return (Math.imul(hash, 31) + byte) | 0;
}

/** Remembers what names in the bytes stand for, so that one that comes again needs no string. It may forget. */
export class NameCache<Meaning> {
  readonly #slots = new Array<{ scope: number; name: Uint8Array; meaning: Meaning } | undefined>(SLOTS);

  /** `hash` is that of the name's bytes, by `nextHash` from `scope`. */
  get(scope: number, hash: number, bytes: Uint8Array, start: number, end: number): Meaning | undefined {
    const first = slotOf(hash);
    for (let slot = first; slot < first + 2; slot++) {
      const known = this.#slots[slot];
      if (known?.scope === scope && known.name.length === end - start && holdsAt(bytes, start, end, known.name)) {
        return known.meaning;
      }
    }
    return undefined;
  }

  set(scope: number, hash: number, name: Uint8Array, meaning: Meaning): Meaning {
    const slot = slotOf(hash);
    this.#slots[slot + 1] = this.#slots[slot];
    this.#slots[slot] = { scope, name: new Uint8Array(name), meaning };
    return meaning;
  }
}

/** The first of two slots. */
function slotOf(hash: number): number {
  return (Math.imul(hash, 0x9e3779b1) >>> 20) & (SLOTS - 2);
}
