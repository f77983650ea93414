import type { DerivedOperand, JoinedOperand, Operand, Place } from "../../expressions/operand.js";
import { LIMITS } from "../../values/limits.js";
import { textOf } from "../../values/text.js";
import { type Outcome, TOO_MANY_CHARACTERS, type Value } from "../../values/value.js";
import { viewOf } from "../batches/memory.js";
import { FEWEST_TO_PRELOAD } from "../batches/preloading.js";
import { isOrdinary, type Rows } from "../batches/spans.js";
import { type Finding, numberInFile, type Task } from "../task.js";
import type { Workshop } from "../workshop.js";
import type { Subject } from "./codebook.js";
import { type Coded, type Coding, type Column, columnOf, ownCodes, sameCodes, Space, type Texts } from "./column.js";
import { fillTable, type Load } from "./derivation.js";
import { joinerOf } from "./joiner.js";
import { decodeCodes, decodeRows, rowsThatMayBeBlank } from "./strings.js";

const NOTHING = { apply: (): Value => null, seesFailures: false };
const CONCATENATION = {
  apply(...parts: unknown[]): Outcome {
    const texts = (parts as Value[]).map(textOf);
    const length = texts.reduce((sum, text) => sum + text.length, 0);
    return length > LIMITS.producedCharacters ? TOO_MANY_CHARACTERS : texts.join("");
  },
  seesFailures: false,
};

/** Works out operands for the rows of one batch, each when it is first needed and only for the rows then in play. */
export class Frame {
  protected readonly columns = new Map<Operand, Column>();
  private readonly decoded = new Map<Operand, Coded>();
  /** Undefined where codes turned out to be of no use. */
  private readonly codings = new Map<Subject, Coding | undefined>();
  private readonly varied = new Set<Subject>();
  private readonly pairings: [first: Int32Array, second: Int32Array, pairs: Coding][] = [];
  private readonly byRow: Coding;
  private readonly view: DataView;

  /** `rows` may only ever shrink. `records` has the row of the batch from which each row here comes. */
  constructor(
    readonly workshop: Workshop,
    readonly task: Task,
    public rows: Rows,
    readonly size = task.count,
    readonly records = ownCodes(size),
    readonly load: Load = { bytes: 0 },
  ) {
    this.byRow = { space: workshop.scratchSpace(task, size), codes: ownCodes(size) };
    this.view = viewOf(task.bytes);
  }

  /** As it is cheapest to have. */
  column(operand: Operand): Column {
    let column = this.columns.get(operand);
    if (column === undefined) this.columns.set(operand, (column = this.evaluate(operand)));
    return column;
  }

  /** As it is cheapest to write. Where a few texts repeat and may need care, each is spelt only once. */
  written(operand: Operand): Column {
    const column = this.column(operand);
    if (column.table || operand.kind !== "column" || operand.native || isOrdinary(column)) return column;
    const space = this.codings.get(operand.column)?.space;
    return space && space.size <= FEWEST_TO_PRELOAD ? this.values(operand) : column;
  }

  values(operand: Operand): Coded {
    const column = this.column(operand);
    if (column.table) return column;
    let coded = this.decoded.get(operand);
    if (coded === undefined) this.decoded.set(operand, (coded = this.decode(operand, column)));
    return coded;
  }

  /** For operands that an instruction works out. */
  define(operand: Operand, column: Column): void {
    this.columns.set(operand, column);
  }

  has(operand: Operand): boolean {
    return this.columns.has(operand);
  }

  /** Passes on what a histogram has found in these texts. `histogram` is any number that is its alone. */
  offer(operand: Operand, histogram: number, finding: Finding): void {
    const subject = subjectOf(operand);
    const coding = this.workshop.codebook.adopt(histogram, finding, this.rows.length);
    if (finding === "varied") this.varied.add(subject);
    else if (!this.codings.has(subject)) this.codings.set(subject, coding);
  }

  protected evaluate(operand: Operand): Column {
    switch (operand.kind) {
      case "column": {
        const { bytes, spans, width, positions, delimited } = this.task;
        const position = positions[operand.column];
        if (position < 0) return this.derive(operand, NOTHING);
        return { bytes, view: this.view, spans, first: position * 2, stride: width * 2, delimited };
      }
      case "place":
        return this.place(operand.place);
      case "derived":
        return (operand.onlyForBlanks && this.judgeBlanks(operand)) || this.derive(operand, operand, operand.volatile);
      case "joined":
        return this.join(operand);
      case "ordered":
        throw new Error("An ordered operand is needed before its turn.");
    }
  }

