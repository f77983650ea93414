import { bisectRight } from "d3-array";
import { Dictionary } from "../batches/dictionary.js";
import { grown, viewOf } from "../batches/memory.js";
import { keepLoaded } from "../batches/preloading.js";
import type { Answers, Keys, Question } from "../steps/turns.js";

/** Keys are spread over this many dictionaries, so that none has to grow by more than a small share of them all. */
const SHARD_BITS = 4;
const MOST_EXPECTED = 2 ** 30;

class Shard {
  readonly keys = new Dictionary();
  /** By code, where the key was first met. */
  places = new Float64Array(32);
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
    for (const { keys } of shards) keys.list.expected = Math.min(Math.ceil((keys.size + hashes.length / shards.length) * outlook), MOST_EXPECTED) | 0;
    this.preload();
  }

  private preload(): void {
    const { shards, hashes } = this;
    let bits = 0;
    for (let index = 0; index < hashes.length; index++) {
      bits |= shards[hashes[index] >>> (32 - SHARD_BITS)].keys.preload(hashes[index]);
    }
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
    if (code === shard.places.length) shard.places = grown(shard.places, Math.ceil(code * shard.keys.list.growth) + 1);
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
  answer({ rules: given, mayClaim, files, lines }: Question & { kind: "keys" }, outlook: number): Answers["keys"] {
    const rules = given.map((keys, position) => {
      const rule = (this.rules[position] ??= new Rule());
      rule.open(keys, outlook);
      return rule;
    });
    const found: number[] = [];
    const last = rules.length - 1;
    for (let index = 0; index < lines.length; index++) {
      while (this.offsets.length <= files[index]) this.offsets.push(this.highest + 1);
      const place = this.offsets[files[index]] + lines[index];
      if (place > this.highest) this.highest = place;
      // The last rule can look and claim at once, since by then all the others have been heard.
      let claims = mayClaim[index] === 1;
      for (let rule = 0; rule <= last; rule++) {
        const first = rules[rule].meet(index, claims && rule === last ? place : -1);
        if (first < 0) continue;
        const firstFile = this.fileAt(first);
        found.push(index, rule, firstFile, first - this.offsets[firstFile]);
        claims = false;
      }
      for (let rule = 0; claims && rule < last; rule++) rules[rule].meet(index, place);
    }
    return new Float64Array(found);
  }

  private fileAt(place: number): number {
    return bisectRight(this.offsets, place) - 1;
  }
}
