// Properties that hold for every reader of text, on files with random damage.
import fc from "fast-check";
import { expect } from "vitest";
import { RediscoverError } from "../../src/values/errors.js";
import { readWith } from "./reader.js";

/** One of the texts after a few cuts and insertions of these pieces. */
export function mutated(texts, pieces) {
  const edit = fc.tuple(fc.nat(), fc.constantFrom(0, 0, 1, 1, 2, 9, 1e6), fc.constantFrom("", "", ...pieces));
  return fc.tuple(fc.constantFrom(...texts), fc.array(edit, { maxLength: 4 })).map(([text, edits]) =>
    edits.reduce((edited, [place, cut, piece]) => {
      const at = place % (edited.length + 1);
      return edited.slice(0, at) + piece + edited.slice(at + cut);
    }, text),
  );
}

/** Holds if the reader ends with records or a clear error, and with the same ones for any size of batch. */
export function endsAlikeInAnyBatches(reader, texts, settings = fc.constant({})) {
  const outcome = (text, given, batchBytes) =>
    readWith(reader, text, given, { batchBytes }).catch((error) => {
      if (!(error instanceof RediscoverError)) throw error;
      return error.message;
    });
  return fc.asyncProperty(texts, settings, fc.integer({ min: 1, max: 120 }), async (text, given, batchBytes) => {
    expect(await outcome(text, given, batchBytes)).toEqual(await outcome(text, given, 1 << 16));
  });
}