  private decode(operand: Operand, texts: Texts): Coded {
    const { rows, codings } = this;
    const subject = subjectOf(operand);
    if (!codings.has(subject))
      codings.set(subject, this.workshop.codebook.code(subject, texts, rows, this.varied.has(subject)));
    const coding = codings.get(subject);
    const coded = tabled(coding ?? this.byRow, operand);
    (coding ? decodeCodes : decodeRows)(texts, coded, rows, operand.kind === "column" && operand.native);
    return coded;
  }

  private derive(
    operand: Operand,
    derivation: Pick<DerivedOperand, "apply" | "seesFailures">,
    isVolatile = false,
  ): Coded {
    const inputs = operand.inputs.map((input) => this.values(input));
    const coded = tabled(isVolatile ? this.byRow : this.sharedCoding(inputs), operand);
    fillTable(coded, derivation, inputs, this.rows, this.load);
    return coded;
  }

  /** Nothing if the input has values or codes already. */
  private judgeBlanks(operand: DerivedOperand): Coded | undefined {
    const [input] = operand.inputs;
    const texts = this.column(input);
    if (texts.table || this.codings.get(subjectOf(input))) return undefined;
    const doubtful = rowsThatMayBeBlank(texts, this.rows);
    const given = tabled({ ...this.byRow, space: new Space(this.size, false) }, input);
    decodeCodes(texts, given, doubtful, input.kind === "column" && input.native);
    const coded = tabled(this.byRow, operand);
    coded.table.values.fill(null);
    fillTable(coded, operand, [given], doubtful, this.load);
    return coded;
  }

  /** Codes that are equal only where all of these are. */
  private sharedCoding(inputs: readonly Coded[]): Coding {
    const { constants } = this.workshop.codebook;
    let shared: Coding = { space: constants, codes: sameCodes(this.size) };
    for (const input of inputs) {
      if (input.space === constants || shared.space.determines(input.space)) continue;
      const isFiner = shared.space === constants || input.space.determines(shared.space);
      shared = isFiner ? input : this.paired(shared, input);
    }
    return shared;
  }

  private paired(first: Coding, second: Coding): Coding {
    const known = this.pairings.find(([one, other]) => one === first.codes && other === second.codes);
    if (known) return known[2];
    const pairs = this.workshop.codebook.pair(first, second, this.rows);
    if (pairs) this.pairings.push([first.codes, second.codes, pairs]);
    return pairs ?? this.byRow;
  }

  private join(operand: JoinedOperand): Column {
    const { workshop } = this;
    const { varying, writer } = workshop.keep(operand, () => joinerOf(operand.inputs));
    const parts = varying.map((part) => this.column(part));
    if (parts.some(({ table }) => table?.hasFailures)) return this.derive(operand, CONCATENATION);
    const sink = workshop.scratchSink(this.task);
    const spans = workshop.scratchNumbers(this.task, this.size * 2);
    writer.write(parts, this.rows, sink, spans);
    const isLong = (row: number): boolean => spans[row * 2 + 1] - spans[row * 2] > LIMITS.producedCharacters;
    const mayPassLimit = sink.length > LIMITS.producedCharacters && this.rows.some(isLong);
    return mayPassLimit ? this.derive(operand, CONCATENATION) : sink.marked(spans);
  }

  private place(place: Place): Coded {
    const { task } = this;
    if (place === "line") return columnOf(Array.from(task.lines.subarray(0, task.count)));
    if (place === "record") return columnOf(Array.from({ length: task.count }, (_, row) => numberInFile(task, row)));
    const codes = new Int32Array(task.count);
    const values = task.stretches.map(({ start, file }, code) => {
      const { name, modified } = this.workshop.files[file];
      codes.fill(code, start, task.stretches.at(code + 1)?.start);
      return place === "file" ? name : { millis: modified, zone: "UTC" };
    });
    return columnOf(values, codes);
  }
}

function subjectOf(operand: Operand): Subject {
  return operand.kind === "column" ? operand.column : operand;
}

function tabled({ space, codes }: Coding, operand: Operand): Coded {
  return { space, codes, table: space.tableOf(operand) };
}
