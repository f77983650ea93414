import type { Operand } from "../../expressions/operand.js";
import { type Instruction, type KeyRule, REJECTS } from "../../macro/planning/plan.js";
import type { RecordPlace } from "../../statistics/document.js";
import { Failure } from "../../values/value.js";
import { allRows, type Rows } from "../batches/spans.js";
import { type Column, rowsWhere, valueAt } from "../columns/column.js";
import { explode } from "../columns/exploded-frame.js";
import { Frame } from "../columns/frame.js";
import { type Delivery, fileOf, type Task, type TaskResult } from "../task.js";
import type { Workshop } from "../workshop.js";
import { findRepeats } from "./keys.js";
import { orderedColumn } from "./ordered.js";
import type { Outlet } from "./outlets.js";
import { countRows, profileRows } from "./profiling.js";
import { Rejects } from "./rejects.js";
import type { Answer, Ask, Question } from "./turns.js";
import { Verdicts } from "./verdicts.js";

export type AskAt = (batch: number, instruction: number, question: Question) => Promise<Answer>;

type Of<Op extends Instruction["op"]> = Extract<Instruction, { op: Op }>;

/** Both are in order. */
function without(rows: Rows, leaving: ArrayLike<number>): Rows {
  if (leaving.length === 0) return rows;
  const staying = new Int32Array(rows.length);
  let count = 0;
  for (let index = 0, next = 0; index < rows.length; index++) {
    const row = rows[index];
    while (next < leaving.length && leaving[next] < row) next++;
    if (next === leaving.length || leaving[next] !== row) staying[count++] = row;
  }
  return staying.subarray(0, count);
}

/** Takes one batch through the plan. */
export class Pass {
  private frame: Frame;
  private readonly counts: Float64Array;
  private readonly verdicts: Verdicts;
  private readonly places: [number, RecordPlace][] = [];
  private readonly deliveries: Delivery[] = [];
  private unselected = 0;
  private kept = 0;
  private written = 0;
  private defused = 0;

  /** `outlets` has one for each output whose rows are wanted. */
  constructor(
    private readonly workshop: Workshop,
    private readonly outlets: readonly (Outlet | undefined)[],
    private readonly task: Task,
  ) {
    const unreadable = task.unreadable.map(({ row }) => row);
    this.frame = new Frame(workshop, task, without(without(allRows(task.count), unreadable), task.filtered));
    this.counts = new Float64Array(workshop.plan.counters);
    this.verdicts = new Verdicts(task.count, this.counts);
    this.unselected = task.filtered.length;
  }

  async run(askAt: AskAt): Promise<TaskResult> {
    const { task, workshop } = this;
    for (const [position, instruction] of workshop.plan.instructions.entries()) {
      const ask = ((question) => askAt(task.number, position, question)) as Ask;
      const turn = this.follow(instruction, ask);
      if (turn) await turn;
    }
    const result = this.result();
    workshop.finish(task);
    return result;
  }

  /** Instead of `run`: counts the source's attributes, for the thread that will run the rest. */
  countAhead(): Task["counted"] {
    const { opening } = this.workshop;
    this.skip();
    return opening && countRows(this.frame, opening.first, opening.attributes);
  }

  private follow(instruction: Instruction, ask: Ask): Promise<void> | void {
    const { frame, verdicts } = this;
    switch (instruction.op) {
      case "skip":
        return this.skip();
      case "order":
        return this.order(instruction, ask);
      case "check": {
        const column = frame.column(instruction.verdict);
        return column.table?.hasFailures ? verdicts.check(frame, column, instruction.cause) : undefined;
      }
      case "settle":
        return verdicts.settle(frame);
      case "keep":
        return this.keep(instruction);
      case "count":
        return this.count(instruction.counter, this.rowsWhere(instruction.when));
      case "unique":
        return this.rejectRepeats(instruction.rules, ask);
      case "profile": {
        const counted = instruction === this.workshop.opening ? this.task.counted : undefined;
        return profileRows(frame, instruction.first, instruction.attributes, counted);
      }
      case "explode":
        this.frame = explode(frame, instruction.lists, instruction.items);
        return;
      case "collect":
        return this.collect(instruction, ask);
      case "watch":
        return this.watch(instruction);
      case "deliver":
        return this.deliver(instruction);
    }
  }

  private rowsWhere(when: Operand | undefined, rows = this.frame.rows): Rows {
    return when ? rowsWhere(this.frame.values(when), rows) : rows;
  }

  private skip(): void {
    const { frame, task } = this;
    if (task.skipped > 0) frame.rows = frame.rows.filter((row) => row >= task.skipped);
    for (const { row, event, detail } of task.unreadable) {
      if (row < task.skipped) continue;
      this.verdicts.raise(row, { order: 0, event, attributes: [], sensitive: false }, new Failure(detail));
    }
  }

