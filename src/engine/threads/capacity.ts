import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";

/** Past this, the reading thread cannot keep more of them busy. */
const MOST_THREADS = 8;
const BYTES_PER_THREAD = 256 * 1024 * 1024;

/** A container's quota and period, under each version of Linux's control groups. Node 20 sees neither. */
const QUOTA_FILES = [
  ["/sys/fs/cgroup/cpu.max"],
  ["/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "/sys/fs/cgroup/cpu/cpu.cfs_period_us"],
];

export interface Machine {
  readonly cores: number;
  /** As in `150000 100000`; `max` or -1 for no limit. */
  readonly quota?: string;
  /** In bytes; 0 for no limit. */
  readonly memory?: number;
}

function readQuota(): string | undefined {
  for (const files of QUOTA_FILES) {
    try {
      return files.map((file) => readFileSync(file, "utf8")).join(" ");
    } catch {
      continue;
    }
  }
  return undefined;
}

function thisMachine(): Machine {
  return { cores: availableParallelism(), quota: readQuota(), memory: process.constrainedMemory() };
}

export function defaultThreads({ cores, quota = "", memory }: Machine = thisMachine()): number {
  const [allowed, period] = quota.split(/\s+/).map(Number);
  const byQuota = allowed > 0 ? Math.ceil(allowed / period) : Infinity;
  const byMemory = memory ? Math.floor(memory / BYTES_PER_THREAD) : Infinity;
  return Math.max(1, Math.min(cores, byQuota, byMemory, MOST_THREADS));
}
