import { InputError } from "../../values/errors.js";
import type { TextBlock } from "../text/blocks.js";
import { isBlank, pastLineBreak } from "../text/line-ends.js";
import type { LineCutter } from "../text/lines.js";
import type { Ruler } from "./ruler.js";

/** Steps through the lines or the records of a block. */
export interface Cutter extends Pick<LineCutter, "start" | "end" | "number" | "position" | "next"> {
  /** Whether the file ends inside this record. */
  readonly isCutShort?: boolean;
  readonly isAscii?: boolean;
  readonly hasTab?: boolean;
}

/** A file whose records all have one length. Its lines to skip are records. */
export interface RecordFile {
  readonly name: string;
  readonly recordLength: number;
  readonly skipLines: number;
  readonly skipEndLines: number;
  /** Whether each record has a line break after it all the same, as the first one shows. */
  hasLineBreaks?: boolean;
}

export class RecordCutter implements Cutter {
  start = 0;
  end = 0;
  number: number;
  position: number;
  isCutShort = false;
  /** For each whole record, where it ends and where the next one starts. */
  private readonly ends: number[] = [];
  private taken = 0;
  private shortEnd = -1;

  constructor(
    block: TextBlock,
    private readonly file: RecordFile,
    ruler: Ruler,
  ) {
    const { bytes, end: limit, last } = block;
    this.number = block.line - 1;
    this.position = block.start;
    for (let at = block.start; at < limit;) {
      const end = ruler.advance(at, limit, file.recordLength);
      if ((end === limit && !last) || (ruler.left > 0 && isBlank(bytes, at, end))) break;
      if (ruler.left < 0) throw splitCharacter(file, block.line + this.ends.length / 2);
      if (ruler.left > 0) this.shortEnd = end;
      const afterBreak = pastLineBreak(bytes, end, limit);
      file.hasLineBreaks ??= afterBreak > end;
      at = file.hasLineBreaks ? afterBreak : end;
      this.ends.push(end, at);
    }
    this.ends.length = Math.max(0, this.ends.length - file.skipEndLines * 2);
  }

  next(): boolean {
    while (this.taken < this.ends.length) {
      this.start = this.position;
      this.end = this.ends[this.taken++];
      this.position = this.ends[this.taken++];
      this.isCutShort = this.end === this.shortEnd;
      if (++this.number > this.file.skipLines) return true;
    }
    return false;
  }
}

function splitCharacter({ name, recordLength }: RecordFile, record: number): InputError {
  return new InputError(
    `${name}, record ${record}: after ${recordLength} bytes it ends inside a character. ` +
      `Check "recordLength", "unit" and "encoding".`,
  );
}
