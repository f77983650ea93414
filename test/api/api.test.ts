import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { PassThrough, Readable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { folderWith, NOW } from "../support/command.js";

const ENTRY = new URL("../../dist/index.js", import.meta.url).href;
const { GateError, InputError, loadMacro, MacroError, records, run, UsageError } = await import(ENTRY);

const macroOf = (keys = {}) => loadMacro({ text: JSON.stringify({ version: 1, ...keys }) });
const streamOf = (text) => Readable.from([text]);
const numbered = (count, width = 0) =>
  `id,note\n${Array.from({ length: count }, (_, id) => `${id},x${"y".repeat(width)}\n`).join("")}`;

async function collect(iterable, into = []) {
  for await (const item of iterable) into.push(item);
  return into;
}

function evaluate(folder, program) {
  const words = ["--input-type=module", "--eval", `const entry = ${JSON.stringify(ENTRY)}; ${program}`];
  const { stdout, stderr, status } = spawnSync(process.execPath, words, { cwd: folder.root, encoding: "utf8" });
  return { stdout, stderr, status };
}

test("importing prints nothing, listens to nothing and keeps nothing running", () => {
  const program = `
    const state = () => JSON.stringify([process.eventNames(), Object.keys(globalThis), process.env, process.exitCode]);
    const before = state();
    await import(entry);
    console.log(state() === before);`;
  expect(evaluate(folderWith(), program)).toEqual({ stdout: "true\n", stderr: "", status: 0 });
});

test("a program given to node --eval can use threads, and ends by itself", () => {
  const program = `
    const { loadMacro, records } = await import(entry);
    const all = records(await loadMacro({ text: '{ "version": 1 }' }), { inputs: ["in.csv"], threads: 2, batchBytes: 4096 });
    let count = 0;
    for await (const { id } of all) if (id === String(count)) count++;
    console.log(count, all.result.statistics.timings.threads);`;
  const folder = folderWith({ "in.csv": numbered(60_000, 10) });
  expect(evaluate(folder, program)).toEqual({ stdout: "60000 2\n", stderr: "", status: 0 });
});

describe("run", () => {
  test("writes from a stream what the command writes from a path", async () => {
    const macro = { version: 1, reject: [{ action: "reject-empty", attribute: "id" }] };
    const folder = folderWith({ "m.json": macro, "in.jsonl": '{"id":1,"name":"Ada"}\n{"id":null,"name":"Bo"}\n' });
    folder.rediscover(["run", "m.json", "in.jsonl", "--out-dir", "command", "--now", NOW]);
    const inputs = [{ name: "in.jsonl", stream: fs.createReadStream(folder.at("in.jsonl")) }];
    const { statistics, samples } = await run(await loadMacro(folder.at("m.json")), {
      inputs,
      outDir: folder.at("api"),
    });
    expect(statistics.records).toMatchObject({ kept: 1, rejected: 1 });
    expect(samples).toMatchObject([{ file: "in.jsonl", line: 2 }]);
    for (const file of ["result.csv", "rejects.csv"])
      expect(folder.read(`api/${file}`)).toBe(folder.read(`command/${file}`));
  });

  test("stops on a signal while its input is stalled, and leaves the earlier file", async () => {
    const folder = folderWith({ "out.csv": "earlier" });
    const [input, stopper, reason] = [new PassThrough(), new AbortController(), new Error("enough")];
    input.write(numbered(20_000, 20));
    const options = { inputs: [input], result: folder.at("out.csv"), signal: stopper.signal, batchBytes: 4096 };
    await expect(run(await macroOf(), { ...options, onProgress: () => stopper.abort(reason) })).rejects.toBe(reason);
    expect([fs.readdirSync(folder.root), folder.read("out.csv"), input.destroyed]).toEqual([
      ["out.csv"],
      "earlier",
      true,
    ]);
  });

  test("throws errors by their kind", async () => {
    const error = await macroOf({ transform: [{ action: "nope" }] }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(MacroError);
    expect(error.faults).toMatchObject([{ line: 1, message: expect.stringContaining("nope") }]);
    const macro = await macroOf();
    const missing = folderWith().at("missing.csv");
    await expect(run(macro, { inputs: [missing] })).rejects.toThrow(InputError);
    await expect(run(macro, { inputs: [fs.createReadStream(missing)] })).rejects.toThrow(InputError);
  });

  test.each([
    [{ input: ["a.csv"] }, 'Did you mean "inputs"?'],
    [{ inputs: "a.csv" }, "must be an array"],
    [{ inputs: [] }, "one or more"],
    [{ threads: 0 }, "1 or more"],
    [{ now: "2027-01-04" }, "a valid Date"],
  ])("refuses the options %j", async (options, message) => {
    const error = await run(await macroOf(), options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain(message);
  });
});

describe("records", () => {
  const AT_LEAST_TWO = { gates: [{ metric: "read", min: 2 }] };

  test.each([{}, AT_LEAST_TWO])("are plain values, with %j", async (keys) => {
    const attributes = { pay: { type: "number" }, day: { type: "date" }, on: { type: "boolean" } };
    const macro = await macroOf({ ...keys, attributes: { ...attributes, teams: { multivalued: true } } });
    const all = records(macro, {
      inputs: [streamOf("__proto__,pay,day,on,teams\na,1.5,2024-02-29,true,x|y\nb,12345678901234567891,,,\n")],
    });
    expect((await collect(all)).map(Object.entries)).toEqual(
      [
        ["a", 1.5, new Date("2024-02-29"), true, ["x", "y"]],
        ["b", "12345678901234567891", null, null, null],
      ].map((values) => ["__proto__", "pay", "day", "on", "teams"].map((name, at) => [name, values[at]])),
    );
    expect(all.result.statistics.status).toBe("passed");
  });

  test.each([
    [AT_LEAST_TWO, "id,n\n1,a\n", 0],
    [{ ...AT_LEAST_TWO, output: { onFailure: "write" } }, "id,n\n1,a\n", 1],
    [{}, "id,n\n1,a\n2,b,c\n3,d\n", 2],
  ])("end in a GateError if the run fails: %j", async (keys, text, given) => {
    const seen = [];
    const error = await collect(records(await macroOf(keys), { inputs: [streamOf(text)] }), seen).catch(
      (thrown) => thrown,
    );
    expect(error).toBeInstanceOf(GateError);
    expect([error.result.statistics.status, seen.length]).toEqual(["failed", given]);
  });

  test("are not read far ahead of a slow loop", async () => {
    let made = 0;
    function* endless() {
      for (yield "id,note\n"; ; made += 1000) yield "1,abcdefghijklmnopqrstuvwxyz\n".repeat(1000);
    }
    for await (const record of records(await macroOf(), { inputs: [Readable.from(endless())], threads: 1 })) {
      expect(record.id).toBe("1");
      await setTimeout(300);
      break;
    }
    expect(made).toBeLessThan(500_000);
  });

  test.each([{}, AT_LEAST_TWO])("publish other outputs only if the loop ends, with %j", async (keys) => {
    const folder = folderWith({ "in.csv": numbered(3) });
    const macro = await macroOf({
      ...keys,
      output: { result: folder.at("result.csv"), stats: folder.at("stats.json") },
    });
    const inputs = [folder.at("in.csv")];
    for await (const { id } of records(macro, { inputs })) if (id === "2") break;
    const stopper = new AbortController();
    const aborted = async () => {
      for await (const record of records(macro, { inputs, signal: stopper.signal })) stopper.abort(record.id);
    };
    await expect(aborted()).rejects.toBe("0");
    expect(fs.readdirSync(folder.root)).toEqual(["in.csv"]);
    await collect(records(macro, { inputs }));
    expect(fs.readdirSync(folder.root)).toEqual(["in.csv", "stats.json"]);
  });
});
