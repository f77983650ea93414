// Made-up CSV files, and the same records as plain values.
import fc from "fast-check";

/** Texts that some reader, writer or key treats specially. */
const AWKWARD = [
  ...["", "", "a", "A", "b", "a,b", "1;5", 'say "hi"', '"', "two\nlines", "cr\r\nlf", " outer ", "tab\there", "x|y"],
  ...[
    "=SUM(A1)",
    "-12.5",
    "@ada",
    "+cmd|x",
    "back\\slash",
    "é",
    "e\u0301",
    "日本語",
    "😀",
    "a\u001fb",
    "\u001e",
    "0090",
  ],
  "long ".repeat(60).trim(),
];
const TEAMS = ["IT", "it", "HR", "Sales", "R,D", "", ""];
const AMOUNTS = ["1", "2.5", "-40", "0.1", "1000000", "7", "", "many"];

export const COLUMNS = ["id", "team", "name", "note", "amount"];

/** By a record's place between 0 and 1: whether its note is like no other. */
const SPREADS = {
  few: () => false,
  distinct: () => true,
  opening: (place) => place > 0.4,
  closing: (place) => place < 0.4,
  swinging: (place) => Math.floor(place * 6) % 2 === 1,
};

/** Thousands of records come from one seed, since fast-check would take seconds to draw them. */
export function tables(least, most) {
  return fc.record({
    seed: fc.integer({ min: 1, max: 2 ** 30 }),
    count: fc.noBias(fc.integer({ min: least, max: most })),
    spread: fc.constantFrom(...Object.keys(SPREADS)),
    delimiter: fc.constantFrom(",", ";", "\t"),
    lineEnd: fc.constantFrom("\n", "\r\n"),
    quotesAll: fc.boolean(),
    hasDamage: fc.boolean(),
  });
}

/** A record has `values`, with null for empty, unless it is malformed. `text` is what it takes up in the file. */
export function tableOf({ seed, count, spread, delimiter, lineEnd, quotesAll, hasDamage }) {
  let state = seed;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const pick = (choices) => choices[below(choices.length)];
  const field = (text) =>
    quotesAll || text.includes(delimiter) || /["\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;

  const records = [];
  for (let at = 0, line = 2; at < count; at++) {
    const note = pick(AWKWARD) + (SPREADS[spread](at / count) ? `${at}` : "");
    const texts = [`k${below(8) === 0 ? below(at + 1) : at}`, pick(TEAMS), pick(AWKWARD), note, pick(AMOUNTS)];
    // A malformed record of several lines would be read as several.
    const isMalformed = hasDamage && at > 20 && !texts.join().includes("\n") && below(40) === 0;
    const blank = hasDamage && below(40) === 0 ? lineEnd : "";
    const text = [...texts, ...(isMalformed ? ["extra"] : [])].map(field).join(delimiter) + lineEnd + blank;
    const values = Object.fromEntries(COLUMNS.map((name, column) => [name, texts[column] || null]));
    records.push({ line, text, values: isMalformed ? undefined : values });
    line += text.split("\n").length - 1;
  }
  const header = COLUMNS.join(delimiter) + lineEnd;
  return { header, records, text: header + records.map(({ text }) => text).join("") };
}
