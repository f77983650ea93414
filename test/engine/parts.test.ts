import fs from "node:fs";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { folderWith, NOW } from "../support/command.js";
import { holds } from "../support/property.js";
import { loadMacro, merge, runBuilt, tinyBatches } from "./built.js";
import { macros } from "./plain-run.js";
import { tableOf, tables } from "./records.js";

const GATES = [
  { metric: "rejected", max: "20%" },
  { metric: "kept", min: 30, level: "warn" },
  { metric: "event", event: "malformed", max: 1, level: "warn" },
  { metric: "filled", attribute: "team", min: "70%", level: "warn" },
  { metric: "invalid", attribute: "amount", pattern: "\\d*", max: "50%" },
  { metric: "duplicates", attributes: ["id"], max: 10 },
];

/** Runs the macro on each text, and gives the paths of the statistics. */
async function partsOf(macro, texts, options = {}) {
  const paths = [];
  for (const text of texts) {
    const outputs = { stats: "stats.json" };
    paths.push((await runBuilt(macro, text, { outputs, mergeable: true, ...options })).statisticsPath);
  }
  return paths;
}

const merged = async (macro, texts, options) => (await merge(await partsOf(macro, texts, options))).statistics;

/** Leaves out the names of files and the places in them. */
function figuresOf({ status, now, records, events, escapedFormulas, gates, actions, attributes, resultAttributes }) {
  const verdicts = gates.map((gate) => ({ ...gate, lines: undefined }));
  return { status, now, records, events, escapedFormulas, verdicts, actions, attributes, resultAttributes };
}

function textsOf({ header, records }, count, partOf) {
  const texts = Array(count).fill(header);
  records.forEach((record, at) => (texts[partOf(record, at)] += record.text));
  return texts;
}

const seamsOf = ({ gates }) =>
  gates.filter(({ metric }) => metric === "parts").map(({ name, status }) => [name, status]);

test("the statistics of parts, empty ones too, merge into those of the whole", () =>
  holds(
    fc.asyncProperty(
      macros({ ordered: false }),
      tables(0, 250),
      fc.array(fc.nat(300), { maxLength: 4 }),
      async (drawn, shape, cuts) => {
        const macro = { ...drawn, source: { delimiter: shape.delimiter }, gates: GATES };
        const table = tableOf(shape);
        const texts = textsOf(table, cuts.length + 1, (_, at) => cuts.filter((cut) => cut <= at).length);
        const { statistics } = await runBuilt(macro, table.text);
        expect(figuresOf(await merged(macro, texts))).toEqual(figuresOf(statistics));
      },
    ),
    25,
  ));

test("parts that are cut by the key of a duplicate check merge into the whole, and others are found out", () =>
  holds(
    fc.asyncProperty(tables(300, 600), fc.integer({ min: 2, max: 4 }), async (shape, count) => {
      const macro = { reject: [{ action: "reject-duplicates", attributes: ["id"], event: "again" }], gates: GATES };
      const table = tableOf({ ...shape, hasDamage: false });
      const whole = (await runBuilt(macro, table.text)).statistics;
      const byKey = textsOf(table, count, ({ values }) => values.id.slice(1) % count);
      const options = { threads: 2, batchBytes: tinyBatches(byKey[0]) };
      expect(figuresOf(await merged(macro, byKey, options))).toEqual(figuresOf(whole));

      const { status, gates, events } = await merged(
        macro,
        textsOf(table, count, (_, at) => at % count),
      );
      expect(status).toBe("failed");
      expect(gates[0]).toMatchObject({ name: "parts: again", value: whole.events.again - (events.again ?? 0) });
    }),
    3,
  ));

test("many parts past exactUpTo give the whole's estimate of distinct values, and its frequent ones", async () => {
  const macro = { statistics: { exactUpTo: 5000, top: 2, masks: true } };
  const values = Array.from({ length: 90_000 }, (_, at) =>
    at % 50 === 0 ? "often" : at % 301 === 0 ? "rare" : `v${at}`,
  );
  const fileOf = (some) => `v\n${some.join("\n")}\n`;
  const cuts = [0, 100, 3000, 6000, 50_000, 90_000];
  const texts = cuts.slice(1).map((end, at) => fileOf(values.slice(cuts[at], end)));
  const { attributes } = await merged(macro, texts);
  expect(attributes.v).toMatchObject({ exact: false, top: [{ value: "often" }, { value: "rare" }] });
  expect(attributes).toEqual((await runBuilt(macro, fileOf(values))).statistics.attributes);
});

