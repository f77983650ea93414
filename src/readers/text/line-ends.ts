export const TAB = 0x09;
export const LF = 0x0a;
export const FORM_FEED = 0x0c;
export const CR = 0x0d;
export const SPACE = 0x20;

export function isLineBreak(byte: number): boolean {
  return byte === LF || byte === CR;
}

/** The position after the LF, CRLF or CR at `at`, or `at` if there is none. */
export function pastLineBreak(bytes: Uint8Array, at: number, end: number): number {
  if (at < end && bytes[at] === CR) at++;
  return at < end && bytes[at] === LF ? at + 1 : at;
}

/** Whether a range holds nothing but spaces, tabs, form feeds and line breaks. */
export function isBlank(bytes: Uint8Array, start: number, end: number): boolean {
  while (start < end && (bytes[start] === SPACE || (bytes[start] >= TAB && bytes[start] <= CR))) start++;
  return start >= end;
}

export function holdsAt(bytes: Uint8Array, at: number, end: number, sought: Uint8Array): boolean {
  if (at + sought.length > end) return false;
  for (let offset = 0; offset < sought.length; offset++) if (bytes[at + offset] !== sought[offset]) return false;
  return true;
}

/** What counts as the end of a line: a line break or, where a file has one, its own mark with any line break after it. */
export class LineEnds {
  constructor(readonly mark?: Uint8Array) {}

  /** The position after the line end that starts at `at`, or `at` if none does. */
  past(bytes: Uint8Array, at: number, end: number): number {
    const { mark } = this;
    if (mark === undefined || !holdsAt(bytes, at, end, mark)) return pastLineBreak(bytes, at, end);
    return isLineBreak(mark[mark.length - 1]) ? at + mark.length : pastLineBreak(bytes, at + mark.length, end);
  }

  /** The start of the line after the one that holds `from`, or -1 if that line does not end in this range. */
  nextLine(bytes: Uint8Array, from: number, end: number): number {
    const opener = this.mark?.[0] ?? LF;
    for (let at = from; at < end; at++) {
      if (bytes[at] > CR && bytes[at] !== opener) continue;
      const after = this.past(bytes, at, end);
      if (after > at) return after;
    }
    return -1;
  }

  /** The start of the line that ends, with its line end if it has one, at `end`. */
  lineBefore(bytes: Uint8Array, start: number, end: number): number {
    for (let at = end - 1; at >= start; at--) {
      const after = this.past(bytes, at, end);
      if (after > at && after < end) return after;
    }
    return start;
  }

  count(bytes: Uint8Array, start: number, end: number): number {
    let lines = 0;
    for (let at = start; (at = this.nextLine(bytes, at, end)) >= 0;) lines++;
    return lines;
  }
}
