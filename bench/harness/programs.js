import { spawnSync } from "node:child_process";
import os from "node:os";

/** What a program on PATH prints for --version, or undefined if it is not there. */
function versionText(program) {
  const { status, stdout } = spawnSync(program, ["--version"], { encoding: "utf8" });
  return status === 0 ? stdout : undefined;
}

/** The version of each of these programs, or null where it is missing. */
export function versionsOf(programs) {
  return Object.fromEntries(programs.map((name) => [name, versionText(name)?.match(/\d+(\.\d+)+/)?.[0] ?? null]));
}

/** GNU time reports the CPU time and peak memory of any program. */
export function findGnuTime() {
  const program = ["time", "gtime"].find((name) => versionText(name)?.includes("GNU"));
  if (program === undefined) throw new Error("GNU time is not on PATH. Debian calls it time, and Homebrew gnu-time.");
  return program;
}

export function hardware() {
  const memory = `${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  return `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, ${memory}, ${os.type()} ${os.arch()}`;
}