test("dates, exact numbers and lists keep their figures, and a column that a part lacks is empty there", async () => {
  const attributes = { day: { type: "date" }, n: { type: "number" }, tags: { multivalued: true } };
  const first = "day,n,tags\n2024-02-29,9007199254740993,a|b\n";
  const second = "day,n,tags,more\n2020-01-01T10:00:00+02:00,0.1,b,x\n";
  const whole = await runBuilt({ attributes }, `${second}2024-02-29,9007199254740993,a|b,\n`);
  expect((await merged({ attributes }, [first, second])).attributes).toEqual(whole.statistics.attributes);
});

describe("a step that needs all records", () => {
  const TEXTS = ["id,team\n1,IT\n2,HR\n", "id,team\n3,\n4,IT\n"];
  test.each([
    ["sequence", { transform: [{ action: "sequence", into: "n" }] }, "failed", "failed"],
    ["select", { select: { skip: 1 } }, "failed", "failed"],
    ["select", { select: { max: 3 } }, "failed", "failed"],
    ["carried", { transform: [{ action: "fill-down", attributes: ["team"] }] }, "warned", "failed"],
    ["carried", { attributes: { team: { persistent: true } } }, "warned", "failed"],
    ["team", { transform: [{ action: "collect", attributes: ["team"], path: "teams.csv" }] }, "warned", "warned"],
    ["skipEndLines", { source: { skipEndLines: 1 } }, undefined, "failed"],
    ["place", { transform: [{ action: "compute", into: "n", value: "{source.line}" }] }, undefined, "warned"],
  ])("is named by merge: %s in %j", async (name, macro, ofFiles, ofStreams) => {
    expect(seamsOf(await merged(macro, TEXTS))).toEqual(ofFiles ? [[`parts: ${name}`, ofFiles]] : []);
    expect(seamsOf(await merged(macro, TEXTS, { chunkBytes: 100 }))).toEqual([[`parts: ${name}`, ofStreams]]);
    expect(seamsOf(await merged(macro, [TEXTS[0]]))).toEqual([]);
  });
});

describe("a sensitive attribute", () => {
  const macro = { attributes: { pin: { sensitivity: "PII", key: true, type: "number" } } };
  const TEXTS = ["pin\n73914\n73915\n", "pin\n73914\n"];
  const contentOf = (path) =>
    JSON.parse(gunzipSync(Buffer.from(JSON.parse(fs.readFileSync(path)).part.data, "base64")));

  test("leaves nothing in a part from which its values could be guessed", async () => {
    const [bare] = (await partsOf(macro, TEXTS)).map(contentOf);
    expect(JSON.stringify([bare.profiles, bare.samples, bare.measures])).not.toContain("7391");
    expect([bare.profiles[0].values, bare.keys[0].digests]).toEqual([undefined, undefined]);
    const digestsWith = async (secret) => contentOf((await partsOf(macro, [TEXTS[0]], { secret }))[0]).keys[0].digests;
    expect(await digestsWith("one")).not.toBe(await digestsWith("two"));
  });

  test("is compared across parts only with one secret", async () => {
    expect((await merged(macro, TEXTS)).gates[0]).toMatchObject({
      status: "failed",
      message: expect.stringContaining("REDISCOVER_SECRET"),
    });
    expect((await merged(macro, TEXTS, { secret: "one" })).gates[0]).toMatchObject({ status: "failed", value: 1 });
    const apart = [TEXTS[0], "pin\n5\n"];
    const { status, attributes } = await merged(macro, apart, { secret: "one" });
    expect([status, attributes.pin]).toMatchObject(["passed", { filled: 3, distinct: 2, exact: false }]);
    const mixed = [
      ...(await partsOf(macro, [TEXTS[0]], { secret: "one" })),
      ...(await partsOf(macro, [TEXTS[1]], { secret: "two" })),
    ];
    expect((await merge(mixed)).statistics.status).toBe("failed");
  });
});

