import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { COMMAND, folderWith, jsonLines } from "../support/command.js";
import { macroWith } from "./support.js";

const MANY = `id,name\n${"1,Ada\n".repeat(400_000)}`;
const PATIENCE = { timeout: 20_000 };

function start(folder, args) {
  const child = spawn(process.execPath, [COMMAND, ...args], { cwd: folder.root });
  onTestFinished(() => child.kill("SIGKILL"));
  const running = { child, stderr: "", status: once(child, "exit").then(([status]) => status) };
  child.stderr.on("data", (text) => (running.stderr += text));
  child.stdin.on("error", () => {});
  return running;
}

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
  ["SIGHUP", 129],
])("%s ends a run whose input has stalled, quietly, and leaves the earlier result alone", async (signal, status) => {
  const folder = folderWith({ "m.json": macroWith({}), "out/result.csv": "old\n" });
  const running = start(folder, ["run", "m.json", "--out-dir", "out"]);
  running.child.stdin.write(MANY);
  await vi.waitFor(() => expect(fs.readdirSync(folder.at("out")).length).toBeGreaterThan(1), PATIENCE);
  running.child.kill(signal);
  expect(await running.status).toBe(status);
  expect(running.stderr).toBe("");
  expect(fs.readdirSync(folder.at("out"))).toEqual(["result.csv"]);
  expect(folder.read("out/result.csv")).toBe("old\n");
});

test("a signal ends a run whose reader has stalled", async () => {
  const folder = folderWith({ "m.json": macroWith({ output: { onFailure: "write" } }), "in.csv": MANY });
  const running = start(folder, ["run", "m.json", "in.csv", "-r", "rejects.csv"]);
  await once(running.child.stdout, "readable");
  running.child.kill("SIGTERM");
  expect(await running.status).toBe(143);
  expect(fs.readdirSync(folder.root).sort()).toEqual(["in.csv", "m.json"]);
});

test.each([["run", "m.json", "in.csv", "-r", "rejects.csv"], ["preview", "m.json", "in.csv"], ["actions"]])(
  "%s ends quietly with 141 when its reader has left",
  async (...args) => {
    const folder = folderWith({ "m.json": macroWith({}), "in.csv": MANY });
    const running = start(folder, args);
    running.child.stdout.destroy();
    expect(await running.status).toBe(141);
    expect(running.stderr).toBe("");
    expect(fs.readdirSync(folder.root).sort()).toEqual(["in.csv", "m.json"]);
  },
);

test("a run that writes to files needs no reader of its standard output or error", async () => {
  const folder = folderWith({ "m.json": macroWith({}), "in.csv": "id\n1\n" });
  const running = start(folder, ["run", "m.json", "in.csv", "-o", "out.csv"]);
  running.child.stdout.destroy();
  running.child.stderr.destroy();
  expect(await running.status).toBe(0);
  expect(folder.read("out.csv")).toBe("id\n1\n");
});

test("JSON progress lines keep coming while the input stalls", async () => {
  const folder = folderWith({ "m.json": macroWith({}) });
  const running = start(folder, [
    "run",
    "m.json",
    "-o",
    "out.csv",
    "--log-format",
    "json",
    "--status-interval",
    "0.02",
  ]);
  running.child.stdin.write(MANY);
  await vi.waitFor(() => expect(running.stderr).toMatch(/"records":[1-9].*"progress"/), PATIENCE);
  running.child.stdin.end();
  await once(running.child, "close");
  expect(jsonLines(running.stderr).at(-1)).toMatchObject({ status: "passed", records: { read: 400_000 } });
});

test("preview does not wait for the end of its input", async () => {
  const running = start(folderWith({ "m.json": macroWith({}) }), ["preview", "m.json"]);
  running.child.stdin.write(MANY);
  expect(await running.status).toBe(0);
});
