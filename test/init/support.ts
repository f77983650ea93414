import { expect } from "vitest";
import { folderWith, jsonLines } from "../support/command.js";

/** Runs init on one file, and then its macro as printed. */
export function initAndRun(name, content, { args = [], files = {} } = {}) {
  const folder = folderWith({ [name]: content, ...files });
  const { status, stdout, stderr: notes } = folder.rediscover(["init", name, ...args]);
  expect(status, notes).toBe(0);
  folder.write("macro.json", stdout);
  const run = (...inputs) => {
    const ran = folder.rediscover(["run", "macro.json", ...inputs, "--to", "jsonl", "-r", "rejects.jsonl"]);
    return { ...ran, records: jsonLines(ran.stdout), rejects: jsonLines(folder.read("rejects.jsonl")) };
  };
  return { ...run(), macro: JSON.parse(stdout), notes, folder, run };
}
