import fs from "node:fs";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonLines } from "../support/command.js";
import { holds } from "../support/property.js";
import { runBuilt, tinyBatches } from "./built.js";
import { macros, plainRun } from "./plain-run.js";
import { tableOf, tables } from "./records.js";

/** Names the first row that differs, where a diff of thousands would take minutes. */
function expectRows(actual, expected) {
  const at = expected.findIndex((row, position) => JSON.stringify(row) !== JSON.stringify(actual[position]));
  expect({ at, row: actual[at] }).toEqual({ at, row: expected[at] });
  expect(actual.length).toBe(expected.length);
}

function expectPlain({ statistics, folder }, macro, records) {
  const plain = plainRun(macro, records);
  const rejects = jsonLines(folder.read("rejects.jsonl")).map(({ _line, _events }) => [_line, ..._events]);
  expectRows(rejects, plain.rejects);
  expectRows(jsonLines(folder.read("result.jsonl")), plain.result);
  for (const [path, rows] of plain.collected) expectRows(jsonLines(folder.read(path)), rows);
  expect(statistics.records).toEqual({ ...plain.counts, written: plain.result.length });
}

/** All that a run gives, timings and file names aside. */
function essenceOf({ statistics, samples, folder }) {
  const unnamed = (key, value) => (["file", "_file", "path", "modified", "bytes"].includes(key) ? undefined : value);
  const files = statistics.files.map((file) => ({ ...file, name: undefined }));
  const names = fs.readdirSync(folder.root).filter((name) => name.endsWith(".jsonl"));
  return {
    figures: JSON.parse(JSON.stringify({ ...statistics, files, samples, timings: undefined }, unnamed)),
    lines: names.flatMap((name) =>
      folder
        .read(name)
        .replace(/"_file":"[^"]*"/g, "")
        .split("\n"),
    ),
  };
}

const countsOf = (values) =>
  values.reduce((counts, value) => counts.set(value, (counts.get(value) ?? 0) + 1), new Map());

test("the engine does what taking one record at a time does", () =>
  holds(
    fc.asyncProperty(
      macros(),
      tables(0, 400),
      fc.constantFrom(8, 1000, undefined),
      async (macro, shape, batchBytes) => {
        const { text, records } = tableOf(shape);
        expectPlain(await runBuilt(macro, text, { batchBytes }), macro, records);
      },
    ),
    60,
  ));

test.each(["few", "distinct", "opening", "closing", "swinging"])("so it does on a long column that is %s", (spread) =>
  holds(
    fc.asyncProperty(macros(), tables(30_000, 40_000), fc.constantFrom(1, 3), async (drawn, shape, threads) => {
      const step = { action: "replace-text", attribute: "note", find: "1", with: "," };
      const macro = { ...drawn, select: { ...drawn.select, max: undefined }, transform: [step, ...drawn.transform] };
      const { text, records } = tableOf({ ...shape, spread });
      const batchBytes = threads === 1 ? 200_000 : tinyBatches(text);
      expectPlain(await runBuilt(macro, text, { batchBytes, threads }), macro, records);
    }),
    1,
  ),
);

test("one thread, four threads and a pipe give the same result, rejects and statistics", () =>
  holds(
    fc.asyncProperty(
      macros(),
      tables(600, 1500),
      fc.integer({ min: 50, max: 5000 }),
      async (drawn, shape, chunkBytes) => {
        const macro = { ...drawn, select: { ...drawn.select, max: undefined } };
        const { text } = tableOf(shape);
        const batchBytes = tinyBatches(text);
        const alone = essenceOf(await runBuilt(macro, text));
        for (const options of [{ threads: 1 }, { threads: 4 }, { threads: 2, chunkBytes }]) {
          const outcome = await runBuilt(macro, text, { batchBytes, ...options });
          expect(outcome.statistics.timings.threads > 1).toBe(options.threads > 1);
          expectRows(essenceOf(outcome).lines, alone.lines);
          expect(essenceOf(outcome).figures).toEqual(alone.figures);
        }
      },
    ),
    5,
  ));

test.each(["few", "distinct", "opening", "swinging"])("so do two threads that divide the steps, on %s", (spread) =>
  holds(
    fc.asyncProperty(
      macros(),
      tables(15_000, 20_000),
      fc.constantFrom(500, 100_000),
      async (drawn, shape, exactUpTo) => {
        // A query or a persistent value would come before the counting.
        const opening = { select: { skip: drawn.select.skip }, attributes: { ...drawn.attributes, team: {} } };
        const macro = { ...drawn, ...opening, statistics: { exactUpTo, masks: true, result: true } };
        const { text } = tableOf({ ...shape, spread });
        const alone = essenceOf(await runBuilt(macro, text));
        const outcome = await runBuilt(macro, text, { threads: 2, batchBytes: Math.ceil(text.length / 20) });
        // Were they to divide the batches, so few would be done before the worker was ready.
        expect(outcome.statistics.timings.threads).toBe(2);
        expectRows(essenceOf(outcome).lines, alone.lines);
        expect(essenceOf(outcome).figures).toEqual(alone.figures);
      },
    ),
    1,
  ),
);

