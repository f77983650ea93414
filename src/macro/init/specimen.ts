import { fstatSync } from "node:fs";
import type { Readable } from "node:stream";
import { readRange } from "../../readers/binary-file.js";
import { FileInput } from "../../readers/files/file-input.js";
import { extensionOf } from "../../readers/files/formats.js";
import { type Origin, originsOf } from "../../readers/files/origins.js";
import { gunzipped } from "../../readers/files/unpacking.js";
import { zipMembers } from "../../readers/files/zip.js";
import { chunksOf, type OpenInput } from "../../readers/input.js";
import { TemporaryFile } from "../../readers/temporary-file.js";
import { escapePattern } from "../../values/patterns/index.js";
import { isArchive } from "./sources/format.js";

export const HEAD_BYTES = 4 * 1024 * 1024;
const TAIL_BYTES = 64 * 1024;
/** How many of an archive's members are compared with the largest. */
const COMPARED_MEMBERS = 50;
const ANY_MEMBER = "(?s).*";

/** One unpacked file, which can be looked at any number of times although it may have come through a pipe. */
export interface Specimen {
  /** Without `.gz`. */
  readonly name: string;
  readonly head: Buffer;
  /** Whether `head` is all of it. */
  readonly isWhole: boolean;
  /** Its last bytes, where they are within reach. */
  readonly tail?: Buffer;
  /** All of it, for the formats that seek. */
  whole(): Promise<Origin>;
}

export interface Unpacked {
  readonly specimen: Specimen;
  /** The input's, if it is a file that can be read again. */
  readonly path?: string;
  /** The macro's `entry`, if it needs one. */
  readonly entry?: string;
  /** The members of the archive that `entry` leaves out. */
  readonly leftOut: readonly string[];
}

/** Opens inputs, and closes them all at the end. */
export class Specimens {
  readonly #open: { close(): void }[] = [];

  constructor(private readonly stdin?: () => Readable | undefined) {}

  /** The input itself, or the largest member of a zip archive among those that `wanted` matches. */
  async unpack(input: string, wanted?: string): Promise<Unpacked> {
    const [origin] = originsOf([input], this.stdin);
    const outer = await this.#of(origin);
    const unpacked = isArchive(outer) ? await this.#memberOf(outer, wanted) : { specimen: outer, leftOut: [] };
    return { ...unpacked, path: origin.path };
  }

  async #memberOf(outer: Specimen, wanted: string | undefined): Promise<Unpacked> {
    const archive = await outer.whole();
    const members = await zipMembers(archive, await this.#opened(archive), wanted ?? ANY_MEMBER);
    const weight = ({ name, size = 0 }: Origin): number =>
      /readme|licen[cs]e|\.(pdf|md|docx?)$/i.test(name) ? -1 : size;
    const largest = members.reduce((best, member) => (weight(member) > weight(best) ? member : best));
    const specimen = await this.#of(largest);
    if (wanted !== undefined) return { specimen, entry: wanted, leftOut: [] };

    const kind = extensionOf(largest.name);
    const kin = members.filter(({ name }) => extensionOf(name) === kind);
    const chosen = kind !== "" && (await this.#startAlike(kin, specimen.head)) ? kin : [largest];
    const inner = ({ name }: Origin): string => name.slice(archive.name.length + 1);
    const leftOut = members.filter((member) => !chosen.includes(member)).map(inner);
    // A run takes a stream for an archive only if the macro has an entry.
    if (leftOut.length === 0 && extensionOf(outer.name) === ".zip") return { specimen, leftOut };
    const entry = chosen === kin ? `(?i).*${escapePattern(kind)}(\\.gz)?` : escapePattern(inner(largest));
    return { specimen, entry, leftOut };
  }

  close(): void {
    for (const opened of this.#open.splice(0)) opened.close();
  }

  async #opened(origin: Origin): Promise<OpenInput> {
    const input = await origin.open();
    this.#open.push(input);
    return input;
  }

  /** Files with the same first line are parts of one export. */
  async #startAlike(members: readonly Origin[], head: Buffer): Promise<boolean> {
    const firstLine = (bytes: Buffer): string => /^[^\r\n]*/.exec(bytes.toString("latin1", 0, 200))?.[0] ?? "";
    for (const member of members.slice(0, COMPARED_MEMBERS)) {
      const input = await this.#opened(gunzipped(member));
      const start = await readUpTo(input, 200);
      input.close();
      if (firstLine(start) !== firstLine(head)) return false;
    }
    return true;
  }

  async #of(packed: Origin): Promise<Specimen> {
    const input = await this.#opened(gunzipped(packed));
    const name = packed.name.replace(/\.gz$/i, "");
    const head = await readUpTo(input, HEAD_BYTES);
    const isWhole = head.length < HEAD_BYTES;
    if (input instanceof FileInput) {
      const { fd, size } = await input.seekable();
      const tail = isWhole ? head.subarray(-TAIL_BYTES) : readRange(fd, size - TAIL_BYTES, TAIL_BYTES);
      return { name, head, isWhole, tail, whole: () => Promise.resolve(packed) };
    }
    let copy: Promise<Origin> | undefined;
    const whole = (): Promise<Origin> => (copy ??= this.#copy(name, head, input));
    return { name, head, isWhole, whole, ...(isWhole && { tail: head.subarray(-TAIL_BYTES) }) };
  }

  async #copy(name: string, head: Buffer, rest: OpenInput): Promise<Origin> {
    const file = new TemporaryFile();
    this.#open.push(file);
    file.append(head);
    for await (const chunk of chunksOf(rest)) file.append(chunk);
    return { name, size: file.size, open: () => new FileInput(name, file.fd, fstatSync(file.fd)) };
  }
}

async function readUpTo(input: OpenInput, length: number): Promise<Buffer> {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, await input.read(bytes));
}
