import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Writable } from "node:stream";
import type { OutputStatistics } from "../statistics/document.js";
import { OutputError, UsageError } from "../values/errors.js";
import { Delivery } from "./files/delivery.js";
import type { Destination } from "./files/destination.js";
import { ifPossible, writeFailure } from "./files/failures.js";
import { OutputLock } from "./files/lock.js";
import { deviceOutlet, inheritedOutlet, type Outlet, streamOutlet } from "./files/outlets.js";
import { findPlace, identityAt, identityOf, identityToBe } from "./files/places.js";
import { Replacement } from "./files/replacement.js";
import { Scratch } from "./files/scratch.js";
import { outputName, StagedFile } from "./files/staged-file.js";

export { ClosedPipeError } from "./files/failures.js";
export type { StagedFile };

const STANDARD_OUTPUT = 1;

interface PublicationOptions {
  /** Files that no output may be. */
  readonly inputs: readonly string[];
  readonly stdout?: Writable;
  /** Whether standard output, and a result or route that is a pipe or device, get nothing before `publish`. */
  readonly holdStdout: boolean;
}

/** The outputs of one run, which appear together and whole, or not at all. */
export class Publication {
  private readonly scratch = new Scratch();
  private readonly outputLock = new OutputLock(this.scratch);
  private readonly ended = new AbortController();
  private readonly staged: StagedFile[] = [];
  private readonly madeFolders: string[] = [];
  private readonly sweptFolders = new Set<string>();
  /** What each file is to this run, by its identity. */
  private readonly roles = new Map<string, string>();

  constructor(private readonly options: PublicationOptions) {
    for (const input of options.inputs) {
      const identity = identityAt(input);
      if (identity !== undefined) this.roles.set(identity, `the input ${input}`);
    }
  }

  /** `-` is standard output. Makes missing folders. Throws a UsageError for an input or another output. */
  stage(givenPath: string, kind: StagedFile["kind"]): StagedFile {
    this.ended.signal.throwIfAborted();
    try {
      const file = new StagedFile(givenPath, kind, this.destinationFor(givenPath, kind));
      this.staged.push(file);
      return file;
    } catch (error) {
      throw writeFailure(outputName(givenPath), error);
    }
  }

  /** Has `tidy` called once this run has published or discarded. */
  atEnd(tidy: () => void): void {
    if (this.ended.signal.aborted) tidy();
    else this.ended.signal.addEventListener("abort", tidy);
  }

  /** Waits for other runs to leave these files, and keeps them away until this run has published or discarded. */
  async lock(files: readonly StagedFile[]): Promise<void> {
    await this.outputLock.acquire(replacementsOf(files), this.ended.signal);
  }

  /**
   * Flushes `files`, has `last` write the statistics given what will be published, and puts all in place, the
   * statistics last. Other staged files are discarded, and so is everything if this fails.
   */
  async publish(
    files: readonly StagedFile[],
    last: (published: OutputStatistics[]) => StagedFile | undefined | Promise<StagedFile | undefined>,
  ): Promise<void> {
    try {
      const facts = await Promise.all(files.map((file) => file.flush()));
      const statistics = await last(files.flatMap(({ kind }, at) => (kind === "stats" ? [] : { kind, ...facts[at] })));
      const closing = statistics ? [statistics] : [];
      await statistics?.flush();
      // What cannot be taken back goes first, so that a reader who leaves finds the earlier files as they were.
      for (const file of [...files, ...closing]) await release(file);
      await this.lock([...files, ...closing]);
      this.ended.signal.throwIfAborted();
      this.install([replacementsOf(files), replacementsOf(closing)]);
    } finally {
      this.discard();
    }
  }

  /** Removes all that is not published. Synchronous, so that a signal handler can call it. */
  discard(): void {
    this.ended.abort(new OutputError("The run was stopped before its outputs were written."));
    for (const file of this.staged.splice(0)) file.close();
    this.scratch.removeAll();
    for (const folder of this.madeFolders.splice(0).reverse()) ifPossible(() => fs.rmdirSync(folder));
  }

