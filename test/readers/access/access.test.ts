import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { access } from "../../../src/readers/access/index.js";
import { readWith } from "../../support/reader.js";
import { outcomeOf } from "../../support/mutation.js";
import { holds } from "../../support/property.js";
import { database } from "./databases.js";

const STAFF = {
  columns: { id: "long", name: "text" },
  rows: [
    [1, "Zoé"],
    [null, ""],
    [3, null],
    [4, "Bo"],
  ],
};
const TWO_TABLES = database({ Staff: STAFF, "Pay rates": { columns: { rate: "double" }, rows: [] } });

async function expectFields(table) {
  const columns = Object.fromEntries(table.map(([type], at) => [`c${at}`, type]));
  const { records } = await readWith(access, database({ T: { columns, rows: [table.map(([, stored]) => stored)] } }));
  expect(Object.values(records[0])).toEqual(table.map(([, , text]) => text));
}

test("every type keeps its value", () =>
  expectFields([
    ["boolean", true, "true"],
    ["boolean", false, "false"],
    ["currency", -125_000n, "-12.5"],
    ["currency", 1_000_000n, "100"],
    ["currency", 0n, "0"],
    ["float", 0.1, "0.1"],
    ["double", 1e-7, "0.0000001"],
    ["bigint", 9007199254740993n, "9007199254740993"],
    ["binary", Buffer.of(0xff, 0), "/wA="],
    ["datetime", 45366, "2024-03-15"],
    ["datetime", 45366.5, "2024-03-15 12:00:00"],
    ["datetime", 0.25, "06:00:00"],
    ["datetime", -1.25, "1899-12-29 06:00:00"],
  ]));

test.each(["America/Los_Angeles", "Asia/Tokyo"])("an extended date is the same in %s", (zone) => {
  vi.stubEnv("TZ", zone);
  onTestFinished(() => void vi.unstubAllEnvs());
  const stored = (days, seconds, ticks) =>
    `${String(days).padStart(19, "0")}:${String(seconds).padStart(12, "0")}${ticks}:7`;
  return expectFields([
    ["extended", stored(738_885, 60, "0000000"), "2024-01-01 00:01:00"],
    ["extended", stored(738_884, 86_399, "1234567"), "2023-12-31 23:59:59.123456700"],
  ]);
});

test("the only table needs no name, and its empty rows are counted", async () => {
  expect(await readWith(access, database({ Staff: STAFF }), {}, { batchBytes: 1 })).toMatchObject({
    records: [{ id: "1", name: "Zoé" }, { id: "3" }, { id: "4", name: "Bo" }],
    lines: [1, 3, 4],
    blank: 1,
    found: { table: "Staff" },
  });
});

test("a table is chosen by name, and its rows can be skipped", async () => {
  expect((await readWith(access, TWO_TABLES, { table: "staff", skipLines: 1, skipEndLines: 1 })).lines).toEqual([3]);
  expect(await readWith(access, TWO_TABLES, { table: "pay_rates" })).toMatchObject({ columns: ["rate"], records: [] });
});

test("a field of attachments is left out and reported", async () => {
  const bytes = database({ T: { columns: { id: "long", files: "complex" }, rows: [[1, 1]] } });
  bytes[0x14] = 2;
  expect(await readWith(access, bytes)).toMatchObject({ records: [{ id: "1" }], found: { columnsLeftOut: ["files"] } });
});

test.each([
  ["several tables", TWO_TABLES, {}, /"table" must name one. Its tables: "Staff", "Pay rates"/],
  ["a misspelt table", TWO_TABLES, { table: "Staf" }, /Did you mean "Staff"/],
  ["a cut within a page", TWO_TABLES.subarray(0, -100), {}, /truncated/],
  ["a cut between pages", database({ Staff: STAFF }).subarray(0, -4096), {}, /truncated/],
  ["lost rows", database({ Staff: { ...STAFF, count: 9 } }), {}, /lists 9 rows and has 4/],
  ["a definition that continues in itself", Buffer.from(TWO_TABLES).fill(5, 5 * 4096 + 4, 5 * 4096 + 5), {}, /loop/],
  ["text", "a,b\n", {}, /not an Access database: it is text/],
])("says what is wrong with %s", async (_, bytes, settings, message) => {
  expect(await outcomeOf(readWith(access, bytes, settings))).toMatch(message);
});

test("a damaged database gives records or an InputError", () => {
  const sound = database({ Staff: STAFF });
  // Most of a page is unused.
  const places = [...sound.keys()].filter((at) => sound.subarray(Math.max(0, at - 7), at + 1).some(Boolean));
  const changes = fc.array(fc.tuple(fc.noBias(fc.constantFrom(...places)), fc.nat(255)), { maxLength: 3 });
  const property = fc.asyncProperty(changes, async (made) => {
    const bytes = Buffer.from(sound);
    for (const [at, byte] of made) bytes[at] = byte;
    await outcomeOf(readWith(access, bytes));
  });
  return holds(property, 200);
});
