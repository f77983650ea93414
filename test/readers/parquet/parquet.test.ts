import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parquet } from "../../../src/readers/parquet/index.js";
import { holds } from "../../support/property.js";
import { readWith } from "../../support/reader.js";
import { damaged, outcomeOf } from "../../support/mutation.js";

const fixture = (name) => fs.readFileSync(new URL(`fixtures/${name}.parquet`, import.meta.url));
const SAVINGS = ["none", "snappy", "gzip", "brotli", "zstd", "lz4", "delta", "checksums"];
const TABLE = Array.from({ length: 100 }, (_, i) => ({
  n: String(i * i - 50),
  ...(i % 7 > 0 && { name: `é${i % 11}` }),
  even: String(i % 2 === 0),
  half: String(i / 2),
  ...(i % 4 > 0 && { list: ["x0", "x1", "x2"].slice(0, i % 4) }),
}));

test("every type keeps its digits", async () => {
  expect((await readWith(parquet, fixture("types"))).records).toEqual([
    {
      text: "Zoé",
      flag: "true",
      tiny: "-128",
      big: "9007199254740993",
      u32: "4294967295",
      u64: "18446744073709551615",
      single: "0.1",
      huge: "1000000000000000000000",
      nan: "NaN",
      small: "-0.05",
      price: "12.50",
      wide: "-1234567890123456789012345678.0123456789",
      day: "0987-03-15",
      clock: "09:35:00.250",
      local: "1969-12-31 23:59:59.999999",
      instant: "2024-03-15 08:35:00Z",
      nanos: "2024-03-15 09:35:00.123456789",
      id: "00112233-4455-6677-8899-aabbccddeeff",
      bytes: "/wA=",
      span: "P14M3DT1.5S",
      json: '{"n": 9007199254740993}',
    },
  ]);
});

test("the forms of older writers", async () => {
  const { records } = await readWith(parquet, fixture("old"));
  expect(records).toEqual([{ at: "1960-01-02 03:04:05.000006Z", text: "plain", list: ["1", "2"] }]);
});

test("structs are named a.b, and lists of them stay parallel", async () => {
  const { records, lines, blank } = await readWith(parquet, fixture("nested"));
  expect(records).toEqual([
    {
      id: "1",
      tags: ["a", null, "b|c"],
      "home.city": "Lyon",
      "home.at.x": "1",
      "pairs.k": ["p", null],
      "pairs.n": ["1", "2"],
      "map.key": ["m", "n"],
      "map.value": ["1", "2"],
      grid: ["[1,2]", "[]", null, "[null,3]"],
    },
    { id: "2" },
    {
      id: "4",
      tags: ["z"],
      "home.at.x": "4",
      "pairs.k": [null],
      "pairs.n": [null],
      "map.key": ["o"],
      "map.value": [null],
      grid: ["[5]"],
    },
  ]);
  expect({ lines, blank }).toEqual({ lines: [1, 2, 4], blank: 1 });
});

test.each(SAVINGS)("several pages and row groups: %s", async (name) => {
  expect((await readWith(parquet, fixture(name))).records).toEqual(TABLE);
});

test("a file without rows has its columns", async () => {
  const columns = ["n", "name", "even", "half", "list"];
  expect(await readWith(parquet, fixture("no-rows"))).toMatchObject({ columns, records: [] });
});

test("any rows can be skipped, at any batch size", () =>
  holds(
    fc.asyncProperty(
      fc.nat(70),
      fc.nat(70),
      fc.integer({ min: 1, max: 600 }),
      async (skipLines, skipEndLines, batchBytes) => {
        const { records, lines } = await readWith(
          parquet,
          fixture("snappy"),
          { skipLines, skipEndLines },
          { batchBytes },
        );
        expect(records).toEqual(TABLE.slice(skipLines, 100 - skipEndLines));
        expect(lines).toEqual(records.map((_, at) => skipLines + at + 1));
      },
    ),
    30,
  ));

describe("a bad file", () => {
  const replaced = (name, from, to) => Buffer.from(fixture(name).toString("latin1").replace(from, to), "latin1");

  test.each([
    ["truncated", fixture("none").subarray(0, -20), /in is truncated/],
    ["only a signature", "PAR1", /in is truncated/],
    ["empty", "", /in is empty/],
    ["encrypted", replaced("none", /PAR1/g, "PARE"), /in is encrypted/],
    ["CSV", "a,b\n1,2\n", /not a Parquet file: it is text.*"csv"/],
    ["not UTF-8", replaced("none", "\xc3\xa9", "\xe9\xe9"), /not valid UTF-8/],
    ["changed", replaced("checksums", "x1", "x7"), /checksum/],
    ["a page that repeats a long value", fixture("prefixes"), /page over the limit of 256 MB/],
  ])("%s", async (_, bytes, message) => {
    expect(await outcomeOf(readWith(parquet, bytes))).toMatch(message);
  });

  test.each([...SAVINGS, "types", "nested"])("gives records or an InputError when damaged: %s", (name) =>
    holds(
      fc.asyncProperty(damaged(fixture(name)), async (bytes) => void (await outcomeOf(readWith(parquet, bytes)))),
      60,
    ),
  );
});
