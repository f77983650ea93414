// Steps through the plainest spelling of XML. Each gives the place after what it read, or -1, and passes a -1 on.

const AMPERSAND = 0x26;
const CR = 0x0d;
const LESS_THAN = 0x3c;
const UNDERSCORE = 0x5f;
const X = 0x78;

export function after(bytes: Buffer, at: number, literal: string): number {
  if (at < 0 || at + literal.length > bytes.length) return -1;
  for (let index = 0; index < literal.length; index++) if (bytes[at + index] !== literal.charCodeAt(index)) return -1;
  return at + literal.length;
}

/** Text that stands for itself: no entity, no `_xHHHH_` and no CR. */
export function afterText(bytes: Buffer, at: number): number {
  for (; at >= 0 && at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === LESS_THAN) return at;
    if (byte === AMPERSAND || byte === CR || (byte === UNDERSCORE && bytes[at + 1] === X)) break;
  }
  return -1;
}

export function afterRunStart(bytes: Buffer, at: number): number {
  const bare = after(bytes, at, "<t>");
  return bare >= 0 ? bare : after(bytes, at, '<t xml:space="preserve">');
}
