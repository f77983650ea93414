import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { holds } from "../support/property.js";
import { runBuilt } from "./built.js";

/** Every sensitive value holds this, and nothing else does. Letters may change their case on the way. */
const TELLTALE = /zq.?x|73914|1937-?04/i;
const SECRETS = [
  "zqx",
  "Zqx,one",
  "=zqx(1)",
  "73914",
  "73914.5",
  "1937-04-05",
  "cn=zqx,dc=a",
  "zqx|zqx2",
  "zqx\nzqx",
  "",
];

/** Each reads `from`, and may make `to`. */
const STEPS = [
  (from) => ({ action: "reject-matching", attribute: from, pattern: ".*1.*" }),
  (from) => ({ action: "reject-other-values", attribute: from, values: ["a"], when: "dataset.id == '2'" }),
  (from) => ({ action: "reject-bad-date", attribute: from, format: "yyyy-MM-dd", when: "dataset.id == '3'" }),
  (from) => ({ action: "reject-duplicates", attributes: [from, "id"] }),
  (from) => ({ action: "reject-unknown", attribute: from, table: "known", match: "code", when: "dataset.id == '4'" }),
  (from) => ({ action: "reject-unless", condition: `dataset.${from}.length < 7` }),
  (from) => ({ action: "fill-down", attributes: [from] }),
  (from) => ({ action: "update", attribute: "team", value: `{dataset.${from}}` }),
  (from) => ({ action: "default", attribute: "team", value: `{dataset.get('${from}')}` }),
  (from, into) => ({ action: "compute", into, value: `<{dataset.${from}.toUpperCase()}>` }),
  (from, into) => ({ action: "compute", into, value: `{JSON.parse(dataset.${from})}` }),
  (from, into) => ({ action: "replace-text", attribute: from, into, find: "one", with: "two" }),
  (from, into) => ({ action: "normalize", attribute: from, into }),
  (from, into) => ({
    action: "lookup",
    attribute: from,
    into,
    table: "known",
    match: "code",
    take: "code",
    onMissing: "keep",
  }),
];
/** These make what is not single text, so nothing follows them. */
const ENDINGS = [
  () => [],
  (from) => [{ action: "convert", attribute: from, into: "last", type: "number" }],
  (from) => [{ action: "compute", into: "last", type: "number", value: `{dataset.${from}}` }],
  (from) => [{ action: "to-date", attribute: from, into: "last", format: "yyyy-MM-dd" }],
  (from) => [{ action: "split-dn", attribute: from, into: "last" }],
  (from) => [{ action: "rename", attribute: from, to: "last" }],
  (from) => [
    { action: "split", attribute: from, into: "last", separator: "|" },
    { action: "explode", attributes: ["last"] },
    { action: "reject-matching", attribute: "last", pattern: ".*2" },
  ],
];

const cases = fc.record({
  declared: fc.constantFrom(
    ["password", {}],
    ["pin", { sensitivity: "PII" }],
    ["pin", { sensitivity: "SPII", key: true }],
  ),
  type: fc.constantFrom("string", "string", "string", "number", "date"),
  rows: fc.array(fc.tuple(fc.nat(5), fc.constantFrom("IT", "", "one,too many"), fc.constantFrom(...SECRETS)), {
    minLength: 5,
    maxLength: 40,
    size: "max",
  }),
  steps: fc.array(fc.nat(STEPS.length - 1), { maxLength: 4 }),
  ending: fc.nat(ENDINGS.length - 1),
  exactUpTo: fc.constantFrom(2, 1000),
});

test("a sensitive value is in no output but the result", () =>
  holds(
    fc.asyncProperty(cases, async ({ declared: [name, declaration], type, rows, steps, ending, exactUpTo }) => {
      const transform = [];
      let from = name;
      for (const [at, step] of (type === "string" ? steps : []).entries()) {
        transform.push(STEPS[step](from, `made${at}`));
        from = transform.at(-1).into ?? (transform.at(-1).attribute === "team" ? "team" : from);
      }
      const macro = {
        source: { skipLines: 0 },
        attributes: { [name]: { ...declaration, type } },
        tables: { known: { records: [{ code: "a" }] } },
        transform: [...transform, ...(type === "string" ? ENDINGS[ending](from) : [])],
        statistics: { result: true, exactUpTo, ...(exactUpTo > 2 && { histograms: "." }) },
        gates: [
          { metric: "invalid", attribute: name, pattern: "a", max: 0, level: "warn" },
          { metric: "rejected", max: 0, level: "warn" },
        ],
      };
      const input = `id,team,${name}\n${rows.map(([id, team, secret]) => `${id},${team},"${secret}"\n`).join("")}`;
      const outputs = { stats: "stats.json", report: "report.html", junit: "junit.xml" };
      const { folder, samples } = await runBuilt(macro, input, { outputs });

      // The name of a temporary folder may hold anything.
      const withoutChance = (text) => text.replaceAll(folder.root, "");
      const others = fs.readdirSync(folder.root).filter((file) => !["in.csv", "result.jsonl"].includes(file));
      expect(others).toEqual(expect.arrayContaining(["rejects.jsonl", ...Object.values(outputs)]));
      for (const file of others) expect(withoutChance(folder.read(file)), file).not.toMatch(TELLTALE);
      expect(withoutChance(JSON.stringify(samples))).not.toMatch(TELLTALE);
    }),
    60,
  ));
