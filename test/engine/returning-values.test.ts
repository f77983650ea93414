// A column that starts with distinct values leaves its dictionary, and gets it back in the middle of a batch if they
// turn out to repeat. Data that is sorted by day and then by product looks like this.
import { expect, test } from "vitest";
import { runBuilt } from "./built.js";

const MACRO = {
  reject: [{ action: "reject-matching", attribute: "code", pattern: ".*5" }],
  transform: [{ action: "compute", into: "up", value: "{dataset.code.toUpperCase()}" }],
};

test.each([
  { period: 20_000, count: 160_000, threads: 1 },
  { period: 20_000, count: 160_000, threads: 2, batchBytes: 100_000 },
  { period: 20_000, count: 320_000, threads: 3, batchBytes: 20_000 },
  { period: 5000, count: 150_000, threads: 1 },
  { period: 4500, count: 18_000, threads: 1, exactUpTo: 5000 },
])("values that come round again are worked out and counted right: %j", async (shape) => {
  const { period, count, exactUpTo, ...options } = shape;
  const codes = Array.from({ length: count }, (_, row) => `c${row % period}`);
  const input = `id,code\n${codes.map((code, row) => `${row},${code}\n`).join("")}`;
  const macro = { ...MACRO, statistics: { exactUpTo, top: period } };
  const { folder, statistics } = await runBuilt(macro, input, { ...options, outputs: { result: "result.csv" } });

  const expected = codes.flatMap((code, row) => (code.endsWith("5") ? [] : `${row},${code},${code.toUpperCase()}`));
  const rows = folder.read("result.csv").trim().split("\n").slice(1);
  expect([rows.length, rows.find((row, at) => row !== expected[at])]).toEqual([expected.length, undefined]);
  const { exact, distinct, top } = statistics.attributes.code;
  expect([exact, distinct, new Set(top.map((value) => value.count))]).toEqual([
    true,
    period,
    new Set([count / period]),
  ]);
});
