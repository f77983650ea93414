import { checkColumnCount } from "../../engine/batches/rows.js";
import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";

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
