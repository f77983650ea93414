import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { folderWith } from "../support/command.js";
import { before, NIGHT, peopleCsv, preloading, secondNight, shell } from "./night.js";

const RUN = `rediscover ${NIGHT.join(" ")}`;
const INPUT = `"drop/today.csv"`;
/** When the run starts its first output, it has read only the start of a large input. */
const midway = (deed) => before("openSync", deed, `String(args[0]).includes(".rediscover-")`);
const failing = (name, code, condition) =>
  before(name, `throw Object.assign(new Error(), { code: "${code}" })`, condition);
const WORKER_DIES = preloading(`
  const { prototype } = (await import("node:worker_threads")).Worker;
  const send = prototype.postMessage;
  prototype.postMessage = function (message) {
    if (message.kind === "task") this.terminate();
    else send.call(this, message);
  }`);

test.each([
  ["a file cannot grow", `ulimit -f 8; ${RUN}`, {}, 9, /Cannot write out\/.*larger than/],
  ["a folder cannot be written", RUN, failing("openSync", "EACCES", `/histograms/.test(args[0])`), 9, /denied/],
  ["the last rename fails", RUN, failing("renameSync", "ENOSPC", `/stats/.test(args[1])`), 9, /the disk is full/],
  ["TMPDIR is gone", RUN, { TMPDIR: "gone" }, 9, /does not exist.*TMPDIR/],
  ["the input shrinks", RUN, midway(`fs.truncateSync(${INPUT}, 99)`), 200_000, /today.csv shrank/],
  ["the input grows", RUN, midway(`fs.appendFileSync(${INPUT}, "0,late")`), 200_000, /today.csv grew/],
  ["the input is rewritten", RUN, midway(`fs.utimesSync(${INPUT}, 1, 1)`), 200_000, /today.csv was rewritten/],
  [
    "a file on standard input shrinks",
    `${RUN} - < ${INPUT}`,
    midway(`fs.truncateSync(${INPUT}, 99)`),
    600_000,
    /standard input shrank/,
  ],
  [
    "the input vanishes before it is opened",
    RUN,
    before("openSync", "fs.unlinkSync(args[0])", "/today/.test(args[0])"),
    9,
    /today.csv: it does not exist/,
  ],
  ["compressed input breaks off", `gzip < ${INPUT} | head -c 900 | ${RUN} -`, {}, 9000, /truncated/],
])("when %s, one line says so and nothing changes", async (_, line, env, records, message) => {
  const folder = secondNight(records);
  const old = folder.outputs();
  const { status, stderr } = await shell(folder, line, env).ended;
  expect([status, stderr.trim().split("\n")]).toEqual([3, [expect.stringMatching(message)]]);
  expect([folder.outputs(), folder.exists("drop/expired.csv")]).toEqual([old, true]);
});

test("an input that is deleted once it is open is read to its end", async () => {
  const folder = secondNight(200_000);
  expect(await shell(folder, RUN, midway(`fs.unlinkSync(${INPUT})`)).ended).toEqual({ status: 0, stderr: "" });
  expect(JSON.parse(folder.read("out/stats.json")).records.read).toBe(200_000);
});

test("standard input that ends within a record does not pass", () => {
  const folder = folderWith({ "m.json": { version: 1 }, "out.csv": "old" });
  for (const stdin of ["id,name\n1,Ada\n2", 'id,name\n1,Ada\n2,"Bo']) {
    expect(folder.rediscover(["run", "m.json", "-o", "out.csv"], { stdin }).status).toBe(1);
  }
  expect(folder.read("out.csv")).toBe("old");
});

test("a worker that dies ends the run, and no file changes", () => {
  const folder = folderWith({ "m.json": { version: 1 }, "in.csv": `id\n${"1234567\n".repeat(3.5e6)}`, "o.csv": "old" });
  const args = ["run", "m.json", "in.csv", "-o", "o.csv", "--threads", "2"];
  expect(folder.rediscover(args, { env: WORKER_DIES }).status).toBe(70);
  expect([fs.readdirSync(folder.root).sort(), folder.read("o.csv")]).toEqual([["in.csv", "m.json", "o.csv"], "old"]);
});

describe("the shell's redirections", () => {
  const small = () => folderWith({ "m.json": { version: 1 }, "in.csv": peopleCsv(900, "name") });

  test.each(["run m.json in.csv -r rejects.csv", "actions", "profile in.csv --json"])(
    "%s fails when its last write to a file is cut short",
    async (command) => {
      const folder = small();
      const { status, stderr } = await shell(folder, `ulimit -f 1; rediscover ${command} > printed`).ended;
      expect([status, stderr]).toEqual([3, expect.stringMatching(/^Cannot write standard output/)]);
      expect(folder.exists("rejects.csv")).toBe(false);
    },
  );

  test.each(["-o in.csv", ">> in.csv"])("the file on standard input cannot be the output (%s)", async (output) => {
    const { status, stderr } = await shell(small(), `rediscover run m.json < in.csv ${output}`).ended;
    expect([status, stderr]).toEqual([2, expect.stringContaining("it is also the input")]);
  });
});

describe("--delete-expired spares", () => {
  test("a file that arrives under an expired name during the run", () => {
    const folder = secondNight();
    folder.drop("gone.csv", "", 30);
    const renewal = `fs.utimesSync("drop/expired.csv", 2e9, 2e9)`;
    expect(folder.rediscover(NIGHT, { env: before("renameSync", renewal) }).status).toBe(0);
    expect(fs.readdirSync(folder.at("drop"))).toEqual(["expired.csv", "today.csv"]);
  });

  test("a file that the run uses under another name", () => {
    const folder = secondNight();
    folder.drop("baseline.json", folder.read("out/stats.json"), 30);
    folder.drop("macro.json", folder.read("m.json"), 30);
    fs.rmSync(folder.at("m.json"));
    fs.symlinkSync("drop/macro.json", folder.at("m.json"));
    expect(folder.rediscover([...NIGHT, "--baseline", "drop/baseline.json"]).status).toBe(0);
    expect(fs.readdirSync(folder.at("drop"))).toEqual(["baseline.json", "macro.json", "today.csv"]);
  });
});
