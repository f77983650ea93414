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
