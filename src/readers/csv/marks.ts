const ONES = 0x01010101;
const TOPS = 0x80808080 | 0;
/** Multiplying by this moves bits 0 and 4 of each of a word's bytes into its top byte. */
const GATHER = 0x01020408;

/**
 * A bit for each byte of a block, set if the byte is the delimiter, the quote or a control character, and for a few
 * others. Finding them all first takes no branch, and no field then has to wait for the search in the one before.
 */
export class Marks {
  /** The byte at position `at` is bit `at & 31` of number `at >> 5`. */
  bits = new Int32Array(0);
  private readonly delimiterWord: number;
  private readonly quoteWord: number;

  static suit(delimiter: number, quote: number): boolean {
    return delimiter < 0x80 && quote > 0x20 && quote < 0x40;
  }

  constructor(delimiter: number, quote: number) {
    this.delimiterWord = delimiter * ONES;
    // Turns the quote into 0x20 and leaves the control characters below it, so that one subtraction finds both.
    this.quoteWord = (quote ^ 0x20) * ONES;
  }

  /** Covers `start` to `end`, both included. There must be 32 bytes from `end` on. */
  find(view: DataView, start: number, end: number): void {
    if (this.bits.length <= end >> 5) this.bits = new Int32Array((view.byteLength >> 5) + 1);
    const { bits } = this;
    const delimiter = this.delimiterWord | 0;
    const quote = this.quoteWord | 0;
    for (let at = start & ~31; at <= end; at += 32) {
      bits[at >> 5] =
        eightBits(view, at, delimiter, quote) |
        (eightBits(view, (at + 8) | 0, delimiter, quote) << 8) |
        (eightBits(view, (at + 16) | 0, delimiter, quote) << 16) |
        (eightBits(view, (at + 24) | 0, delimiter, quote) << 24);
    }
  }
}

/** Subtracting from a byte sets its top bit if it was the smaller. */
function eightBits(view: DataView, at: number, delimiter: number, quote: number): number {
  const low = view.getInt32(at, true);
  const high = view.getInt32((at + 4) | 0, true);
  const lowTops = (((low ^ delimiter) - ONES) | ((low ^ quote) - 0x21212121)) & ~low & TOPS;
  const highTops = (((high ^ delimiter) - ONES) | ((high ^ quote) - 0x21212121)) & ~high & TOPS;
  return Math.imul((lowTops >>> 7) | (highTops >>> 3), GATHER) >>> 24;
}
