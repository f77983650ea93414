import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { COMMAND, folderWith } from "../support/command.js";

function runFromDeleted(folder, ...args) {
  const script = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"';
  const words = ["-c", script, "sh", process.execPath, COMMAND, "run", ...args];
  return spawnSync("sh", words, { cwd: folder.root, encoding: "utf8" });
}

test("where the working directory has been deleted, whole paths work and others get a message", () => {
  const folder = folderWith({ "macro.json": { version: 1, source: { path: "in.csv" } }, "in.csv": "a,b\n1,2\n" });
  const macro = folder.at("macro.json");
  expect(runFromDeleted(folder, macro, "--out-dir", folder.at("out"))).toMatchObject({ status: 0 });
  expect(folder.read("out/result.csv")).toBe("a,b\n1,2\n");
  expect(runFromDeleted(folder, macro, "--mergeable", "--out-dir", folder.at("out"))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("The working directory is gone."),
  });
});
