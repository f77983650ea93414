/** Marsaglia's xorshift, which gives the same numbers for a seed on every machine. */
export function seeded(seed) {
  let bits = Math.imul(seed + 1, 0x9e3779b9) || 1;
  const random = () => {
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    bits ^= bits << 5;
    return (bits >>> 0) / 2 ** 32;
  };
  const below = (limit) => Math.floor(random() * limit);
  return { random, below, pick: (list) => list[below(list.length)] };
}
