import { expect, test } from "vitest";
import { allRows, ByteSink } from "../../src/engine/batches/spans.js";
import { Histogram } from "../../src/statistics/histogram.js";
import { rankOf, Ranks } from "../../src/statistics/sample.js";

const LIMIT = 10_000;
const SLICE = 500;

/** Deals the texts out to `parts` histograms, a slice at a time, and merges those. */
function histogramOf(texts, parts) {
  const settings = { exactUpTo: LIMIT, exactBytes: Infinity, masks: true };
  const histograms = Array.from({ length: parts }, () => new Histogram(settings));
  for (let first = 0; first < texts.length; first += SLICE) {
    const slice = texts.slice(first, first + SLICE);
    const sink = new ByteSink();
    const spans = slice.flatMap((text) => [sink.length, (sink.write(text), sink.length)]);
    const ranks = new Ranks(Uint8Array.from(slice, (_, row) => rankOf(first + row)));
    const histogram = histograms[(first / SLICE) % parts];
    histogram.addCells(sink.marked(Int32Array.from(spans)), allRows(slice.length), ranks, new Int32Array(SLICE));
  }
  for (const other of histograms.slice(1)) histograms[0].merge(other.state);
  const { exact, distinct, counts } = histograms[0].summary();
  return { exact, distinct, top: [...counts.top(3)], shapes: histograms[0].topShapes(2) };
}

const cycle = (count, period) => Array.from({ length: count }, (_, row) => `v${row % period}`);

test.each([
  [6000, 6000],
  [LIMIT, LIMIT],
  [40_000, 5000],
  [40_000, LIMIT],
])("%i values that start all distinct and come to %i are counted exactly", (count, period) => {
  const whole = histogramOf(cycle(count, period), 1);
  expect(whole).toMatchObject({ exact: true, distinct: period });
  expect(whole.top).toEqual(["v0", "v1", "v10"].map((value) => ({ value, count: count / period })));
  expect(whole.shapes[0]).toEqual({ value: "ANNNN", count: ((period - 1000) * count) / period });
  expect(histogramOf(cycle(count, period), 2)).toEqual(whole);
});

test.each([LIMIT + 1, 10_800, 60_000])("%i distinct values are estimated, alike in any number of parts", (period) => {
  const texts = [...cycle(period, period), ...Array(300).fill("v7")];
  const whole = histogramOf(texts, 1);
  expect(whole.exact).toBe(false);
  expect(Math.abs(whole.distinct / period - 1)).toBeLessThan(0.02);
  expect(whole.top[0].value).toBe("v7");
  expect(Math.abs(whole.top[0].count - 301)).toBeLessThan(10);
  for (const parts of [2, 12]) expect(histogramOf(texts, parts)).toEqual(whole);
});
