// Files with random damage, and what every reader must make of them.
import fc from "fast-check";
import { expect } from "vitest";
import { InputError, SettingError } from "../../src/values/errors.js";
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
  const outcome = (text, given, batchBytes) => outcomeOf(readWith(reader, text, given, { batchBytes }));
  return fc.asyncProperty(texts, settings, fc.integer({ min: 1, max: 120 }), async (text, given, batchBytes) => {
    expect(await outcome(text, given, batchBytes)).toEqual(await outcome(text, given, 1 << 16));
  });
}

/** Copies of `bytes` with a few of them overwritten. */
export function damaged(bytes) {
  const change = fc.tuple(
    fc.noBias(fc.nat(bytes.length - 1)),
    fc.oneof(fc.noBias(fc.nat(255)), fc.constantFrom(0, 0x7f, 0x80, 0xff)),
    fc.constantFrom(1, 1, 1, 4),
  );
  return fc.array(change, { minLength: 1, maxLength: 3 }).map((changes) => {
    const copy = Buffer.from(bytes);
    for (const [at, byte, length] of changes) copy.fill(byte, at, Math.min(at + length, copy.length));
    return copy;
  });
}

/** What a reading gives, or the message of its refusal. Any other exception fails the test. */
export function outcomeOf(reading) {
  return reading.catch((error) => {
    if (error instanceof InputError || error instanceof SettingError) return error.message;
    throw error;
  });
}
