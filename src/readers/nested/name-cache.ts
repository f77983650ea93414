const SLOTS = 2048;

interface Known<Meaning> {
  readonly scope: number;
  readonly length: number;
  readonly words: Int32Array;
  readonly meaning: Meaning;
}

/**
 * Remembers what names in the bytes stand for within a scope, so that one that comes again needs no string. It may
 * forget. It reads up to three bytes past a name.
 */
export class NameCache<Meaning> {
  readonly #slots = new Array<Known<Meaning> | undefined>(SLOTS).fill(undefined);

  get(scope: number, view: DataView, start: number, end: number): Meaning | undefined {
    const first = slotOf(scope, view, start, end);
    for (let slot = first; slot < first + 2; slot++) {
      const known = this.#slots[slot];
      if (known === undefined || known.scope !== scope || known.length !== end - start) continue;
      const { words } = known;
      let same = 0;
      while (same < words.length && words[same] === wordAt(view, start + 4 * same, end)) same++;
      if (same === words.length) return known.meaning;
    }
    return undefined;
  }

  set(scope: number, view: DataView, start: number, end: number, meaning: Meaning): Meaning {
    const slot = slotOf(scope, view, start, end);
    const words = new Int32Array(Math.ceil((end - start) / 4)).map((_, at) => wordAt(view, start + 4 * at, end));
    this.#slots[slot + 1] = this.#slots[slot];
    this.#slots[slot] = { scope, length: end - start, words, meaning };
    return meaning;
  }

  clear(): void {
    this.#slots.fill(undefined);
  }
}

/** Four bytes, with zeros for those from `end` on. */
function wordAt(view: DataView, at: number, end: number): number {
  const word = view.getInt32(at, true);
  return end - at >= 4 ? word : word & ((1 << ((end - at) << 3)) - 1);
}

/** The first of two slots. */
function slotOf(scope: number, view: DataView, start: number, end: number): number {
  let hash = scope;
  for (let at = start; at < end; at += 4)
    hash = Math.imul(hash ^ (hash >>> 15) ^ wordAt(view, at, end), 0x9e3779b1 | 0);
  return (hash >>> 21) & (SLOTS - 2);
}
