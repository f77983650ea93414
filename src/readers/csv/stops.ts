/** A byte four times over, for `nextStop`. */
export function wordOf(byte: number): number {
  return Math.imul(byte, 0x01010101);
}

/**
 * The position of the next byte that is the one in `word` or no greater than CR, of which there must be one. It takes
 * four bytes at a time: subtracting from a byte sets its top bit only if it was the smaller, or was set before.
 */
export function nextStop(view: DataView, at: number, word: number): number {
  for (; ; at += 4) {
    const four = view.getInt32(at, true);
    const other = four ^ word;
    const flags = (((other - 0x01010101) & ~other) | ((four - 0x0e0e0e0e) & ~four)) & 0x80808080;
    if (flags !== 0) return at + ((31 - Math.clz32(flags & -flags)) >> 3);
  }
}