test("steps that depend on order give the same with any number of threads", () =>
  holds(
    fc.asyncProperty(macros(), tables(600, 1500), fc.integer({ min: 2, max: 4 }), async (drawn, shape, threads) => {
      const macro = {
        ...drawn,
        attributes: { ...drawn.attributes, team: { persistent: true } },
        reject: [...drawn.reject, { action: "reject-duplicates", attributes: ["id"], event: "again" }],
        transform: [
          { action: "fill-down", attributes: ["name"] },
          { action: "collect", attributes: ["team", "name"], path: "pairs.jsonl" },
          ...drawn.transform,
          { action: "sequence", into: "n" },
        ],
      };
      const { text, records } = tableOf(shape);
      expectPlain(await runBuilt(macro, text, { threads, batchBytes: tinyBatches(text) }), macro, records);
    }),
    5,
  ));

test("the histograms count the selected records", () =>
  holds(
    fc.asyncProperty(macros(), tables(0, 300), fc.constantFrom(200, undefined), async (drawn, shape, batchBytes) => {
      const macro = { ...drawn, statistics: { histograms: "counts", result: true }, output: { formulas: "keep" } };
      const { text, records } = tableOf(shape);
      const { statistics, folder } = await runBuilt(macro, text, { batchBytes });
      const { selected, result } = plainRun(macro, records);
      const expectFigures = ({ filled, empty, distinct, top }, values) => {
        const counts = countsOf(values.filter((value) => value !== null).map(String));
        expect([filled + empty, empty]).toEqual([values.length, values.filter((value) => value === null).length]);
        expect(distinct).toBe(counts.size);
        expect(top.map(({ value }) => counts.get(value))).toEqual(
          [...counts.values()].sort((a, b) => b - a).slice(0, 20),
        );
        for (const { value, count } of top) expect(count).toBe(counts.get(value));
        return counts;
      };
      for (const [name, figures] of Object.entries(statistics.attributes)) {
        const counts = expectFigures(
          figures,
          selected.map((row) => row[name]),
        );
        const listed = parse(folder.read(`counts/${name}.csv`), { from: 2, record_delimiter: "\n" });
        expect(new Map(listed.map(([value, count]) => [value, +count]))).toEqual(counts);
      }
      for (const [name, figures] of Object.entries(statistics.resultAttributes))
        expectFigures(
          figures,
          result.map((row) => row[name]),
        );
    }),
    25,
  ));

test("every record of any input is accounted for, and the statistics agree with the files", () => {
  const scraps = fc.array(fc.tuple(fc.nat(), fc.constantFrom('"', ",", ";", "\n", "\r", '""', " ", "\0")), {
    maxLength: 12,
  });
  const exploding = [
    { action: "split", attribute: "note", into: "words", separator: "a" },
    { action: "explode", attributes: ["words"] },
  ];
  return holds(
    fc.asyncProperty(macros(), tables(0, 200), scraps, fc.boolean(), async (drawn, shape, inserted, explodes) => {
      const { header, text } = tableOf(shape);
      const body = [...text.slice(header.length)];
      for (const [at, scrap] of inserted) body.splice(at % (body.length + 1), 0, scrap);
      const source = { delimiter: shape.delimiter, skipLines: 0 };
      const macro = { ...drawn, source, transform: [...(explodes ? exploding : []), ...drawn.transform] };
      const outcome = await runBuilt(macro, header + body.join(""), { batchBytes: 500 }).catch((error) => error);
      if (outcome instanceof Error) return void expect(outcome.name).toBe("InputError");

      const { records, events, files, outputs } = outcome.statistics;
      const [result, rejects] = ["result.jsonl", "rejects.jsonl"].map((name) => jsonLines(outcome.folder.read(name)));
      expect(records.read).toBe(records.skipped + records.filtered + records.rejected + records.kept);
      expect([files[0].records, rejects.length, result.length]).toEqual([
        records.read,
        records.rejected,
        records.written,
      ]);
      expect(new Map(Object.entries(events))).toEqual(
        countsOf(rejects.flatMap(({ _events }) => [...new Set(_events)])),
      );
      expect(new Set(rejects.map(({ _record }) => _record)).size).toBe(rejects.length);
      for (const { path, records: count, bytes } of outputs)
        expect([count, bytes]).toEqual([jsonLines(fs.readFileSync(path, "utf8")).length, fs.statSync(path).size]);
    }),
    60,
  );
});
