import fc from "fast-check";
import { InputError } from "../../src/values/errors.js";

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

/** What a reading gives, or the message of its InputError. Any other exception fails the test. */
export function outcomeOf(reading) {
  return reading.catch((error) => {
    if (error instanceof InputError) return error.message;
    throw error;
  });
}
