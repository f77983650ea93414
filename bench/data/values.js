// A column of each kind that actions work on. The file has either few distinct values in all of them, or no repeat.
import { seeded } from "./random.js";
import { pad, wordOf } from "./text.js";

export const codeOf = (n) => `K-${pad(n, 8)}`;

const MINUTE = 60_000;

export function* values(rows, distinct, seed) {
  const { below } = seeded(seed);
  for (let row = 0; row < rows; row++) {
    // Steps of a prime visit every number once, out of order.
    const n = distinct < rows ? below(distinct) : (row * 1_000_003 + seed) % rows;
    const word = wordOf(n);
    yield {
      code: codeOf(n),
      text: `Zoé ${word} and ${wordOf(n % 10_000)}`,
      amount: (n * 1.37).toFixed(2),
      time: new Date(Date.UTC(2000, 0, 1) + n * 7 * MINUTE).toISOString().slice(0, 19),
      dn: `cn=${word},ou=users,dc=acme,dc=com`,
      html: `<b>${word}</b> &amp; co`,
      list: `${word}|staff|${word}`,
      sparse: row % 3 === 0 ? word : "",
    };
  }
}

/** A reference table that has every code of `values`. */
export function* codes(rows) {
  for (let n = 0; n < rows; n++) yield { code: codeOf(n), label: wordOf(n) };
}

/** Keys that all differ, and then the first and the last again. */
export function* keys(count) {
  for (let n = 0; n < count; n++) yield { key: codeOf(n) };
  yield* [{ key: codeOf(0) }, { key: codeOf(count - 1) }];
}
