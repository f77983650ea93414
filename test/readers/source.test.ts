import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { PassThrough, Readable } from "node:stream";
import { crc32, deflateRawSync, gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { READERS } from "../../src/readers/index.js";
import { checkSource, openSource } from "../../src/readers/source.js";
import { InputError, SettingError, UsageError } from "../../src/values/errors.js";
import { folderWith } from "../support/command.js";
import { rowsOf } from "../support/reader.js";

const NOW = Date.UTC(2027, 0, 10);
const DAY = 86_400_000;
const numbered = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("");

async function open(folder, settings, request = {}) {
  const defaults = { readers: READERS, inputs: [], expected: [], onlyExpected: false, batchBytes: 4096, now: NOW };
  const source = await openSource({ ...defaults, folder: folder.root, settings, ...request });
  onTestFinished(() => source.close());
  return source;
}

/** Each row as its cells under the source's columns, joined by commas. */
async function drain(source) {
  const rows = [];
  for await (const { batch, positions } of source.batches()) {
    for (const { record, fault } of rowsOf(batch)) {
      const cells = [...positions].map((at) => [record[batch.columns[at]]].flat().join("|"));
      rows.push(cells.join() + (fault ? ` !${fault.event}` : ""));
    }
  }
  return rows;
}

async function table(files, settings = {}, request = {}) {
  const source = await open(folderWith(files), { path: Object.keys(files), ...settings }, request);
  return [source.columns.join(), ...(await drain(source))];
}

const piped = (content, settings = {}) =>
  table({}, { path: "-", ...settings }, { stdin: () => Readable.from([content.slice(0, 1), content.slice(1)]) });

/** `damage` may change the fields of each member's headers. */
function zipOf(members, damage = {}) {
  const [bodies, directory] = [[], []];
  for (const [at, [name, text]] of Object.entries(members).entries()) {
    const { method = at % 2 ? 0 : 8, flags = 0, checksum = crc32(text), size = text.length } = damage;
    const data = method === 8 ? deflateRawSync(text) : Buffer.from(text);
    const shared = Buffer.alloc(26);
    [flags, method].forEach((value, n) => shared.writeUInt16LE(value, 2 + 2 * n));
    [checksum, data.length, size, name.length].forEach((value, n) => shared.writeUInt32LE(value, 10 + 4 * n));
    const place = Buffer.alloc(14);
    place.writeUInt32LE(Buffer.concat(bodies).length, 10);
    bodies.push(Buffer.from("PK\x03\x04"), shared, Buffer.from(name), data);
    directory.push(Buffer.from("PK\x01\x02\0\0"), shared, place, Buffer.from(name));
  }
  const end = Buffer.alloc(18);
  end.writeUInt16LE(directory.length / 4, 6);
  end.writeUInt32LE(Buffer.concat(directory).length, 8);
  end.writeUInt32LE(Buffer.concat(bodies).length, 12);
  return Buffer.concat([...bodies, ...directory, Buffer.from("PK\x05\x06"), end]);
}

describe("choosing files", () => {
  const ages = { "b.csv": 1, "a.csv": 2, "c.csv": 9, "old_a.csv": 3, ".a.csv": 0 };
  const drop = () => {
    const folder = folderWith({ "drop/d.csv/inner": "" });
    for (const [name, days] of Object.entries(ages)) {
      folder.write(`drop/${name}`, `name\n${name}\n`);
      fs.utimesSync(folder.at(`drop/${name}`), new Date(NOW), new Date(NOW - days * DAY));
    }
    return folder;
  };

  test.each([
    [{}, "a.csv b.csv c.csv old_a.csv", []],
    [{ match: "(?i)\\p{Alpha}\\.CSV" }, "a.csv b.csv c.csv", []],
    [{ pick: "newest" }, "b.csv", []],
    [{ maxAgeDays: 2.5 }, "a.csv b.csv", ["c.csv", "old_a.csv"]],
    [{ match: "[ac].csv", pick: "newest", maxAgeDays: 5 }, "a.csv", ["c.csv"]],
  ])("%j", async (files, names, expired) => {
    const folder = drop();
    const source = await open(folder, { files: { directory: "drop", ...files } });
    expect(await drain(source)).toEqual(names.split(" "));
    expect(source.paths).toEqual(names.split(" ").map((name) => folder.at(`drop/${name}`)));
    expect(source.expired.map((file) => path.basename(file))).toEqual(expired);
  });

  test("the files that desktops keep beside a file are not chosen", async () => {
    const folder = folderWith({ "a.csv": "n\n1\n", "~$a.csv": "x", "._a.csv": "x", ".~lock.a.csv#": "x" });
    expect((await open(folder, { files: { match: ".*csv.*" } })).paths).toEqual([folder.at("a.csv")]);
  });

  test.each([
    [
      { files: { directory: "drop", match: "a" } },
      InputError,
      /No file .* matches files.match \(a\)\. It holds .*a\.csv/,
    ],
    [{ files: { directory: "drop", maxAgeDays: 0.5 } }, InputError, /older than/],
    [{ files: { directory: "absent" } }, InputError, /absent: it does not exist/],
    [{ path: "absent.csv" }, InputError, /absent.csv: it does not exist/],
    [{ path: "drop" }, InputError, /it is a folder/],
    [{ path: ["-", "-"] }, UsageError, /only once/],
    [{}, UsageError, /no input/],
    [{ path: "drop/a.csv", base: "dc=x" }, SettingError, /read as csv, which has no option "base".*to ldif/],
  ])("refuses %j", async (settings, kind, message) => {
    const error = await open(drop(), settings, { stdin: () => undefined }).catch((thrown) => thrown);
    expect([error.constructor, error.message]).toEqual([kind, expect.stringMatching(message)]);
  });

  test("inputs that are given replace the macro's", async () => {
    const inputs = [Readable.from(["a\n1\n"])];
    expect(await table({}, { path: "absent.csv" }, { inputs })).toEqual(["a", "1"]);
  });

  test.each([
    [{ path: "a", files: {} }, /not both/],
    [{ files: { match: "(" } }, SettingError],
    [{ format: "ldfi" }, /Did you mean "ldif"/],
    [{ format: "json", base: "dc=x" }, /no option "base"/],
    [{ base: "dc=x", records: "/a" }, /No format has all/],
    [{ records: "a[" }, /ends too soon/],
  ])("%j is refused before any file is opened", (settings, error) =>
    expect(checkSource(settings, READERS)).rejects.toThrow(error),
  );
});

describe("several files", () => {
  test("columns line up by name, in any format and any case of extension", async () => {
    const files = {
      "1.dat": "id,First Name\n1,a\n",
      "2.CSV.GZ": gzipSync("extra,first_name,ID\nx,b,2\n"),
      "3.JsonL": '{"Id":3,"late":"y"}',
      "4.csv": "id,ID\n4,5\n",
    };
    expect(await table(files)).toEqual(["id,First Name,extra,late,ID", "1,a,,,", "2,b,x,,", "3,,,y,", "4,,,,5"]);
  });

  test("large ones are looked at first, counted once, and not kept open", async () => {
    const body = `${numbered(2000, (n) => `${n},x`)}\n1,x\n`;
    const files = Object.fromEntries(["a", "b", "c"].map((name) => [`${name}.csv`, `id,${name}\n\n${body}`]));
    const source = await open(folderWith(files), { path: Object.keys(files) });
    expect(source.headers().map(({ columns }) => columns.join())).toEqual(["id,a", "id,b", "id,c"]);
    expect((await drain(source))[2001]).toBe("0,,x,");
    expect(source.files).toMatchObject(Array(3).fill({ format: "csv", records: 2001, blankLines: 2 }));
    const totalBytes = 3 * files["a.csv"].length;
    expect(source.progress()).toEqual({ bytes: totalBytes, totalBytes });
  });
});

describe("late columns", () => {
  const late = { "in.jsonl": `${numbered(3000, (n) => `{"id":${n}}`)}{oops\n{"id":0,"Late":["a","b"]}\n` };

  test("one in the last record is known before the first", async () => {
    const rows = await table(late);
    expect([rows.slice(0, 2), rows.slice(-3)]).toEqual([
      ["id,Late", "0,"],
      ["2999,", ", !malformed", "0,a|b"],
    ]);
  });

  test("batches that do not fit in memory come back the same", async () => {
    const value = (n) => `${n}`.padEnd(100_000, "é");
    const rows = await table({ "in.jsonl": `${numbered(200, (n) => `{"v":"${value(n)}"}`)}{oops\n{"w":1}` });
    expect(rows.slice(1, 201).every((row, n) => row === `${value(n)},`)).toBe(true);
    expect(rows.slice(201)).toEqual([", !malformed", ",1"]);
  });

  test.each([{ onlyExpected: true }, { mostRecords: 5 }])("%j needs no second pass", async (request) => {
    const source = await open(folderWith(late), { path: "in.jsonl" }, { expected: ["late", "absent"], ...request });
    expect([source.columns, source.headersComplete]).toEqual([["id", "late", "absent"], false]);
    expect((await drain(source)).at(-1)).toBe("0,a|b,");
    expect(source.headers()).toMatchObject([{ columns: ["id", "Late"] }]);
  });

  test.each([
    ["", "a.jsonl has no record with a value."],
    ["\n{oops}\n", "a.jsonl has no record that can be read (line 2: a key in double quotes is missing)."],
  ])("%j gives none, which is the file's fault", async (text, message) => {
    await expect(table({ "a.jsonl": text })).rejects.toThrow(message);
  });

  test("too many are refused under the file's name", async () => {
    const record = JSON.stringify(Object.fromEntries(Array.from({ length: 20_000 }, (_, n) => [`k${n}`, n])));
    await expect(table({ "a.jsonl": record })).rejects.toThrow(/a\.jsonl: .* limit of 16384 columns/);
  });

  test("a late child renames an XML attribute, or is refused once records have gone out", async () => {
    const files = { "in.xml": `<d>${numbered(3000, (n) => `<u n="${n}"/>`)}<u n="a"><n>b</n></u></d>` };
    const rows = await table(files);
    expect([rows[0], rows[1], rows.at(-1)]).toEqual(["@n,n", "0,", "a,b"]);
    await expect(table(files, {}, { expected: ["n"], onlyExpected: true })).rejects.toThrow('"from": "@n"');
  });
});

describe("packed files", () => {
  const text = `a\n${numbered(5000, String)}`;
  const gzip = gzipSync(text);
  const members = { "b/2.csv": "a\n2\n", "../1.csv": "a\n1\n", "__MACOSX/._1.csv": "junk" };

  test("gzip may have several parts, and may come through a pipe", async () => {
    expect(await table({ "in.csv.gz": Buffer.concat([gzipSync("a\n1"), gzipSync("2\n")]) })).toEqual(["a", "12"]);
    expect(await piped(gzip)).toHaveLength(5001);
  });

  test("the members of a zip are read in name order, and nothing is unpacked", async () => {
    const folder = folderWith({ "in/in.ZIP": zipOf(members) });
    const source = await open(folder, { path: "in/in.ZIP" });
    expect(await drain(source)).toEqual(["1", "2"]);
    expect(source.files[1].name).toBe(folder.at("in/in.ZIP/b/2.csv"));
    expect(fs.readdirSync(folder.root, { recursive: true })).toHaveLength(2);
  });

  test("entry chooses members by path or by name, from a pipe too", async () => {
    const zip = zipOf({ ...members, "c.jsonl": '{"a":3}' });
    expect(await table({ "in.zip": zip }, { entry: "b/.*|c\\..*" })).toEqual(["a", "2", "3"]);
    expect(await piped(zip, { entry: "2\\.csv" })).toEqual(["a", "2"]);
  });

  test.each([
    ["in.csv.gz", gzip.subarray(0, -6), {}, /is truncated/],
    ["in.csv.gz", "", {}, /is truncated/],
    ["in.csv.gz", text, {}, /is not gzip/],
    ["in.csv.gz", Buffer.concat([gzip, Buffer.from("more\n")]), {}, /is not gzip/],
    ["in.csv.gz", Buffer.concat([gzip.subarray(0, -8), Buffer.alloc(8)]), {}, /is damaged/],
    ["in.zip", zipOf(members).subarray(0, -30), {}, /truncated, damaged or not a zip/],
    ["in.zip", zipOf(members, { checksum: 1 }), {}, /1.csv is damaged/],
    ["in.zip", zipOf(members, { size: 2, method: 8 }), {}, /1.csv is damaged/],
    ["in.zip", zipOf(members, { flags: 1, method: 8 }), {}, /is encrypted/],
    ["in.zip", zipOf(members, { method: 12 }), {}, /method 12/],
    ["in.zip", zipOf({ "a.csv": "a\n", "read.me": "" }), {}, /source.entry must say.*a.csv, read.me/],
    ["in.zip", zipOf(members), { entry: "2" }, /No member/],
  ])("refuses %s %#", (name, content, settings, message) =>
    expect(table({ [name]: content }, settings)).rejects.toThrow(message),
  );

  test("expansion is limited", async () => {
    const blanks = Buffer.concat(Array(9).fill(gzipSync(Buffer.alloc(8 << 20, " "))));
    await expect(table({ "in.jsonl.gz": blanks }, {}, { batchBytes: 1 << 20 })).rejects.toThrow(/limit of 700 times/);
  });
});

describe("a file that changes while it is read", () => {
  const text = `a\n${numbered(50_000, String)}`;

  test.each([
    ["grew", (file) => fs.appendFileSync(file, "1\n")],
    ["shrank", (file) => fs.truncateSync(file, 200_000)],
    ["was rewritten", (file) => fs.writeFileSync(file, text.replace("49999", "x9999"))],
  ])("%s", async (how, change) => {
    const folder = folderWith({ "in.csv": text });
    fs.utimesSync(folder.at("in.csv"), 1, 1);
    const source = await open(folder, { path: "in.csv" });
    change(folder.at("in.csv"));
    await expect(drain(source)).rejects.toThrow(`in.csv ${how} while it was being read`);
  });

  test("or vanishes before its turn", async () => {
    const folder = folderWith({ "a.csv": text, "b.csv": text });
    const source = await open(folder, { path: ["a.csv", "b.csv"] });
    fs.rmSync(folder.at("a.csv"));
    await expect(drain(source)).rejects.toThrow("a.csv: it does not exist");
  });
});

describe("pipes", () => {
  const fifoIn = (folder) => execFileSync("mkfifo", [folder.at("in.jsonl")]);

  test("a named pipe is read once its writer comes", async () => {
    const folder = folderWith({ "b.csv": "b\n2\n" });
    fifoIn(folder);
    const opening = open(folder, { path: ["in.jsonl", "b.csv"] });
    await fs.promises.writeFile(folder.at("in.jsonl"), '{"a":1}');
    expect(await drain(await opening)).toEqual(["1,", ",2"]);
  });

  test.each(["-", "in.jsonl"])("aborting does not wait for a stalled %s", async (input) => {
    const folder = folderWith();
    fifoIn(folder);
    const signal = AbortSignal.timeout(20);
    const opening = open(folder, { path: input }, { stdin: () => new PassThrough(), signal });
    await expect(opening).rejects.toMatchObject({ name: "TimeoutError" });
  });

  test("nor does closing", async () => {
    const stream = new PassThrough();
    stream.write(numbered(20_000, (n) => `{"a":${n}}`));
    const source = await open(folderWith(), { format: "json" }, { inputs: [stream], onlyExpected: true });
    const draining = drain(source).catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, 50));
    await Promise.all([source.close(), draining]);
    expect(stream.destroyed).toBe(true);
  });

  test("a stream that fails or is cut off is an error", async () => {
    const stream = new PassThrough();
    stream.write("a\n1\n");
    setTimeout(() => stream.destroy(), 5);
    await expect(table({}, {}, { inputs: [stream] })).rejects.toThrow("closed before its end");
  });
});

