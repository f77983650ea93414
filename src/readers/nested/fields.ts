import type { BatchBuilder } from "../../engine/batches/builder.js";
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
    private readonly file: { fields: number; mostValues: number },
  ) {}

  static root(): Field {
    return new Field("", 0, { fields: 0, mostValues: 0 });
  }

  /** Says that the file has a record of this many values. */
  noteRecord(values: number): void {
    if (values > this.file.mostValues) this.file.mostValues = values;
  }

  /** Every record has a cell in every column, so names that keep changing cost the square of the number of records. */
  takeColumn(builder: BatchBuilder): void {
    this.column = builder.column(this.name);
    const most = Math.max(LIMITS.freeColumns, this.file.mostValues * LIMITS.columnsPerValue);
    if (this.column < most) return;
    throw new InputError(
      `The records keep bringing new names, past the limit of ${most} columns for records of their size. ` +
        "If the names are data, such as identifiers, export them as values.",
    );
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
