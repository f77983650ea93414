import fs from "node:fs";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { OutputError, SettingError, UsageError } from "../../src/values/errors.js";
import { checkOutput } from "../../src/writers/check.js";
import { writerFor } from "../../src/writers/formats.js";
import { WRITERS } from "../../src/writers/index.js";
import { openRecordFile } from "../../src/writers/record-file.js";
import { folderWith } from "../support/command.js";
import { holds } from "../support/property.js";
import { columnsNamed, publicationOf, written } from "./support.js";

const layoutOf = (format, settings = {}, names = ["a", "b"]) =>
  writerFor("-", WRITERS, format).layout(columnsNamed(names), settings);
const text = async (...args) => (await written(...args)).toString();
const instant = { millis: Date.UTC(2024, 2, 15, 23, 30), zone: "UTC" };
const day = { millis: Date.UTC(2024, 2, 15), zone: null };

describe("CSV", () => {
  test.each([
    ["plain", "plain"],
    [null, ""],
    ["a,b", '"a,b"'],
    ['2" nail', '"2"" nail"'],
    ["a\nb", '"a\nb"'],
    ["a\rb", '"a\rb"'],
    [" a", '" a"'],
    ["a\t", '"a\t"'],
    ["a b;c|d", "a b;c|d"],
    [1e21, "1000000000000000000000"],
    [{ digits: "9007199254740993" }, "9007199254740993"],
    [false, "false"],
    [instant, "20240315233000"],
    [["a|b", null, 2], "a\\|b||2"],
    ["=SUM(A1)", "'=SUM(A1)"],
    ["=1", "'=1"],
    ["=é", "'=é"],
    ["  =A1", "'  =A1"],
    ["\t@SUM(A1)", "'\t@SUM(A1)"],
    ["=SUM(1,2)", `"'=SUM(1,2)"`],
    ["-2+cmd|x", "'-2+cmd|x"],
    ["+Sheet1!A1", "'+Sheet1!A1"],
    [["-a", "b"], "'-a|b"],
    ["==", "=="],
    ["-12.5", "-12.5"],
    ["+33 (0)1 23", "+33 (0)1 23"],
    ["@ada", "@ada"],
  ])("%j is written %j", (value, expected) => {
    const layout = layoutOf("csv");
    expect(layout.cell(value)).toBe(expected);
    expect(layout.defuses(value)).toBe(/^"?'/.test(expected));
  });

  test.each([
    [{}, ["a", "=b"], [], "a,'=b\n"],
    [{}, ["a"], [[null], ["x"]], 'a\n""\nx\n'],
    [{}, ["sep=", "b"], [], '"sep=",b\n'],
    [{ formulas: "keep" }, ["=a"], [["=b"]], "=a\n=b\n"],
    [{ header: false, bom: true }, ["a"], [["x"]], "\uFEFFx\n"],
    [{ delimiter: ";", lineEnd: "CRLF" }, ["a", "b"], [["1,5", "x;y"]], 'a;b\r\n1,5;"x;y"\r\n'],
    [{ delimiter: "||" }, ["a", "b"], [["x|", "y|z"]], 'a||b\n"x|"||y|z\n'],
    [{ separator: "," }, ["a"], [[["x", "y"]]], 'a\n"x,y"\n'],
    [{ dateFormat: "dd HH:mm", zone: "Asia/Tokyo" }, ["a", "b"], [[instant, [day]]], "a,b\n16 08:30,15 00:00\n"],
  ])("with %j and the columns %j", async (settings, names, rows, expected) => {
    expect(await text("out.csv", names, rows, settings)).toBe(expected);
  });

  test("TSV has tabs whatever the delimiter", async () => {
    expect(await text("out.tsv", ["a", "b"], [["x,y", "u\tv"]], { delimiter: ";" })).toBe('a\tb\nx,y\t"u\tv"\n');
  });
});

describe("JSON", () => {
  const names = ["__proto__", 'a"b', "list", "none"];
  const row = ["=A1\n", { digits: "9007199254740993.5" }, [true, null, 1e-7, day], null];
  const object =
    '{"__proto__":"=A1\\n","a\\"b":9007199254740993.5,"list":[true,null,0.0000001,"20240315000000"],"none":null}';

  test("lines hold JSON's own types and every digit, in UTF-8 whatever the encoding", async () => {
    expect(await text("out.jsonl", names, [row, row], { encoding: "utf-16", bom: true })).toBe(
      `${object}\n${object}\n`,
    );
  });

  test("an array is whole with no records or no columns", async () => {
    expect(await text("out.json", names, [row, row])).toBe(`[\n${object},\n${object}\n]\n`);
    expect(JSON.parse(await text("out.json", names, []))).toEqual([]);
    expect(JSON.parse(await text("out.json", [], [[], []]))).toEqual([{}, {}]);
  });

  test.each(["out.json", "out.json.gz"])(
    "overlapping writes to %s keep their order and free their bytes",
    async (name) => {
      const folder = folderWith();
      const publication = publicationOf();
      const file = publication.stage(folder.at(name), "result");
      const records = await openRecordFile(file, writerFor(name, WRITERS), columnsNamed(["n"]), {});
      await records.writeBytes(Buffer.of(), 0);
      const numbers = [...Array(300).keys()];
      const parts = numbers.map((n) => Buffer.from(`,\n{"n":${n}}`));
      await Promise.all(parts.map((part) => records.writeBytes(part, 1).then(() => part.fill(0))));
      await records.close();
      await publication.publish([file], () => undefined);
      const bytes = fs.readFileSync(folder.at(name));
      expect(JSON.parse(String(name.endsWith("gz") ? gunzipSync(bytes) : bytes))).toEqual(numbers.map((n) => ({ n })));
      expect(file.records).toBe(300);
    },
  );
});

test("text that a layout calls verbatim is what it would write", () => {
  const layouts = [
    ...["csv", "tsv", "json", "jsonl"].map((format) => layoutOf(format)),
    ...[";", "||", "§", " a"].map((delimiter) => layoutOf("csv", { delimiter })),
    layoutOf("csv", { formulas: "keep" }, ["a"]),
  ];
  const characters = fc.constantFrom(..."aé1§ \t\f\r\n\0\x7f\u00a0\u2028\"'\\,;|=+-@(!");
  holds(
    fc.property(fc.string({ unit: characters, minLength: 1, maxLength: 4 }), (value) => {
      const has = (set = "") => [...value].some((character) => set.includes(character));
      for (const { verbatim, cell, defuses } of layouts) {
        if (has(verbatim.holds) || verbatim.starts.includes(value[0]) || verbatim.ends.includes(value.at(-1))) continue;
        if (verbatim.risky?.starts.includes(value[0]) && has(verbatim.risky.holds)) continue;
        if (cell(value) !== verbatim.wrap + value + verbatim.wrap || defuses?.(value)) return false;
      }
    }),
    20_000,
  );
});

describe("encodings", () => {
  test.each([
    ["US-ASCII", "é"],
    ["ISO-8859-1", "€"],
  ])("%s is not windows-1252", async (encoding, value) => {
    await expect(written("out.csv", ["v"], [[value]], { encoding })).rejects.toThrow(`${encoding} lacks`);
  });

  test.each([
    [{ encoding: "latin1" }, "760ae90a"],
    [{ encoding: "utf-16le" }, "76000a00e9000a00"],
    [{ encoding: "utf-16be", bom: true }, "feff0076000a00e9000a"],
    [{ encoding: "utf-16" }, "fffe76000a00e9000a00"],
    [{ encoding: "IBM037" }, "a5255125"],
  ])("%j", async (settings, hex) => {
    expect((await written("out.csv", ["v"], [["é"]], settings)).toString("hex")).toBe(hex);
  });

  test.each(["latin1", "ascii", "shift_jis", "IBM037"])(
    "a character that %s lacks is named, and its value is not",
    async (encoding) => {
      const error = await written("out.csv", ["v"], [["ok"], ["secret🙂"]], { encoding }).catch((error) => error);
      expect(error).toBeInstanceOf(OutputError);
      expect(error.message).toContain(`line 3 has a character (U+1F642) that ${encoding} lacks`);
      expect(error.message).not.toContain("secret");
    },
  );
});

test.each([
  [{ delimiter: '"' }, /double quote/],
  [{ separator: "\\" }, /backslash/],
  [{ encoding: "latin11x" }, /not a known encoding/],
  [{ encoding: "latin1", bom: true }, /no byte-order mark/],
  [{ encoding: "ascii", delimiter: "§" }, /cannot write "§"/],
  [{ zone: "Mars/Olympus" }, /zone/],
  [{ dateFormat: "qq" }, /q/],
])("%j is refused before the first record", async (settings, message) => {
  await expect(checkOutput(settings)).rejects.toThrow(SettingError);
  await expect(checkOutput(settings)).rejects.toThrow(message);
});

test.each([
  ["-", undefined, "csv"],
  ["-", "JSONL", "jsonl"],
  ["/dev/null", undefined, "csv"],
  ["a.b/OUT.TSV.GZ", "json", "tsv"],
  ["out.txt", "tsv", "tsv"],
])("%s with --to %s is %s", (path, to, format) => {
  expect(writerFor(path, WRITERS, to).format).toBe(format);
});

test.each([
  ["out.xls", undefined, /\.xlsx/],
  ["out.xlsx.gz", undefined, /text formats/],
  ["-", "jsnol", /Did you mean "json/],
])("%s with --to %s is refused", (path, to, message) => {
  expect(() => writerFor(path, WRITERS, to)).toThrow(UsageError);
  expect(() => writerFor(path, WRITERS, to)).toThrow(message);
});
