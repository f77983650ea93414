// Temporary files and locks carry their owner in their name, so that any run can tell which are left over.
// On one machine the process is looked up. From another machine or container it cannot be, so a run also keeps
// touching one file of its own in each folder.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { codeOf, ifPossible } from "./failures.js";

const TOUCH_MILLIS = 15_000;
const SILENT_MILLIS = 5 * 60_000;
const NAME = /^\.rediscover-(\w+)-(\d+)-(\d+)-(\w+)\.([\w.]+)$/;

export interface ScratchFile {
  readonly pid: number;
  readonly suffix: string;
}

/** A short stand-in for a text, fit for a file name (64-bit FNV-1a). */
export function digest(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

/** The state of a process and its start, which tells it from a later one with the same number. Linux only. */
function processFacts(pid: number): { state: string; start: string } | undefined {
  const line = ifPossible(() => fs.readFileSync(`/proc/${pid}/stat`, "latin1"));
  const fields = line?.slice(line.lastIndexOf(")") + 2).split(" ");
  return fields && { state: fields[0], start: fields[19] };
}

function isRunning(pid: number, start: string): boolean {
  const facts = processFacts(pid);
  if (facts) return facts.state !== "Z" && facts.start === start;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function isFresh(file: string): boolean {
  return Date.now() - (ifPossible(() => fs.lstatSync(file).mtimeMs) ?? 0) < SILENT_MILLIS;
}

/** The files that one run keeps for a while. */
export class Scratch {
  private readonly machine = digest(`${os.hostname()} ${ifPossible(() => fs.readlinkSync("/proc/self/ns/pid")) ?? ""}`);
  private readonly process = `${process.pid}-${processFacts(process.pid)?.start ?? 0}`;
  private readonly run = Math.floor(Math.random() * 2 ** 40).toString(36);
  private readonly files = new Set<string>();
  private readonly folders = new Set<string>();
  private serial = 0;
  private toucher: NodeJS.Timeout | undefined;

  /** A path in `folder` that nothing else uses. Whatever the caller puts there goes with `removeAll`. */
  reserve(folder: string, suffix = `${++this.serial}.tmp`): string {
    const file = path.join(folder, `.rediscover-${this.machine}-${this.process}-${this.run}.${suffix}`);
    this.files.add(file);
    this.folders.add(folder);
    this.toucher ??= setInterval(() => this.touch(), TOUCH_MILLIS).unref();
    return file;
  }

  remove(file: string): void {
    if (this.files.delete(file)) ifPossible(() => fs.unlinkSync(file));
  }

  removeAll(): void {
    for (const file of this.files) this.remove(file);
    clearInterval(this.toucher);
    this.toucher = undefined;
  }

  /** Removes what dead runs left in `folder`, and gives the files of the other live ones. */
  sweep(folder: string): ScratchFile[] {
    const others = (ifPossible(() => fs.readdirSync(folder)) ?? []).flatMap((name) => {
      const [, machine, pid, start, run, suffix] = NAME.exec(name) ?? [];
      if (run === undefined || run === this.run) return [];
      return [{ file: path.join(folder, name), machine, pid: Number(pid), start, run, suffix }];
    });
    const liveRuns = new Set<string>();
    for (const { file, machine, pid, start, run } of others) {
      if (liveRuns.has(run)) continue;
      if (machine === this.machine ? isRunning(pid, start) : isFresh(file)) liveRuns.add(run);
    }
    for (const { file, run } of others) if (!liveRuns.has(run)) ifPossible(() => fs.unlinkSync(file));
    return others.filter(({ run }) => liveRuns.has(run));
  }

  private touch(): void {
    for (const folder of this.folders) {
      const sign = this.reserve(folder, "alive");
      ifPossible(() => fs.writeFileSync(sign, "", { flag: "wx", mode: 0o600 }));
      ifPossible(() => fs.lutimesSync(sign, new Date(), new Date()));
    }
  }
}