  private destinationFor(givenPath: string, kind: StagedFile["kind"]): Destination {
    const name = outputName(givenPath);
    const claim = (identity: string | undefined): void => {
      if (identity === undefined) return;
      const role = this.roles.get(identity);
      if (role !== undefined) throw new UsageError(`Cannot write the ${kind} to ${name}: it is also ${role}.`);
      this.roles.set(identity, `where the ${kind} output goes (${name})`);
    };
    const { stdout, holdStdout } = this.options;
    const deliver = (outlet: Outlet, holds = kind === "result" || kind === "route"): Delivery =>
      new Delivery(outlet, holdStdout && holds, this.scratch);

    const place = givenPath === "-" ? undefined : findPlace(givenPath, this.madeFolders);
    if (!place || (stdout && "descriptor" in place && place.descriptor === descriptorOf(stdout))) {
      if (!stdout) throw new UsageError(`The ${kind} output needs a path: this run has no standard output.`);
      claim("-");
      const redirection = redirectionOf(descriptorOf(stdout));
      claim(redirection);
      // Node's own stream takes a short write to a file, as on a full disk, for a whole one.
      const isToFile = redirection !== undefined && descriptorOf(stdout) === STANDARD_OUTPUT;
      return deliver(isToFile ? inheritedOutlet(STANDARD_OUTPUT) : streamOutlet(stdout), true);
    }
    if ("descriptor" in place) {
      claim(redirectionOf(place.descriptor));
      return deliver(inheritedOutlet(place.descriptor));
    }
    const { existing } = place;
    claim(existing ? identityOf(existing) : identityToBe(place.path));
    if (existing && !existing.isFile()) {
      return deliver(deviceOutlet(place.path, existing.isFIFO()), place.path === os.devNull ? false : undefined);
    }
    this.sweep(path.dirname(place.path));
    return new Replacement(name, place.path, existing, this.scratch);
  }

  private sweep(folder: string): void {
    if (!this.sweptFolders.has(folder)) this.scratch.sweep(folder);
    this.sweptFolders.add(folder);
  }

  /** Each group is on disk before the next is begun. Synchronous, so that no signal handler runs between two files. */
  private install(groups: readonly (readonly Replacement[])[]): void {
    const undoings: (() => void)[] = [];
    for (const group of groups) {
      for (const replacement of group) {
        try {
          undoings.push(replacement.install());
        } catch (error) {
          for (const undo of undoings) undo();
          throw writeFailure(replacement.name, error);
        }
      }
      syncFoldersOf(group.map(({ place }) => place));
    }
    syncFoldersOf(this.madeFolders);
  }
}

/** Whether records have gone to a pipe or a device, from which they cannot be taken back. */
export function hasSentRecords({ destination, records = 0 }: StagedFile): boolean {
  return destination instanceof Delivery && !destination.holds && records > 0;
}

function replacementsOf(files: readonly StagedFile[]): Replacement[] {
  return files.map(({ destination }) => destination).filter((destination) => destination instanceof Replacement);
}

async function release({ name, destination }: StagedFile): Promise<void> {
  try {
    if (destination instanceof Delivery) await destination.release();
  } catch (error) {
    throw writeFailure(name, error);
  }
}

function descriptorOf(stream: Writable): number | undefined {
  return "fd" in stream && typeof stream.fd === "number" ? stream.fd : undefined;
}

/** The identity of the file to which the shell sent a descriptor. */
function redirectionOf(fd: number | undefined): string | undefined {
  const target = fd === undefined ? undefined : fs.fstatSync(fd, { bigint: true });
  return target?.isFile() ? identityOf(target) : undefined;
}

/** Not every system can open or flush a folder. */
function syncFoldersOf(paths: readonly string[]): void {
  for (const folder of new Set(paths.map((file) => path.dirname(file)))) {
    const fd = ifPossible(() => fs.openSync(folder, "r"));
    if (fd === undefined) continue;
    ifPossible(() => fs.fsyncSync(fd));
    fs.closeSync(fd);
  }
}
