import { expect, test } from "vitest";
import { viewOf } from "../../src/engine/batches/memory.js";
import { copyBytes } from "../../src/engine/batches/spans.js";

test("copyBytes keeps bytes that spell a NaN, before and after the engine optimizes it", () => {
  const source = Buffer.from("616263646566f07f" + "010000000000f8ff" + "ffffffffffffffff" + "00".repeat(16), "hex");
  const target = Buffer.alloc(source.length);
  const [from, to] = [viewOf(source), viewOf(target)];
  let changed = 0;
  for (let round = 0; round < 200_000; round++) {
    copyBytes(from, 0, 24, to, 0);
    changed += Math.abs(source.compare(target));
  }
  expect(changed).toBe(0);
});
