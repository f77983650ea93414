import { constants, createReadStream, fstatSync, openSync, type Stats } from "node:fs";
import type { Readable } from "node:stream";
import { InputError, UsageError } from "../../values/errors.js";
import { cannotRead, type OpenInput, StreamInput } from "../input.js";
import { statOf } from "./choosing.js";
import { FileInput, RedirectedInput } from "./file-input.js";

/** A file, archive member or stream that is not open yet. */
export interface Origin {
  readonly name: string;
  /** What `taken()` comes to. A stream has none, and can be opened only once. */
  readonly size?: number;
  readonly modified?: Date;
  /** Its path, if it is a regular file as it stands on the disk. */
  readonly path?: string;
  /** A path that leads to the regular file behind a stream. */
  readonly alias?: string;
  open(): OpenInput | Promise<OpenInput>;
}

/** The name stands in messages and rejects, and its extension gives the format. */
export interface NamedStream {
  readonly name: string;
  readonly stream: Readable;
}

/** Where the inputs are, still packed. Without any, that is standard input. */
export function originsOf(
  inputs: readonly (string | Readable | NamedStream | Origin)[],
  stdin?: () => Readable | undefined,
): Origin[] {
  if (inputs.indexOf("-") !== inputs.lastIndexOf("-"))
    throw new UsageError("Standard input (-) can be read only once.");
  return (inputs.length > 0 ? inputs : ["-"]).map((input) => {
    if (typeof input !== "string") {
      if ("pipe" in input) return streamOrigin("the input stream", input);
      return "stream" in input ? streamOrigin(input.name, input.stream) : input;
    }
    if (input === "-" || (input === "/dev/stdin" && stdin)) return standardInput(stdin?.());
    return pathOrigin(input);
  });
}

function standardInput(stream: Readable | undefined): Origin {
  if (!stream) {
    throw new UsageError('There is no input. Name a file, set "path" in the macro\'s "source", or pipe the data in.');
  }
  const origin = streamOrigin("standard input", stream);
  const stats = "fd" in stream && stream.fd === 0 ? fstatSync(0) : undefined;
  if (!stats?.isFile()) return origin;
  return { ...origin, alias: "/dev/stdin", open: () => new RedirectedInput(origin.name, stream, stats) };
}

function streamOrigin(name: string, stream: Readable): Origin {
  // A stream that fails before its turn keeps the error, and reports it once it is opened.
  stream.on("error", () => {});
  return { name, open: () => new StreamInput(name, stream) };
}

function pathOrigin(path: string): Origin {
  const stats = statOf(path);
  if (stats.isDirectory()) {
    throw new InputError(`Cannot read ${path}: it is a folder. Name the files in it, or set source.files.directory.`);
  }
  if (!stats.isFile()) return { name: path, open: async () => new StreamInput(path, await deviceStream(path, stats)) };
  return { name: path, path, size: stats.size, modified: stats.mtime, open: () => new FileInput(path, path, stats) };
}

/** A pipe is polled, since a thread that is blocked on one cannot be stopped. */
async function deviceStream(path: string, stats: Stats): Promise<Readable> {
  if (!stats.isFIFO()) return createReadStream(path);
  const { Socket } = await import("node:net");
  try {
    return new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
  } catch (error) {
    throw cannotRead(path, error);
  }
}
