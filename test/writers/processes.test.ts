import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { build } from "rolldown";
import { expect, test } from "vitest";
import { FOR_NODE, moduleOfText } from "../../scripts/source.js";
import { folderWith } from "../support/command.js";

/** Publishes a, b and stats `rounds` times, each holding `mark`, and counts its rounds in `total` under the lock. */
const PROGRAM = `
      import fs from "node:fs";
      import { Publication } from "./src/writers/publication.js";
      const [mark, rounds, fatalRename] = process.argv.slice(2);
      const rename = fs.renameSync;
      let renames = 0;
      fs.renameSync = (...paths) => (String(renames++) === fatalRename ? process.kill(process.pid, "SIGKILL") : rename(...paths));
      for (let round = 0; round < rounds; round++) {
        const publication = new Publication({ inputs: [], holdStdout: false });
        const [a, b, total, stats] = ["a", "b", "total", "stats"].map((name) => publication.stage("out/" + name, "result"));
        await publication.lock([total]);
        await total.writeAll(String(Number(fs.readFileSync("out/total", "utf8")) + 1));
        await Promise.all([a.writeAll(mark), b.writeAll(mark)]);
        await publication.publish([a, b, total], (files) => stats.writeAll(JSON.stringify(files)).then(() => stats));
      }`;
const PUBLISHER = (await build({ ...FOR_NODE, input: "text", plugins: [moduleOfText(PROGRAM)], write: false }))
  .output[0].code;

function outputFolder() {
  const folder = folderWith({ "publisher.mjs": PUBLISHER, "out/total": "0" });
  return {
    ...folder,
    publisher: (...args) => once(spawn(process.execPath, ["publisher.mjs", ...args], { cwd: folder.root }), "exit"),
    listing: () => fs.readdirSync(folder.at("out")).sort(),
    isOneSet: () =>
      JSON.parse(folder.read("out/stats")).every(({ path, bytes, modified }) => {
        const { size, mtime } = fs.statSync(folder.at(path));
        return size === bytes && mtime.toISOString() === modified;
      }),
  };
}

test("a kill before each rename leaves whole files, statistics that tell, and nothing after the next run", async () => {
  const folder = outputFolder();
  await folder.publisher("old", "1");
  for (const renamed of [0, 1, 2, 3]) {
    expect(await folder.publisher("new", "1", String(renamed))).toEqual([null, "SIGKILL"]);
    expect([folder.read("out/a"), folder.read("out/b")]).toEqual([
      renamed > 0 ? "new" : "old",
      renamed > 1 ? "new" : "old",
    ]);
    expect(folder.isOneSet()).toBe(renamed === 0);
    expect(folder.listing().some((name) => name.endsWith(".lock"))).toBe(true);
    expect(await folder.publisher("old", "1")).toEqual([0, null]);
    expect(folder.listing()).toEqual(["a", "b", "stats", "total"]);
  }
});

test("runs at once take turns, and leave one run's set", async () => {
  const folder = outputFolder();
  const exits = await Promise.all(["w", "x", "y", "z"].map((mark) => folder.publisher(mark, "25")));
  expect(exits).toEqual(Array(4).fill([0, null]));
  expect([folder.read("out/total"), folder.read("out/a"), folder.isOneSet()]).toEqual([
    "100",
    folder.read("out/b"),
    true,
  ]);
  expect(folder.listing()).toEqual(["a", "b", "stats", "total"]);
});
