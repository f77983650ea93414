// Drives the built command in a fresh folder.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const COMMAND = fileURLToPath(new URL("../../bin/rediscover.js", import.meta.url));
export const NOW = "2027-01-04T00:00:00Z";

export const jsonLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A folder with these files (text, bytes, or an object to save as JSON) that goes when the test ends. */
export function folderWith(files = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rediscover-test-")));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  const at = (name) => path.join(root, name);
  const write = (name, content) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    const isData = typeof content === "string" || content instanceof Uint8Array;
    fs.writeFileSync(at(name), isData ? content : JSON.stringify(content, null, 2));
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return {
    root,
    at,
    write,
    read: (name) => fs.readFileSync(at(name), "utf8"),
    exists: (name) => fs.existsSync(at(name)),
    /** Gives { status, stdout, stderr }. */
    rediscover: (args, { stdin = "", env = {} } = {}) =>
      spawnSync(process.execPath, [COMMAND, ...args], {
        cwd: root,
        input: stdin,
        env: { ...process.env, GITHUB_ACTIONS: "", ...env },
        encoding: "utf8",
        maxBuffer: 1 << 28,
      }),
  };
}

/** Runs a macro (without `version`) on one input. `rejects` and `stats` are parsed when they were written. */
export function replay(macro, input, { name = "in.csv", files = {}, args = [], env = {} } = {}) {
  const folder = folderWith({ "macro.json": { version: 1, ...macro }, [name]: input, ...files });
  const outputs = ["--rejects", "rejects.jsonl", "--stats", "stats.json", "--now", NOW];
  const { status, stdout, stderr } = folder.rediscover(["run", "macro.json", name, ...outputs, ...args], { env });
  const rejects = folder.exists("rejects.jsonl") ? jsonLines(folder.read("rejects.jsonl")) : undefined;
  const stats = folder.exists("stats.json") ? JSON.parse(folder.read("stats.json")) : undefined;
  return { status, stdout, stderr, rejects, stats, folder };
}
