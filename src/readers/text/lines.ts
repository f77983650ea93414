import { viewOf } from "../../engine/batches/memory.js";
import { LIMITS } from "../../values/limits.js";
import type { TextBlock } from "./blocks.js";
import { FORM_FEED, isLineBreak, pastLineBreak, TAB } from "./line-ends.js";

/**
 * Steps through the whole lines of a block. When they run out, it has the block keep the unfinished one; call the
 * block's `keep` after that to keep more.
 */
export class LineCutter {
  /** The line's text, without its line break or a form feed that opens it. */
  start = 0;
  end = 0;
  /** If true, the line is all ASCII. */
  isAscii = false;
  hasTab = false;
  /** From 1. */
  number: number;
  /** Where the following line starts. */
  position: number;
  private readonly view: DataView;

  constructor(private readonly block: TextBlock) {
    this.number = block.line - 1;
    this.position = block.start;
    this.view = viewOf(block.bytes);
  }

  next(): boolean {
    const { block, view } = this;
    const { bytes, end: limit } = block;
    let start = this.position;
    let end = start;
    let all = 0;
    this.hasTab = false;
    for (; ; end++) {
      // Four bytes at a time, up to the first that is no greater than CR.
      let low = 0;
      for (; end < limit; end += 4) {
        const word = view.getInt32(end, true);
        all |= word;
        low = (word - 0x0e0e0e0e) & ~word & 0x80808080;
        if (low !== 0) break;
      }
      if (low !== 0) end += (31 - Math.clz32(low & -low)) >> 3;
      if (end >= limit || isLineBreak(bytes[end])) break;
      if (bytes[end] === TAB) this.hasTab = true;
    }
    if (end >= limit) {
      if (!block.last || start === limit) {
        block.keep(start, this.number + 1);
        return false;
      }
      end = limit;
    }
    this.number++;
    if (end - start > LIMITS.recordBytes) throw block.tooLong(this.number);
    while (start < end && bytes[start] === FORM_FEED) start++;
    this.isAscii = (all & 0x80808080) === 0;
    this.start = start;
    this.end = end;
    this.position = pastLineBreak(bytes, end, limit);
    return true;
  }
}
