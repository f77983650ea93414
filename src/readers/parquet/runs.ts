/**
 * Decodes `count` integers of `width` bits, none above `highest`, from Parquet's mix of repeated and bit-packed runs.
 * hyparquet's decoder trusts the length of a run, so one damaged byte can exhaust time or memory.
 */
export function decodeRuns(bytes: Uint8Array, width: number, count: number, highest: number): Int32Array {
  if (width > 31) throw new RangeError("a run is too wide");
  const values = new Int32Array(count);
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
      unpack(bytes, at, width, values, done, end);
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

function unpack(bytes: Uint8Array, at: number, width: number, values: Int32Array, from: number, to: number): void {
  const mask = (2 ** width - 1) | 0;
  let spare = 0;
  let spareBits = 0;
  for (let index = from; index < to; index++) {
    let value = spare;
    if (spareBits >= width) {
      spare >>>= width;
    } else {
      let last: number;
      do {
        last = bytes[at++];
        value |= last << spareBits;
        spareBits += 8;
      } while (spareBits < width);
      spare = last >>> (8 - spareBits + width);
    }
    spareBits -= width;
    values[index] = value & mask;
  }
}