  private async order({ operand, when, stored }: Of<"order">, ask: Ask): Promise<void> {
    this.frame.define(operand, await orderedColumn(this.frame, operand, this.rowsWhere(when), ask, stored));
  }

  private keep({ condition, counter }: Of<"keep">): void {
    const { frame, verdicts } = this;
    const { rows, records } = frame;
    const column = frame.values(condition);
    frame.rows = column.table.hasFailures
      ? rows.filter((row) => valueAt(column, row) === true || valueAt(column, row) instanceof Failure)
      : rowsWhere(column, rows);
    const gone = verdicts.isPending
      ? without(rows, frame.rows).filter((row) => verdicts.events[records[row]] === undefined).length
      : rows.length - frame.rows.length;
    if (counter === undefined) this.unselected += gone;
    else this.counts[counter] += gone;
  }

  private count(counter: number, rows: ArrayLike<number>): void {
    const { frame, task, workshop } = this;
    this.counts[counter] += rows.length;
    for (let index = 0; index < rows.length && workshop.wantsExample(counter); index++) {
      const record = frame.records[rows[index]];
      this.places.push([counter, { file: workshop.files[fileOf(task, record)].name, line: task.lines[record] }]);
    }
  }

  private async rejectRepeats(rules: readonly KeyRule[], ask: Ask): Promise<void> {
    const { frame, task, verdicts, workshop } = this;
    const onlyCounts = typeof rules[0].repeat === "number";
    const repeats = await findRepeats(frame, rules, ask, onlyCounts ? undefined : verdicts.events);
    repeats.each((row, rule, file, line) => {
      const { repeat } = rules[rule];
      if (typeof repeat === "number") return this.count(repeat, [row]);
      const where = file === fileOf(task, frame.records[row]) ? "" : ` of ${workshop.files[file].name}`;
      verdicts.raise(frame.records[row], repeat, new Failure(`repeats line ${line}${where}`));
    });
  }

  private async collect(instruction: Of<"collect">, ask: Ask): Promise<void> {
    const { output, when } = instruction;
    const { operands } = this.workshop.plan.outputs[output];
    const key = this.workshop.keep(instruction, () => ({ operands, when }));
    const repeats = await findRepeats(this.frame, [key], ask);
    const repeated: number[] = [];
    repeats.each((row) => repeated.push(row));
    this.send(output, without(repeats.judged(), repeated));
  }

  private watch({ operands, when, see }: Of<"watch">): void {
    const { frame, task } = this;
    for (const row of this.rowsWhere(when)) {
      const values = operands.map((operand) => valueAt(frame.values(operand), row));
      see({ read: task.firstInRun + frame.records[row], values });
    }
  }

  private deliver({ to }: Of<"deliver">): void {
    const { rows, records } = this.frame;
    this.written = rows.length;
    for (let index = 0; index < rows.length; index++) {
      if (index === 0 || records[rows[index]] !== records[rows[index - 1]]) this.kept++;
    }
    const taken = new Map<number, Rows>();
    let rest = rows;
    for (const { output, when } of to) {
      const met = this.rowsWhere(when, rest);
      const earlier = taken.get(output);
      taken.set(output, earlier ? Int32Array.from([...earlier, ...met]).sort() : met);
      if (when) rest = without(rest, met);
    }
    for (const [output, met] of taken) this.send(output, met);
  }

  private send(output: number, rows: Rows, frame = this.frame, columnsOf?: (outlet: Outlet) => Column[]): void {
    const outlet = this.outlets[output];
    if (!outlet || rows.length === 0) return;
    const columns = columnsOf?.(outlet) ?? outlet.columnsOf(frame, this.workshop.plan.outputs[output].operands);
    const { defused, ...delivery } = outlet.deliver(frame, columns, rows);
    this.deliveries[output] = delivery;
    this.defused += defused;
  }

  private result(): TaskResult {
    const { task, verdicts, kept, written, counts, places, deliveries } = this;
    const rejects = new Rejects(this.workshop, task, verdicts);
    this.send(REJECTS, rejects.frame.rows, rejects.frame, (outlet) => rejects.columns(outlet));
    const read = task.count;
    const skipped = task.skipped - task.filtered.filter((row) => row < task.skipped).length;
    const { rejected } = verdicts;
    const records = { read, skipped, filtered: read - skipped - rejected - kept, rejected, kept, written };
    const selected = read - skipped - this.unselected;
    return { records, selected, counts, places, ...rejects.survey(), defused: this.defused, deliveries };
  }
}
