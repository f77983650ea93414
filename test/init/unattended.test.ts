// init's macro, left to run every night.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { COMMAND, folderWith } from "../support/command.js";
import { initAndRun } from "./support.js";

const staff = (count) =>
  `id,age\nE0,old\nE1,30\n${Array.from({ length: count }, (_, at) => `E${at + 1},${20 + at}\n`).join("")}`;

test("a file like the sample passes without a word, and half of it fails", () => {
  const { folder } = initAndRun("in.csv", staff(60));
  const night = () => folder.rediscover(["run", "macro.json", "--out-dir", ".", "--baseline", "stats.json", "-q"]);
  night();
  expect(night()).toMatchObject({ status: 0, stderr: "" });
  folder.write("in.csv", staff(30));
  expect(night()).toMatchObject({ status: 1, stderr: expect.stringContaining("from 62 in the baseline") });
});

test.runIf(process.platform === "linux")("a macro that is saved in another folder finds its input", () => {
  const folder = folderWith({ "data/in.csv": "id\na\n", "jobs/.keep": "" });
  const script = '"$0" "$1" init -q data/in.csv > jobs/macro.json';
  execFileSync("sh", ["-c", script, process.execPath, COMMAND], { cwd: folder.root });
  expect(folder.rediscover(["run", "jobs/macro.json"]).stdout).toBe("id\na\n");
});

test("a macro that was moved is told the path to write", () => {
  const folder = folderWith({ "in.csv": "id\na\n", "jobs/macro.json": { version: 1, source: { path: "in.csv" } } });
  expect(folder.rediscover(["run", "jobs/macro.json"]).stderr).toContain('write "../in.csv"');
});

test.each(["$1,043.50", "(12,00 €)", "-£5", "15%", "EUR 1.200,00"])("%s stays text, with a note", (amount) => {
  const { notes, records } = initAndRun("in.csv", `name;pay\nAda;${amount}\nBo;${amount}\n`);
  expect(notes).toContain('"pay": Its figures have a currency or percent sign, so it stays text.');
  expect(records[0].pay).toBe(amount);
});
