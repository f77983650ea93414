import { bisectRight } from "d3-array";
import { Dictionary } from "../batches/dictionary.js";
import { grown, viewOf } from "../batches/memory.js";
import { keepLoaded } from "../batches/preloading.js";
import type { Answers, Keys, Question } from "../steps/turns.js";

/** Keys are spread over this many dictionaries, so that none has to grow by more than a small share of them all. */
const SHARD_BITS = 4;
const MOST_EXPECTED = 2 ** 30;
/** Each key lies on a page of its own, and a core keeps track of only so many pages. */
const KEYS_PER_SLICE = 128;

type KeyQuestion = Question & { kind: "keys" };

class Shard {
  readonly keys = new Dictionary();
  /** By code, where the key was first met. */
  places = new Float64Array(32);

  /** `outlook` is as for `answer`. */
  expect(more: number, outlook: number): void {
    const { list, size } = this.keys;
    list.expected = Math.min(Math.ceil((size + more) * outlook), MOST_EXPECTED) | 0;
  }

  grow(): void {
    this.places = grown(this.places, Math.ceil(this.places.length * this.keys.list.growth) + 1);
  }
}

/** One rule's keys in a question, and all that it has met before. */
class Rule {
  private readonly shards = Array.from({ length: 1 << SHARD_BITS }, () => new Shard());
  private view = viewOf(new Uint8Array());
  private spans: Int32Array = new Int32Array();
  private hashes: Int32Array = new Int32Array();

  open({ bytes, spans, hashes }: Keys, outlook: number): void {
    [this.view, this.spans, this.hashes] = [viewOf(bytes), spans, hashes];
    const { shards } = this;
    for (const shard of shards) shard.expect(hashes.length / shards.length, outlook);
  }

  preload(from: number, to: number): void {
    const { shards, hashes } = this;
    let bits = 0;
    for (let index = from; index < to; index++)
      bits |= shards[hashes[index] >>> (32 - SHARD_BITS)].keys.preload(hashes[index]);
    keepLoaded(bits);
  }

  /** Where the key at `index` was first met, or -1. With a `place`, a new key is remembered. */
  meet(index: number, place: number): number {
    const start = this.spans[index * 2];
    const end = this.spans[index * 2 + 1];
    if (start === end) return -1;
    const hash = this.hashes[index];
    const shard = this.shards[hash >>> (32 - SHARD_BITS)];
    const { size } = shard.keys;
    const code =
      place < 0 ? shard.keys.find(this.view, start, end, hash) : shard.keys.intern(this.view, start, end, hash);
    if (code < size) return code < 0 ? -1 : shard.places[code];
    if (code === shard.places.length) shard.grow();
    shard.places[code] = place;
    return -1;
  }
}

/** Every key that has been claimed, once, as bytes. A place is a line, counted on through all the files. */
export class KeyLedger {
  private readonly rules: Rule[] = [];
  /** For each file, the place of its line 0. */
  private readonly offsets: number[] = [];
  private highest = -1;

  /** `outlook` is how many times as long as it has been so far the input is expected to be. */
  answer(question: KeyQuestion, outlook: number): Answers["keys"] {
    const { rules } = this;
    question.rules.forEach((keys, position) => (rules[position] ??= new Rule()).open(keys, outlook));
    const found: number[] = [];
    for (let from = 0; from < question.lines.length; from += KEYS_PER_SLICE) {
      const to = Math.min(from + KEYS_PER_SLICE, question.lines.length);
      for (const rule of rules) rule.preload(from, to);
      this.judge(question, from, to, found);
    }
    return new Float64Array(found);
  }

  private judge({ mayClaim, files, lines }: KeyQuestion, from: number, to: number, found: number[]): void {
    const { rules, offsets } = this;
    const last = rules.length - 1;
    for (let index = from; index < to; index++) {
      while (offsets.length <= files[index]) offsets.push(this.highest + 1);
      const place = offsets[files[index]] + lines[index];
      if (place > this.highest) this.highest = place;
      // The last rule can look and claim at once, since by then all the others have been heard.
      let claims = mayClaim[index] === 1;
      for (let rule = 0; rule <= last; rule++) {
        const first = rules[rule].meet(index, claims && rule === last ? place : -1);
        if (first < 0) continue;
        this.note(index, rule, first, found);
        claims = false;
      }
      for (let rule = 0; claims && rule < last; rule++) rules[rule].meet(index, place);
    }
  }

  private note(index: number, rule: number, firstPlace: number, found: number[]): void {
    const file = bisectRight(this.offsets, firstPlace) - 1;
    found.push(index, rule, file, firstPlace - this.offsets[file]);
  }
}
