import { Dictionary } from "../engine/batches/dictionary.js";
import { grown } from "../engine/batches/memory.js";
import { hashBytes } from "../engine/batches/hash.js";
import { ByteSink } from "../engine/batches/spans.js";

/** From texts to positions. For millions of them it is quicker than a Map, and it stays outside the heap. */
export class Positions {
  private readonly dictionary = new Dictionary();
  private readonly scratch = new ByteSink();
  private byCode = new Int32Array(0);

  get size(): number {
    return this.dictionary.size;
  }

  /** Notes the position of a new text. For one that is known, gives the position that it has. */
  claim(text: string, position: number): number | undefined {
    const { dictionary, scratch, size } = this;
    const hash = this.stage(text);
    const code = dictionary.intern(scratch.view, 0, scratch.length, hash);
    if (code < size) return this.byCode[code];
    this.byCode = grown(this.byCode, code + 1);
    this.byCode[code] = position;
    return undefined;
  }

  find(text: string): number | undefined {
    const { dictionary, scratch } = this;
    const hash = this.stage(text);
    const code = dictionary.find(scratch.view, 0, scratch.length, hash);
    return code < 0 ? undefined : this.byCode[code];
  }

  /** Puts the text's bytes in the scratch sink, and gives their hash. */
  private stage(text: string): number {
    const { scratch } = this;
    scratch.length = 0;
    scratch.write(text);
    return hashBytes(scratch.view, 0, scratch.length);
  }
}
