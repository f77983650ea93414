import { REJECT_ATTRIBUTES_FROM } from "../../macro/planning/outputs.js";
import { REJECTS } from "../../macro/planning/plan.js";
import type { RejectSample } from "../../statistics/document.js";
import { MASKED } from "../../statistics/profile.js";
import { textOf } from "../../values/text.js";
import type { Value } from "../../values/value.js";
import { excerpt } from "../../writers/reports/wording.js";
import { type Column, columnOf, valueAt } from "../columns/column.js";
import { Frame } from "../columns/frame.js";
import { fileOf, numberInFile, type Task } from "../task.js";
import type { Workshop } from "../workshop.js";
import type { Outlet } from "./outlets.js";
import { detailOf, type Event, type Verdicts } from "./verdicts.js";

/** A sample shows no more of a text than this. */
const LONGEST_SAMPLED = 2000;

function namesOf(events: readonly Event[]): string[] {
  return events.length === 1 ? [events[0].cause.event] : [...new Set(events.map(({ cause }) => cause.event))];
}

/** The rejected records of one batch, as they were read. */
export class Rejects {
  readonly frame: Frame;
  private readonly raws = new Map<number, string>();

  constructor(
    private readonly workshop: Workshop,
    private readonly task: Task,
    private readonly verdicts: Verdicts,
  ) {
    const readable = task.unreadable.length === 0 ? task : { ...task, delimited: undefined };
    this.frame = new Frame(workshop, readable, verdicts.rejectedRecords);
    const { withholdsRaw } = workshop.plan;
    for (const { row, raw } of task.unreadable) {
      if (raw === undefined) continue;
      this.raws.set(row, withholdsRaw ? MASKED : raw);
      // The cells of a malformed record may have slipped into other columns, a sensitive one among them.
      if (withholdsRaw) task.spans.fill(0, row * task.width * 2, (row + 1) * task.width * 2);
    }
  }

  /** Counts the records of each event, and takes the first few as samples. */
  survey(): { events: Map<string, number>; samples: RejectSample[] } {
    const events = new Map<string, number>();
    const samples: RejectSample[] = [];
    for (const record of this.frame.rows) {
      let isWanted = false;
      for (const name of namesOf(this.verdicts.events[record]!)) {
        events.set(name, (events.get(name) ?? 0) + 1);
        if (this.workshop.wantsExample(name)) isWanted = true;
      }
      if (isWanted) samples.push(this.sample(record));
    }
    return { events, samples };
  }

  /** Those of the rejects file. */
  columns(outlet: Outlet): Column[] {
    const { frame, task, verdicts, workshop } = this;
    const count = frame.rows.length;
    const codes = new Int32Array(task.count);
    frame.rows.forEach((record, index) => (codes[record] = index));
    const each = (valueOf: (record: number) => Value): Column => {
      const values = new Array<Value>(count).fill(null);
      for (let index = 0; index < count; index++) values[index] = valueOf(frame.rows[index]);
      return columnOf(values, codes);
    };
    return [
      each((record) => workshop.files[fileOf(task, record)].name),
      each((record) => task.lines[record]),
      each((record) => numberInFile(task, record)),
      each((record) => namesOf(verdicts.events[record]!)),
      each((record) => verdicts.events[record]!.map(detailOf).join("; ")),
      ...outlet.columnsOf(frame, workshop.plan.outputs[REJECTS].operands),
      each((record) => this.raws.get(record) || null),
    ];
  }

  private sample(record: number): RejectSample {
    const { task, workshop } = this;
    const { columns, operands } = workshop.plan.outputs[REJECTS];
    const alone = new Frame(workshop, task, Int32Array.of(record));
    const raw = this.raws.get(record);
    return {
      file: workshop.files[fileOf(task, record)].name,
      line: task.lines[record],
      record: numberInFile(task, record),
      events: this.verdicts.events[record]!.map((event) => ({
        name: event.cause.event,
        detail: detailOf(event),
        attributes: event.cause.attributes,
      })),
      values: operands.map((operand, position) => [
        columns[REJECT_ATTRIBUTES_FROM + position].name,
        excerpt(textOf(valueAt(alone.values(operand), record) as Value), LONGEST_SAMPLED),
      ]),
      ...(raw !== undefined && { raw: excerpt(raw, LONGEST_SAMPLED) }),
    };
  }
}