test("a part that version 1 stored still merges with a new one", async () => {
  const stored = (name) => new URL(`stored-part/${name}`, import.meta.url).pathname;
  const macro = JSON.parse(fs.readFileSync(stored("macro.json")));
  const text = fs.readFileSync(stored("in.csv"), "utf8");
  const { statistics } = await merge([stored("stats.json"), ...(await partsOf(macro, [text]))]);
  const whole = await runBuilt(macro, text + text.slice(text.indexOf("\n") + 1));
  expect(figuresOf(statistics)).toEqual(figuresOf(whole.statistics));
});

test("the macro's histograms and report are written once, of the whole", async () => {
  const macro = { statistics: { histograms: "counts" }, output: { report: "report.html" } };
  const parts = await partsOf(macro, ["v\na\nb\n", "v\nb\n"]);
  const folder = folderWith({ "macro.json": { version: 1, ...macro } });
  const { statistics } = await merge(parts, { macro: await loadMacro(folder.at("macro.json")) });
  expect(folder.read("counts/v.csv")).toBe("value,count\nb,2\na,1\n");
  expect(statistics.outputs.map(({ kind }) => kind)).toEqual(["histogram", "report"]);
  expect(statistics.parts[0].outputs.map(({ kind }) => kind)).toEqual(["result", "rejects"]);
});

describe("the command", () => {
  const macro = {
    version: 1,
    reject: [{ action: "reject-empty", attribute: "v" }],
    gates: [{ metric: "rejected", max: "30%" }],
  };
  function withParts() {
    const folder = folderWith({ "m.json": macro, "a.csv": "id,v\n1,\n", "b.csv": "id,v\n2,x\n3,y\n4,z\n" });
    const part = (name, ...args) =>
      folder.rediscover(["run", "m.json", `${name}.csv`, "--mergeable", "--now", NOW, ...args]);
    for (const name of ["a", "b"]) expect(part(name, "--out-dir", name).status).toBe(0);
    return { ...folder, part, merge: (...args) => folder.rediscover(["merge", ...args]) };
  }

  test("judges the gates once, on the whole", () => {
    const { merge, write, read } = withParts();
    const passed = merge("a/stats.json", "b/stats.json", "-s", "whole.json");
    expect([passed.status, JSON.parse(read("whole.json")).gates[0].lines]).toEqual([0, [{ file: "a.csv", line: 2 }]]);
    expect(merge("a/stats.json").status).toBe(1);
    write("drift.json", { ...macro, gates: [{ metric: "read", maxChange: "10%" }] });
    const drifted = merge("b/stats.json", "--macro", "drift.json", "--baseline", "whole.json");
    expect([drifted.status, JSON.parse(drifted.stdout).lastGood.figures.read]).toEqual([1, 4]);
  });

  test("refuses what would give wrong figures, and says why", () => {
    const { merge, part, write, read } = withParts();
    const stats = JSON.parse(read("a/stats.json"));
    write("plain.json", { ...stats, part: undefined });
    write("later.json", { ...stats, part: { version: 2, data: "" } });
    write("cut.json", { ...stats, part: { version: 1, data: stats.part.data.slice(0, -20) } });
    write("edited.json", { ...stats, actions: [] });
    write("other.json", { ...macro, gates: [{ metric: "filled", attribute: "v", min: 1 }] });
    part("a", "-s", "again.json", "-o", "b/result.csv");
    write("m.json", { version: 1 });
    part("b", "-s", "changed.json");
    for (const [args, status, words] of [
      [["a/stats.json", "a/stats.json"], 3, "the same run"],
      [["a/stats.json", "again.json"], 3, "a.csv was also read by a/stats.json"],
      [["b/stats.json", "again.json"], 1, "Several parts wrote b/result.csv"],
      [["a/stats.json", "changed.json"], 3, "its macro is not that of a/stats.json"],
      [["plain.json"], 3, "--mergeable"],
      [["later.json"], 3, "Upgrade"],
      [["cut.json"], 3, "damaged"],
      [["b/stats.json", "edited.json"], 3, "damaged"],
      [["none.json"], 3, "no such file"],
      [["a/stats.json", "--macro", "other.json"], 2, 'did not measure "filled: v"'],
      [["a/stats.json", "-s", "a/stats.json"], 2, "it is also the input"],
    ]) {
      expect(merge(...args), args.join(" ")).toMatchObject({ status, stderr: expect.stringContaining(words) });
    }
    for (const args of [[], ["-s", "s.json", "--baseline", "x.json"], ["-s", "s.json", "--delete-expired"]])
      expect(part("a", ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining("--mergeable") });
  });
});
