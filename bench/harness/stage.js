// Runs contenders, each in a folder of its own. A contender has:
//   name      what the table calls it
//   command   the shell command that is timed, which leaves result.csv
//   files     what its folder holds first, by name: an input, or a text
//   needs     a peer that has to be on PATH
//   finish    a command that is not timed, and makes result.csv out of what `command` left
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { findGnuTime } from "./programs.js";

const ROOT = path.join(import.meta.dirname, "../..");

export class Stage {
  #time = findGnuTime();
  #root = fs.mkdtempSync(path.join(os.tmpdir(), "rediscover-bench-"));
  #env = { ...process.env, PATH: this.#root + path.delimiter + process.env.PATH, BENCH: path.join(ROOT, "bench") };
  #pathOf;

  constructor(pathOf) {
    this.#pathOf = pathOf;
    fs.symlinkSync(process.execPath, path.join(this.#root, "node"));
    fs.symlinkSync(path.join(ROOT, "bin/rediscover.js"), path.join(this.#root, "rediscover"));
  }

  get root() {
    return this.#root;
  }

  /** Makes a folder with a contender's files. Gives it, and the size of the inputs. */
  async prepare({ files = {}, command }) {
    const folder = fs.mkdtempSync(path.join(this.#root, "run-"));
    let bytes = 0;
    for (const [name, file] of Object.entries({ ...files, "command.sh": `${command}\n` })) {
      const place = path.join(folder, name);
      if (typeof file === "string") fs.writeFileSync(place, file);
      else {
        fs.symlinkSync(await this.#pathOf(file), place);
        bytes += fs.statSync(place).size;
      }
    }
    return { folder, bytes };
  }

  /** Runs a command, and gives its wall and CPU time in seconds and its peak memory in MB. */
  measure(command, folder) {
    const usage = path.join(this.#root, "usage");
    const options = { cwd: folder, env: this.#env, stdio: ["ignore", "ignore", "pipe"], encoding: "utf8" };
    const start = performance.now();
    const { status, stderr } = spawnSync(this.#time, ["-f", "%U %S %M", "-o", usage, "sh", "-c", command], options);
    const wall = (performance.now() - start) / 1000;
    if (status !== 0) throw new Error(`\`${command}\` exited with ${status}: ${stderr.trim().slice(0, 1000)}`);
    const [user, system, kibibytes] = fs.readFileSync(usage, "utf8").split(" ").map(Number);
    return { wall, cpu: user + system, memory: (kibibytes * 1024) / 1e6 };
  }
}
