import fs from "node:fs";
import { gunzipSync } from "node:zlib";
import JSZip from "jszip";
import { expect, test, vi } from "vitest";
import { folderWith } from "../support/command.js";
import { before, NIGHT, peopleCsv, secondNight, shell } from "./night.js";

const KILL = `process.kill(process.pid, "SIGKILL")`;

function isOneSet(folder) {
  return JSON.parse(folder.read("out/stats.json")).outputs.every(({ path, bytes, modified }) => {
    const { size, mtime } = fs.statSync(folder.at(path));
    return size === bytes && mtime.toISOString() === modified;
  });
}

/** Without the times that differ from run to run. Throws for a file that is cut short. */
async function contentOf(name, text) {
  const bytes = Buffer.from(text, "latin1");
  if (name.endsWith(".xlsx")) return (await JSZip.loadAsync(bytes)).file("xl/worksheets/sheet1.xml").async("string");
  if (name.endsWith(".gz")) return gunzipSync(bytes).toString();
  if (name.endsWith(".json")) return JSON.parse(text).records;
  return name.endsWith(".csv") ? text : text.replace(/[\d.]+/g, "");
}

test("killed before each rename, a run leaves whole files and statistics that tell, and the next clears up", async () => {
  const folder = secondNight();
  const old = folder.outputs();
  const names = Object.keys(old);
  const restore = () => names.forEach((name) => folder.write(name, Buffer.from(old[name], "latin1")));
  const remains = [];
  for (let renamed = 0; renamed < names.length; renamed++) {
    if (renamed > 1) restore();
    const { signal } = folder.rediscover(NIGHT, { env: before("renameSync", KILL, `calls > ${renamed}`) });
    const left = folder.outputs();
    expect([signal, left["out/stats.json"]]).toEqual(["SIGKILL", old["out/stats.json"]]);
    expect([isOneSet(folder), folder.exists("drop/expired.csv")]).toEqual([renamed === 0, true]);
    expect(Object.keys(left).some((name) => name.endsWith(".lock"))).toBe(true);
    remains.push(left);
  }
  expect(folder.rediscover(NIGHT)).toMatchObject({ status: 0, stderr: "" });
  const fresh = folder.outputs();
  expect([Object.keys(fresh), isOneSet(folder), folder.exists("drop/expired.csv")]).toEqual([names, true, false]);
  for (const left of remains) {
    for (const name of names.filter((each) => left[each] !== old[each])) {
      expect(await contentOf(name, left[name])).toEqual(await contentOf(name, fresh[name]));
    }
  }
});

test("what a killed run leaves is as private as the outputs", () => {
  const folder = secondNight();
  for (const name of Object.keys(folder.outputs())) fs.chmodSync(folder.at(name), 0o600);
  folder.rediscover(NIGHT, { env: before("renameSync", KILL, "calls > 3") });
  const modes = Object.keys(folder.outputs()).map((name) => fs.statSync(folder.at(name)).mode & 0o777);
  expect(new Set(modes)).toEqual(new Set([0o600]));
});

test("what a killed run leaves among the inputs is not taken for one", () => {
  const macro = { version: 1, source: { files: { directory: "drop", match: ".*" } } };
  const folder = folderWith({ "m.json": macro, "drop/in.csv": "id\n1\n" });
  folder.rediscover(["run", "m.json", "-o", "drop/out.csv"], { env: before("renameSync", KILL) });
  expect(folder.rediscover(["run", "m.json"])).toMatchObject({ status: 0, stdout: "id\n1\n" });
});

test("runs that wait for a merge go on when its process dies, and lose none of each other's rows", async () => {
  const folder = folderWith({ "m.json": { version: 1, output: { result: "out/all.csv", merge: { key: ["id"] } } } });
  const holder = shell(folder, "rediscover run m.json -q");
  holder.child.stdin.on("error", () => {}).write(peopleCsv(200_000, "never"));
  await vi.waitFor(() => expect(fs.readdirSync(folder.at("out")).join()).toContain(".lock"), { timeout: 60_000 });
  const others = ["a", "b", "c"].map((id) => shell(folder, `printf 'id\\n${id}\\n' | rediscover run m.json -q`).ended);
  const staged = () => fs.readdirSync(folder.at("out")).filter((name) => name.endsWith(".tmp"));
  await vi.waitFor(() => expect(staged()).toHaveLength(4), { timeout: 60_000 });
  holder.child.kill("SIGKILL");
  expect(await Promise.all(others)).toEqual(Array(3).fill({ status: 0, stderr: "" }));
  expect(folder.read("out/all.csv").trim().split("\n").sort()).toEqual(["a", "b", "c", "id"]);
  expect(fs.readdirSync(folder.at("out"))).toEqual(["all.csv"]);
});
