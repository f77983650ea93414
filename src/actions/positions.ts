import { Dictionary, findText, internText } from "../engine/batches/dictionary.js";
import { grown } from "../engine/batches/memory.js";

/** From texts to positions. For millions of them it is quicker than a Map, and it stays outside the heap. */
export class Positions {
  private readonly dictionary = new Dictionary();
  private byCode = new Int32Array(0);

  get size(): number {
    return this.dictionary.size;
  }

  /** Notes the position of a new text. For one that is known, gives the position that it has. */
  claim(text: string, position: number): number | undefined {
    const { dictionary, size } = this;
    const code = internText(dictionary, text);
    if (code < size) return this.byCode[code];
    this.byCode = grown(this.byCode, code + 1);
    this.byCode[code] = position;
    return undefined;
  }

  find(text: string): number | undefined {
    const code = findText(this.dictionary, text);
    return code < 0 ? undefined : this.byCode[code];
  }
}