describe("cleansing", () => {
  const over = (then) => ({ longValues: { over: 3, then } });

  test.each([
    [{ stripLineBreaks: true }, { a: "x\r\ny\n\nz\r", b: ["p\nq", "r"] }, "x y  z ,p q|r"],
    [{ emptyValues: ["NULL", "-9"] }, { a: "NULL", b: "null", c: -9, d: ["NULL", "x"], e: ["NULL", -9] }, ",null,,|x,"],
    [over("truncate"), { a: "😀é😀é", b: "😀é😀", c: 12345, d: ["abcd", 12345, "e"] }, "😀é😀,😀é😀,123,abc|123|e"],
    [over("empty"), { a: "abcd", b: 123, c: ["abcd", "e"] }, ",123,|e"],
    [over("reject"), { a: "abc", b: ["e", "abcd"] }, "abc,e|abcd !long-value:b"],
    [{ ...over("reject"), stripLineBreaks: true, emptyValues: ["none"] }, { a: "a\r\nb", b: "none" }, "a b,"],
  ])("%j", async (settings, record, row) => {
    const rows = await table({ "in.jsonl": numbered(1500, () => JSON.stringify(record)) }, settings);
    expect(new Set(rows.slice(1))).toEqual(new Set([row]));
  });
});

test("records that fill few of their columns come back the same", async () => {
  const filled = (n) => [0, 1, 2, 3, 4].filter((bit) => n & (1 << bit));
  const record = (n) => JSON.stringify(Object.fromEntries(filled(n).map((bit) => [`c${bit}`, n])));
  const row = (n) => [0, 1, 2, 3, 4].map((bit) => (filled(n).includes(bit) ? n : "")).join();
  expect(await table({ "a.jsonl": numbered(2000, record) })).toEqual([
    "c0,c1,c2,c3,c4",
    ...Array.from({ length: 2000 }, (_, n) => row(n)),
  ]);
});
