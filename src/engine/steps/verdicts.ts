import { type Cause, TypeFailure } from "../../macro/planning/plan.js";
import { MASKED, spellingOf } from "../../statistics/profile.js";
import { Failure, itemsOf } from "../../values/value.js";
import { excerpt } from "../../writers/reports/wording.js";
import type { Rows } from "../batches/spans.js";
import { type Coded, FAILED, unfilled } from "../columns/column.js";
import type { Frame } from "../columns/frame.js";

/** A detail shows no more of a value than this; the rejects hold it whole in its own column. */
const LONGEST_FOUND = 200;

export interface Event {
  readonly cause: Pick<Cause, "order" | "event" | "attributes" | "sensitive">;
  readonly failure: Failure;
}

/** As in `email: "ada@" does not match the pattern …`. */
export function detailOf({ cause, failure: { found, reason } }: Event): string {
  const subject = cause.attributes.length === 0 ? "" : `${cause.attributes.join(", ")}: `;
  if (found === null) return subject + reason;
  if (cause.sensitive) return `${subject}${MASKED} ${reason}`;
  const text =
    typeof found === "string"
      ? found
      : itemsOf(found)
          .map((item) => (item === null ? "" : spellingOf(item)))
          .join("|");
  return `${subject}"${excerpt(text, LONGEST_FOUND)}" ${reason}`;
}

/** The events of one batch's records. */
export class Verdicts {
  /** By record, each in the macro's order. */
  readonly events: (Event[] | undefined)[];
  /** Whether a record that is still in play has an event. */
  isPending = false;
  rejected = 0;

  constructor(
    records: number,
    private readonly counts: Float64Array,
  ) {
    this.events = unfilled(records);
  }

  /** A record has each cause once, however many rows it has become. */
  raise(record: number, cause: Event["cause"] & { readonly counter?: number }, failure: Failure): void {
    const events = this.events[record];
    if (events === undefined) {
      this.events[record] = [{ cause, failure }];
      this.rejected++;
    } else if (events.some((event) => event.cause === cause)) return;
    else events.splice(events.findLastIndex((event) => event.cause.order < cause.order) + 1, 0, { cause, failure });
    if (cause.counter !== undefined) this.counts[cause.counter]++;
    this.isPending = true;
  }

  check({ rows, records }: Frame, { table: { values, states }, codes }: Coded, cause: Cause): void {
    for (let index = 0; index < rows.length; index++) {
      if (states[codes[rows[index]]] !== FAILED) continue;
      const outcome = values[codes[rows[index]]] as Failure;
      if (cause.typing || !(outcome instanceof TypeFailure)) this.raise(records[rows[index]], cause, outcome);
    }
  }

  /** Takes the rows of rejected records out of play. */
  settle(frame: Frame): void {
    if (!this.isPending) return;
    const { events } = this;
    const { rows, records } = frame;
    const sound = new Int32Array(rows.length);
    let count = 0;
    for (let index = 0; index < rows.length; index++)
      if (events[records[rows[index]]] === undefined) sound[count++] = rows[index];
    frame.rows = sound.subarray(0, count);
    this.isPending = false;
  }

  get rejectedRecords(): Rows {
    const { events } = this;
    const records = new Int32Array(this.rejected);
    for (let record = 0, count = 0; count < records.length; record++)
      if (events[record] !== undefined) records[count++] = record;
    return records;
  }
}
