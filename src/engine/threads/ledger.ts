import type { Value } from "../../values/value.js";
import type { Numbering } from "../../writers/merge/numbering.js";
import type { Answer, Question } from "../steps/turns.js";
import { KeyLedger } from "./key-ledger.js";

/** What one instruction has learnt from the batches so far, and the batches that have come before their turn. */
class Page {
  private next = 0;
  private readonly early = new Map<number, () => void>();
  private position = 0;
  private part = -1;
  private carried: Value = null;
  private keys: KeyLedger | undefined;

  take(batch: number, reply: () => void): void {
    this.early.set(batch, reply);
    for (let due; (due = this.early.get(this.next)); this.early.delete(this.next++)) due();
  }

  answer(question: Question, outlook: number, numbering?: Numbering): Answer {
    if (question.kind === "keys") return (this.keys ??= new KeyLedger()).answer(question, outlook);
    if (question.kind === "position" && question.keyed && numbering)
      return numbering.numbersFor(question.keyed.sequence, question.keyed.keys);
    if (question.kind === "position") return (this.position += question.count) - question.count;
    const before = question.part === this.part ? this.carried : null;
    this.part = question.part;
    this.carried = question.last ?? before;
    return before;
  }
}

export type Listener = (instruction: number, question: Question) => void;

/** Answers the questions of all threads, for each instruction in the order of the batches. */
export class Ledger {
  /** 0 where the size of the input is not known. */
  expectedBatches = 0;
  private readonly pages: Page[] = [];

  constructor(
    private readonly numbering?: Numbering,
    private readonly listener?: Listener,
  ) {}

  /** May call `reply` at once, and then those of later batches that were waiting. */
  ask(batch: number, instruction: number, question: Question, reply: (answer: Answer) => void): void {
    this.listener?.(instruction, question);
    const page = (this.pages[instruction] ??= new Page());
    page.take(batch, () => reply(page.answer(question, this.expectedBatches / (batch + 1), this.numbering)));
  }
}
