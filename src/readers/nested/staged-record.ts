import type { BatchBuilder, TypeMark } from "../../engine/batches/builder.js";
import { LIMITS } from "../../values/limits.js";
import type { Field } from "./fields.js";

interface StagedValue {
  field: Field;
  /** The text, or bytes of which it is a range. */
  source: Buffer | string;
  start: number;
  end: number;
  mark: TypeMark | undefined;
  listed: boolean;
}

export const TOO_MANY = `it has more than the limit of ${LIMITS.recordValues} values`;

let visits = 0;

/** A number that no `Field.visit` holds yet. */
export function newVisit(): number {
  return ++visits;
}

/** The values of a record that may yet turn out to be damaged or unwanted, and then must add no column. */
export class StagedRecord {
  /** Lower it to drop the last values. */
  length = 0;
  /** Those from `length` on wait to be used again. */
  readonly #values: StagedValue[] = [];

  /** Whoever adds values must stop once this holds, and give TOO_MANY. */
  get isOverfull(): boolean {
    return this.length > LIMITS.recordValues;
  }

  clear(): void {
    this.length = 0;
  }

  add(field: Field, source: Buffer | string, start = 0, end = 0, mark?: TypeMark): void {
    if (this.length === this.#values.length) this.#values.push(emptyValue(field));
    const value = this.#values[this.length++];
    value.field = field;
    value.source = source;
    value.start = start;
    value.end = end;
    value.mark = mark;
    value.listed = false;
  }

  /** Adds the values of another record, from its value at `from`. */
  addFrom(other: StagedRecord, from: number): void {
    for (const { field, source, start, end } of other.#values.slice(from, other.length)) {
      this.add(field, source, start, end);
    }
  }

  /** Those among the first `count` values. */
  textsOf(field: Field, count = this.length): string[] {
    return this.#values
      .slice(0, Math.min(count, this.length))
      .filter((value) => value.field === field)
      .map(({ source, start, end }) => (typeof source === "string" ? source : source.toString("utf8", start, end)));
  }

  /**
   * Makes lists of the last values, where `starts` holds the `length` before each item. A field that an item lacks gets
   * an empty value there, so that the lists stay parallel. False means TOO_MANY.
   */
  makeLists(starts: readonly number[]): boolean {
    const values = this.#values;
    const fields: Field[] = [];
    const visit = newVisit();
    for (let at = starts[0]; at < this.length; at++) {
      const { field } = values[at];
      values[at].listed = true;
      if (field.visit !== visit) fields.push(field);
      field.visit = visit;
    }
    const lined: StagedValue[] = [];
    for (let item = 0; item < starts.length; item++) {
      const itemVisit = newVisit();
      for (let at = starts[item], end = starts[item + 1] ?? this.length; at < end; at++) {
        values[at].field.visit = itemVisit;
        lined.push(values[at]);
      }
      for (const field of fields) {
        if (field.visit === itemVisit) continue;
        if (starts[0] + lined.push(emptyValue(field)) > LIMITS.recordValues) return false;
      }
    }
    this.length = starts[0];
    for (const value of lined) values[this.length++] = value;
    return true;
  }

  /** Adds the values to the row that the builder has started. */
  writeTo(builder: BatchBuilder): void {
    if (this.length > 0) this.#values[0].field.noteRecord(this.length);
    for (let at = 0; at < this.length; at++) {
      const { field, source, start, end, mark, listed } = this.#values[at];
      if (field.column < 0) field.takeColumn(builder);
      if (listed) builder.startList(field.column);
      if (typeof source === "string") builder.text(field.column, source, mark);
      else builder.bytes(field.column, source, start, end, mark);
    }
  }
}

function emptyValue(field: Field): StagedValue {
  return { field, source: "", start: 0, end: 0, mark: undefined, listed: true };
}
