import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { PassThrough, Writable } from "node:stream";
import { setTimeout as pause } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { OutputError, UsageError } from "../../src/values/errors.js";
import { ClosedPipeError } from "../../src/writers/publication.js";
import { folderWith } from "../support/command.js";
import { publicationOf } from "./support.js";

const listing = (folder) => fs.readdirSync(folder.root, { recursive: true }).sort();
const scratchIn = (folder) => listing(folder).filter((name) => name.includes(".rediscover-"));
const modeOf = (path) => fs.statSync(path).mode & 0o777;

/** A publication with these outputs written. `publish` adds stats.json, which lists them. */
async function prepared(folder, contents, options) {
  const publication = publicationOf(options);
  onTestFinished(() => publication.discard());
  const files = Object.keys(contents).map((name) => publication.stage(name === "-" ? name : folder.at(name), "result"));
  await Promise.all(Object.values(contents).map((content, at) => files[at].writeAll(content)));
  const statistics = publication.stage(folder.at("stats.json"), "stats");
  const publish = (chosen = files) =>
    publication.publish(chosen, (published) => statistics.writeAll(JSON.stringify(published)).then(() => statistics));
  return { publication, files, publish };
}

describe("files", () => {
  test("appear only when published, and the statistics give their size and time", async () => {
    const folder = folderWith({ "a.csv": "old" });
    const { publish } = await prepared(folder, { "a.csv": "new a", "deep/er/b.csv": "b" });
    expect([folder.read("a.csv"), folder.exists("deep/er/b.csv")]).toEqual(["old", false]);
    await publish();
    expect(listing(folder)).toEqual(["a.csv", "deep", "deep/er", "deep/er/b.csv", "stats.json"]);
    const path = folder.at("a.csv");
    const modified = fs.statSync(path).mtime.toISOString();
    expect(JSON.parse(folder.read("stats.json"))[0]).toEqual({ kind: "result", path, bytes: 5, modified });
  });

  test("that are discarded or left out leave nothing, not even their folders", async () => {
    const folder = folderWith({ "a.csv": "old" });
    const contents = { "a.csv": "new", "deep/er/b.csv": "b" };
    const { publication, publish } = await prepared(folder, contents);
    publication.discard();
    await expect(publish()).rejects.toThrow(OutputError);
    expect(listing(folder)).toEqual(["a.csv"]);
    await (await prepared(folder, contents)).publish([]);
    expect([listing(folder), folder.read("a.csv")]).toEqual([["a.csv", "stats.json"], "old"]);
  });

  test("are put back if a later one cannot be renamed", async () => {
    const folder = folderWith({ "a.csv": "old" });
    const { publish } = await prepared(folder, { "a.csv": "new", "b.csv": "new", "c.csv": "new" });
    fs.mkdirSync(folder.at("c.csv"));
    await expect(publish()).rejects.toThrow(/c\.csv: it is a folder/);
    expect([listing(folder), folder.read("a.csv")]).toEqual([["a.csv", "c.csv"], "old"]);
  });

  test.each([0o600, 0o640, 0o666, 0o444])("keep their permissions, and are never more readable (%#)", async (mode) => {
    const folder = folderWith({ "a.csv": "old", "stats.json": "" });
    fs.chmodSync(folder.at("a.csv"), mode);
    const { publish } = await prepared(folder, { "a.csv": "new" });
    expect(scratchIn(folder).map((name) => modeOf(folder.at(name)) & 0o077)).toEqual([0, 0]);
    await publish();
    expect(modeOf(folder.at("a.csv"))).toBe(mode);
  });

  test("are reached through symbolic links, dangling ones too", async () => {
    const folder = folderWith({ "real/inner/a.csv": "old" });
    fs.symlinkSync("real/inner", folder.at("inner"));
    fs.symlinkSync("inner/a.csv", folder.at("a.csv"));
    fs.symlinkSync("inner/../new/b.csv", folder.at("b.csv"));
    await (await prepared(folder, { "a.csv": "a", "b.csv": "b" })).publish();
    expect([folder.read("real/inner/a.csv"), folder.read("real/new/b.csv")]).toEqual(["a", "b"]);
    expect(fs.readlinkSync(folder.at("a.csv"))).toBe("inner/a.csv");
  });

  test("can be written by path, and may have the longest of names", async () => {
    const folder = folderWith();
    const stdout = new PassThrough();
    const publication = publicationOf({ stdout });
    const files = [publication.stage(folder.at("n".repeat(255)), "result"), publication.stage("-", "route")];
    for (const file of files) fs.writeFileSync(file.path(), "by path");
    await publication.publish(files, () => undefined);
    expect([folder.read("n".repeat(255)), String(stdout.read())]).toEqual(["by path", "by path"]);
  });

  test.each([
    ["in.csv", UsageError, /also the input/],
    ["hard.csv", UsageError, /also the input/],
    ["soft.csv", UsageError, /also the input/],
    ["here/out.csv", UsageError, /where the result output goes/],
    ["here", OutputError, /it is a folder/],
    ["new/", OutputError, /it is a folder/],
    ["in.csv/a.csv", OutputError, /a file, not a folder/],
    ["loop", OutputError, /loop/],
  ])("%s is refused", (name, kind, message) => {
    const folder = folderWith({ "in.csv": "data" });
    fs.linkSync(folder.at("in.csv"), folder.at("hard.csv"));
    for (const [link, target] of Object.entries({ "soft.csv": "in.csv", here: ".", loop: "loop" }))
      fs.symlinkSync(target, folder.at(link));
    const publication = publicationOf({ inputs: [folder.at("in.csv")] });
    publication.stage(folder.at("out.csv"), "result");
    expect(() => publication.stage(folder.at(name), "rejects")).toThrow(kind);
    expect(() => publication.stage(folder.at(name), "rejects")).toThrow(message);
    publication.discard();
  });
});

