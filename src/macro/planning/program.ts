import { readingSigns } from "../../engine/batches/signs.js";
import { derive, type Operand } from "../../expressions/operand.js";
import { type Conversion, converter } from "../../values/conversion.js";
import { type DateValue, eachItem } from "../../values/value.js";
import type { Macro } from "../macro.js";
import { Faults } from "./faults.js";
import type { AttributeState, Cause, Checkpoint, Instruction, PlannedOutput } from "./plan.js";
import { Sensitivity } from "./sensitivity.js";

/** An output whose sensitive columns are not known yet. */
export type DraftOutput = Omit<PlannedOutput, "sensitive">;

/** A plan while it is being made. */
export class Program {
  readonly instructions: Instruction[] = [];
  readonly faults: Faults;
  readonly sensitivity = new Sensitivity();
  /** The outputs after the result and the rejects. */
  readonly sideOutputs: DraftOutput[] = [];
  readonly checkpoints: Checkpoint[] = [];
  /** For each numbering, the value that its attribute was given. */
  readonly sequences = new Map<Operand, Operand>();
  readonly now: DateValue;
  counters = 0;
  private readonly causes = new Map<Cause, Operand[]>();
  private readonly scheduled = new Set<Operand>();
  private readonly signedTwins = new Map<Operand, Operand>();

  constructor(
    readonly macro: Macro,
    nowMillis: number,
  ) {
    this.faults = new Faults(macro);
    this.now = { millis: nowMillis, zone: "UTC" };
  }

  /** Those that the macro's declarations and actions can raise. */
  get events(): string[] {
    return [...this.causes.keys()].map(({ event }) => event);
  }

  counter(): number {
    return this.counters++;
  }

  cause(event: string, attributes: readonly string[], { typing = false } = {}): Cause {
    const cause = { order: this.causes.size, event, attributes, typing, counter: this.counter(), sensitive: false };
    this.causes.set(cause, []);
    return cause;
  }

  /** The detail of this cause may show these operands' values. */
  involve(cause: Cause, operands: readonly Operand[]): void {
    this.causes.get(cause)?.push(...operands);
  }

  check(verdict: Operand, cause: Cause): void {
    this.involve(cause, [verdict]);
    this.instructions.push({ op: "check", verdict, cause });
  }

  /** Has the ordered operands within this one meet the records that are in play at this point. */
  schedule(operand: Operand, when?: Operand): void {
    if (this.scheduled.has(operand)) return;
    this.scheduled.add(operand);
    for (const input of operand.inputs) this.schedule(input, when);
    if (operand.kind === "ordered") this.instructions.push({ op: "order", operand, when });
  }

  checkpoint(attributes: readonly AttributeState[], step?: Checkpoint["step"]): void {
    this.checkpoints.push({ after: this.instructions.at(-1)!, attributes, step });
  }

  /** Gives the output's number. */
  addOutput(output: DraftOutput): number {
    return this.sideOutputs.push(output) + 1;
  }

  /** `signed` is the same source text, with the signs of typed cells. */
  pair(text: Operand, signed: Operand): void {
    this.signedTwins.set(text, signed);
  }

  convert(value: Operand, conversion: Conversion): Operand {
    const convert = converter(conversion, this.now.millis);
    const signed = this.signedTwins.get(value);
    const shape = { type: conversion.type, list: value.list };
    return derive(shape, [signed ?? value], eachItem(signed ? readingSigns(convert) : (item) => convert(item)));
  }

  /** Call once every sensitive operand is marked. */
  maskDetails(): void {
    for (const [cause, operands] of this.causes)
      cause.sensitive = operands.some((operand) => this.sensitivity.holds(operand));
  }
}
