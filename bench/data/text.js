export const pad = (number, width) => String(number).padStart(width, "0");

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A different made-up word for each number. */
export function wordOf(number) {
  const syllable = "bdfgklmnprstvz"[number % 14] + "aeiou"[Math.floor(number / 14) % 5];
  return number < 70 ? syllable : syllable + wordOf(Math.floor(number / 70) - 1);
}

export const quoted = (text) => `"${text.replaceAll('"', '""')}"`;

const quotedIfNeeded = (text) => (/[",\n]/.test(text) ? quoted(text) : text);

/** The lines of a table with a header. `line` makes one from a list of texts. */
export function* table(records, line) {
  let isFirst = true;
  for (const record of records) {
    if (isFirst) yield line(Object.keys(record));
    isFirst = false;
    yield line(Object.values(record));
  }
}

export const csvLine = (texts, { delimiter = ",", lineEnd = "\n", field = quotedIfNeeded } = {}) =>
  texts.map(field).join(delimiter) + lineEnd;

export const csv = (records, spelling) => table(records, (texts) => csvLine(texts, spelling));
