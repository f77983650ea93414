// Large buffers are shared, so that they reach another thread without a copy, and reused, because fresh pages cost
// more than filling them does.

const SMALLEST = 4096;
const MOST_IDLE_BYTES = 48 * 1024 * 1024;

const idle = new Map<number, SharedArrayBuffer[]>();
let idleBytes = 0;

/** At least `size` bytes, with anything in them. */
export function allocate(size: number): SharedArrayBuffer {
  const rounded = 2 ** Math.ceil(Math.log2(Math.max(size, SMALLEST)));
  const reused = idle.get(rounded)?.pop();
  if (reused === undefined) return new SharedArrayBuffer(rounded);
  idleBytes -= rounded;
  return reused;
}

/** Hands back a view of what `allocate` gave. Nothing may use it afterwards. */
export function release({ buffer }: ArrayBufferView): void {
  if (!(buffer instanceof SharedArrayBuffer) || idleBytes + buffer.byteLength > MOST_IDLE_BYTES) return;
  const peers = idle.get(buffer.byteLength);
  if (peers) peers.push(buffer);
  else idle.set(buffer.byteLength, [buffer]);
  idleBytes += buffer.byteLength;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Copies a short range four bytes at a time. */
export function copyWords(source: DataView, start: number, end: number, target: DataView, to: number): void {
  let from = start;
  for (; from + 4 <= end; from += 4, to += 4) target.setInt32(to, source.getInt32(from, true), true);
  while (from < end) target.setUint8(to++, source.getUint8(from++));
}

/** The same numbers, with room for at least `length`. */
export function grown<Numbers extends Uint8Array | Int32Array | Float64Array>(
  numbers: Numbers,
  length: number,
): Numbers {
  if (length <= numbers.length) return numbers;
  const larger = new (numbers.constructor as new (length: number) => Numbers)(Math.max(length, numbers.length * 2));
  larger.set(numbers);
  return larger;
}