describe("streams and devices", () => {
  test("held-back standard output is sent only when published", async () => {
    const text = "0123456789".repeat(300_000);
    for (const passes of [true, false]) {
      const chunks = [];
      const stdout = new PassThrough().on("data", (chunk) => chunks.push(chunk));
      const { publish, files } = await prepared(folderWith(), { "-": text }, { stdout, holdStdout: true });
      expect(chunks).toEqual([]);
      await publish(passes ? files : []);
      expect(chunks.join("") === (passes ? text : "")).toBe(true);
    }
  });

  test("a write waits for a slow reader", async () => {
    const stdout = new PassThrough({ highWaterMark: 4 });
    const write = publicationOf({ stdout }).stage("-", "result").write("more than four");
    expect(await Promise.race([write, pause(30, "waiting")])).toBe("waiting");
    stdout.resume();
    await write;
  });

  test("a reader that leaves is told from a fault, and no file changes", async () => {
    const folder = folderWith();
    const stdout = new Writable({
      write: (_chunk, _encoding, done) => done(Object.assign(new Error(), { code: "EPIPE" })),
    });
    const { publish } = await prepared(folder, { "-": "x", "a.csv": "a" }, { stdout, holdStdout: true });
    await expect(publish()).rejects.toThrow(ClosedPipeError);
    expect(listing(folder)).toEqual([]);
  });

  test("standard output takes one output, and not when it is sent to an input", () => {
    const folder = folderWith({ "in.csv": "" });
    const stdout = fs.createWriteStream("", { fd: fs.openSync(folder.at("in.csv"), "a") });
    onTestFinished(() => void stdout.destroy());
    expect(() => publicationOf({ stdout, inputs: [folder.at("in.csv")] }).stage("-", "result")).toThrow(/the input/);
    const publication = publicationOf({ stdout });
    publication.stage("-", "result");
    expect(() => publication.stage(`/dev/fd/${stdout.fd}`, "stats")).toThrow(UsageError);
  });

  test("a named pipe, an open descriptor and the null device are written in place", async () => {
    const folder = folderWith({ log: "earlier " });
    execFileSync("mkfifo", [folder.at("pipe")]);
    const log = fs.openSync(folder.at("log"), "a");
    for (const [link, target] of Object.entries({ a: "/dev/null", b: "/dev/null", c: `/dev/fd/${log}` }))
      fs.symlinkSync(target, folder.at(link));
    const preparing = prepared(folder, { pipe: "p".repeat(500_000), a: "a", b: "b", c: "c" });
    const received = pause(30).then(() => fs.promises.readFile(folder.at("pipe")));
    await (await preparing).publish();
    fs.closeSync(log);
    expect([(await received).length, folder.read("log")]).toEqual([500_000, "earlier c"]);
    expect(fs.statSync(folder.at("pipe")).isFIFO()).toBe(true);
  });

  test.runIf(fs.existsSync("/dev/full")).each(["a.csv", "a.csv.gz"])(
    "a full disk under %s is said plainly",
    async (name) => {
      const folder = folderWith();
      fs.symlinkSync("/dev/full", folder.at(name));
      await expect(prepared(folder, { [name]: "x" })).rejects.toThrow(
        `Cannot write ${folder.at(name)}: the disk is full.`,
      );
    },
  );
});

describe("several runs", () => {
  test("one waits for another's lock, but only on the same file", async () => {
    const folder = folderWith();
    const holder = await prepared(folder, { "a.csv": "first" });
    await holder.publication.lock(holder.files);
    await (await prepared(folder, { "b.csv": "other" })).publish();
    const waiting = (await prepared(folder, { "a.csv": "second" })).publish();
    expect(await Promise.race([waiting, pause(100, "waiting")])).toBe("waiting");
    await holder.publish();
    await waiting;
    expect([folder.read("a.csv"), scratchIn(folder)]).toEqual(["second", []]);
  });

  test("files from another machine are cleared only once all of that run's are old", async () => {
    const [old, fresh, dead] = ["live.1.tmp", "live.alive", "dead.1.tmp"].map((end) => `.rediscover-far-7-7-${end}`);
    const folder = folderWith({ [old]: "", [fresh]: "", [dead]: "", ".rediscover-notes": "" });
    for (const name of [old, dead, ".rediscover-notes"]) fs.utimesSync(folder.at(name), 0, 0);
    await (await prepared(folder, {})).publish();
    expect(scratchIn(folder)).toEqual([old, fresh, ".rediscover-notes"]);
  });
});
