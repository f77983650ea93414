import { viewOf } from "../../engine/batches/memory.js";

/** What one word holds at any bit offset, and more than the longest dictionary needs. */
const WIDEST = 25;

/**
 * Decodes `count` integers of `width` bits, none above `highest`, from Parquet's mix of repeated and bit-packed runs.
 * hyparquet's decoder trusts the length of a run, so one damaged byte can exhaust time or memory.
 */
export function decodeRuns(bytes: Uint8Array, width: number, count: number, highest: number): Int32Array {
  if (width > WIDEST) throw new RangeError("a run is too wide");
  const values = new Int32Array(count);
  const words = viewOf(Buffer.concat([bytes], bytes.length + 4));
  let at = 0;
  for (let done = 0; done < count && width > 0;) {
    let header = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      if (at >= bytes.length) throw new RangeError("a page ends within a run");
      header |= (bytes[at] & 0x7f) << shift;
      more = bytes[at++] >= 0x80;
    }
    const length = header >>> 1;
    const isPacked = (header & 1) === 1;
    const end = Math.min(count, done + (isPacked ? length * 8 : length));
    const size = Math.ceil(((isPacked ? end - done : 1) * width) / 8);
    if (at + size > bytes.length) throw new RangeError("a page ends within a run");
    if (isPacked) {
      unpack(words, at, width, values, done, end);
    } else {
      let value = 0;
      for (let byte = 0; byte < size; byte++) value |= bytes[at + byte] << (byte * 8);
      values.fill(value, done, end);
    }
    at += size;
    done = end;
  }
  for (let index = 0; index < count; index++) {
    if (values[index] >>> 0 > highest) throw new RangeError("a run holds an impossible value");
  }
  return values;
}

function unpack(words: DataView, at: number, width: number, values: Int32Array, from: number, to: number): void {
  const mask = (1 << width) - 1;
  for (let index = from, bit = 0; index < to; index++, bit += width) {
    values[index] = (words.getInt32(at + (bit >>> 3), true) >>> (bit & 7)) & mask;
  }
}
