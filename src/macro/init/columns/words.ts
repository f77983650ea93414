// Columns of booleans and of addresses.

import { type Column, type Finding, mostly } from "./column.js";

const EMAIL = /^[^@\s]+@[^@\s.]+(\.[^@\s.]+)+$/;
const ANSWERS = [
  ["yes", "no"],
  ["y", "n"],
  ["t", "f"],
  ["oui", "non"],
  ["ja", "nein"],
];

/** Only true and false become booleans, as other words would be replaced by those. */
export function findBooleans({ values }: Column): Finding | undefined {
  const otherThan = (words: readonly string[]): Column["values"] =>
    values.filter(({ text }) => !words.includes(text.toLowerCase()));
  if (mostly(values, /^(true|false)$/i)) {
    const respells = values.some(({ text }) => /^(true|false)$/i.test(text) && text !== text.toLowerCase());
    return { what: "true or false", misfits: otherThan(["true", "false"]), declaration: { type: "boolean" }, respells };
  }
  if (!mostly(values, /^\p{L}{1,4}$/u)) return undefined;
  // A third answer is an answer, however rare.
  const answers = ANSWERS.find(
    (pair) => otherThan(pair).length === 0 && pair.every((word) => otherThan([word]).length > 0),
  );
  if (answers === undefined) return undefined;
  const check = { action: "reject-other-values", values: answers, ignoreCase: true };
  return { what: answers.join(" or "), misfits: [], check };
}

export function findAddresses({ values }: Column): Finding | undefined {
  if (!mostly(values, EMAIL)) return undefined;
  const check = { action: "reject-not-matching", pattern: EMAIL.source.slice(1, -1) };
  return { what: "an e-mail address", misfits: values.filter(({ text }) => !EMAIL.test(text)), check };
}
