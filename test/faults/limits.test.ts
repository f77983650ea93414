import { once } from "node:events";
import fs from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { Dictionary } from "../../src/engine/batches/dictionary.js";
import { viewOf } from "../../src/engine/batches/memory.js";
import { LIMITS } from "../../src/values/limits.js";
import { xlsx } from "../readers/excel/workbooks.js";
import { folderWith } from "../support/command.js";
import { shell } from "./night.js";

const MB = 1024 * 1024;
const each = (count, textOf) => Array.from({ length: count }, (_, at) => textOf(at)).join("");

test("docs/limits.md states every limit, as it is", () => {
  const page = fs.readFileSync(new URL("../../docs/limits.md", import.meta.url), "utf8");
  const stated = [...page.matchAll(/^\|.*\| ([\d,]+)( MB)? \|.*\| `(\w+)` \|$/gm)].map(
    ([, figure, inMegabytes, name]) => [name, Number(figure.replaceAll(",", "")) * (inMegabytes ? MB : 1)],
  );
  expect(stated.sort()).toEqual(Object.entries(LIMITS).sort());
});

const XML = { source: { records: "/d/u" } };
const ONE = () => "v\n1\n";
const updating = (value) => ({ transform: [{ action: "update", attribute: "v", value }] });
const matching = (pattern) => ({ reject: [{ action: "reject-matching", attribute: "v", pattern }] });
const listing = (sheets) => xlsx([], { parts: { "xl/workbook.xml": `<workbook>${sheets}</workbook>` } });
const laughs = each(12, (at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`);

// The limits whose inputs are quick to make. Readers and actions have tests of their own for the others.
test.each([
  ["recordBytes", 3, "csv", () => `a,b\n1,${"x".repeat(33 * MB)}`],
  ["recordValues", 1, "ldif", () => `dn: a=b\n${"m: 1\n".repeat(1.1e6)}`],
  ["columns", 3, "csv", () => `${each(20_000, (at) => `c${at},`)}v\n1\n`],
  ["nesting", 3, "xml", () => `<d><u>${"<a>".repeat(1e5)}`, XML],
  ["nesting", 3, "xlsx", () => xlsx({ xml: "<a>".repeat(1000) })],
  ["nameCharacters", 3, "jsonl", () => `{"${"k".repeat(5000)}":1}`],
  ["entityCharacters", 3, "xml", () => `<!DOCTYPE d [<!ENTITY e0 "ha">${laughs}]><d><u>&e12;</u></d>`, XML],
  ["expansionRatio", 3, "jsonl.gz", () => gzipSync(Buffer.alloc(80 * MB, "\n"))],
  ["workbookParts", 3, "xlsx", () => listing(each(110_000, (at) => `<sheet name="${at}"/>`))],
  ["xlsBytes", 3, "xls", () => Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex")], 65 * MB)],
  ["expressionNesting", 2, "csv", ONE, matching("(".repeat(1e5))],
  ["sqlNesting", 2, "csv", ONE, { select: { query: "(".repeat(1e5) } }],
  ["producedCharacters", 1, "csv", ONE, updating("{dataset.v.repeat(1e9)}")],
  ["producedItems", 1, "csv", ONE, updating("{dataset.v.repeat(1e7).split('').length}")],
  ["numberDigits", 1, "csv", () => `v\n${"9".repeat(1e6)}\n`, { attributes: { v: { type: "number" } } }],
])("%s ends with %i and is named, for %s in a heap of 512 MB", async (limit, status, extension, make, macro = {}) => {
  const folder = folderWith({ "m.json": { version: 1, ...macro }, [`in.${extension}`]: await make(), "o.csv": "old" });
  const env = { NODE_OPTIONS: "--max-old-space-size=512" };
  const figure = limit.endsWith("Bytes") ? `${LIMITS[limit] / MB} MB` : LIMITS[limit];
  expect(folder.rediscover(["run", "m.json", `in.${extension}`, "-o", "o.csv"], { env })).toMatchObject({
    status,
    stderr: expect.stringMatching(`(limit of|than|the) ${figure}\\b`),
  });
  expect(folder.read("o.csv")).toBe("old");
});

test("keys that all have one hash are told apart, with a bounded number of comparisons each", () => {
  const dictionary = new Dictionary();
  const count = 20_000;
  let reads = 0;
  const bytes = Buffer.alloc(16);
  const view = viewOf(bytes);
  const counted = { getInt32: (at) => (reads++, view.getInt32(at, true)), getUint8: (at) => view.getUint8(at) };
  const codes = Array.from({ length: count * 2 }, (_, at) =>
    dictionary.intern(counted, 0, bytes.write(String(1e7 + (at % count))), 7),
  );
  expect(codes).toEqual(codes.map((_, at) => at % count));
  expect(reads).toBeLessThan(count * 20);
});

test("a reader that takes nothing stops the run from reading on", async () => {
  const { child, ended } = shell(folderWith({ "m.json": { version: 1 } }), "rediscover run m.json -q --threads 1");
  const block = "1234567,abcdefg\n".repeat(MB / 16);
  child.stdin.write(`id,name\n`);
  let sent = 0;
  const feeding = (async () => {
    for (; sent < 64; sent++) if (!child.stdin.write(block)) await once(child.stdin, "drain");
    child.stdin.end();
  })();
  await once(child.stdout, "readable");
  for (let earlier = -1; earlier !== sent; await pause(500)) earlier = sent;
  expect(sent).toBeLessThan(32);
  let received = 0;
  child.stdout.on("data", ({ length }) => (received += length));
  await feeding;
  expect([await ended, received]).toEqual([{ status: 0, stderr: "" }, 64 * MB + "id,name\n".length]);
});
