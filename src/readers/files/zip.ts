import { fstatSync } from "node:fs";
import { PassThrough } from "node:stream";
import { crc32, createInflateRaw } from "node:zlib";
import yauzl, { type Entry } from "yauzl";
import { InputError, RediscoverError } from "../../values/errors.js";
import { compilePattern } from "../../values/patterns/index.js";
import type { OpenInput } from "../input.js";
import { someOf, statOf } from "./choosing.js";
import { FileInput } from "./file-input.js";
import { extensionOf } from "./formats.js";
import type { Origin } from "./origins.js";
import { type Chunks, INFLATED_CHUNK_BYTES, UnpackedInput } from "./unpacking.js";

const STORED = 0;
const DEFLATED = 8;

/** Folders, and what desktops add to an archive unasked. */
const CLUTTER = /\/$|(?:^|\/)(?:__MACOSX\/|\.DS_Store$|Thumbs\.db$)/;

interface Member {
  readonly name: string;
  readonly entry: Entry;
}

/** The members of an archive that are to be read, in name order. Unless it is a file, `input` must stay open. */
export async function zipMembers(archive: Origin, input: OpenInput, match: string | undefined): Promise<Origin[]> {
  const { fd, size } = await input.seekable();
  const path = /\.gz$/i.test(archive.name) ? undefined : archive.path;
  const stats = path === undefined ? fstatSync(fd) : statOf(path);
  const origins: Origin[] = [];
  try {
    const zip = await yauzl.fromFdPromise(fd, { autoClose: false, decodeStrings: false });
    const members: Member[] = [];
    for await (const entry of zip.eachEntry()) members.push({ name: nameOf(entry), entry });
    if (members.reduce((sum, { entry }) => sum + entry.compressedSize, 0) > size) throw new Error("members overlap");
    for (const { name: member, entry } of chooseMembers(archive.name, members, match)) {
      const name = `${archive.name}/${member}`;
      refuseUnsupported(name, entry);
      const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
      const open = (): OpenInput => {
        const packed = new FileInput(archive.name, path ?? fd, stats, { start, length: entry.compressedSize });
        const unpacker =
          entry.compressionMethod === STORED
            ? new PassThrough()
            : createInflateRaw({ chunkSize: INFLATED_CHUNK_BYTES });
        return new UnpackedInput(name, packed, unpacker, (chunks) => checked(name, entry, chunks));
      };
      origins.push({ name, size: entry.compressedSize, modified: archive.modified, open });
    }
  } catch (error) {
    input.verify();
    if (error instanceof RediscoverError) throw error;
    const reason = (error as Error).message.split(". ")[0];
    throw new InputError(`${archive.name} is truncated, damaged or not a zip archive (${reason}).`);
  }
  if (path !== undefined) input.close();
  return origins;
}

function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  return yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false).normalize("NFC");
}

function chooseMembers(archive: string, all: readonly Member[], match: string | undefined): Member[] {
  const members = all
    .filter(({ name }) => !CLUTTER.test(name))
    .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  if (members.length === 0) throw new InputError(`${archive} holds no file.`);
  const held = `It holds ${someOf(members.map(({ name }) => name))}.`;
  if (match === undefined) {
    if (new Set(members.map(({ name }) => extensionOf(name))).size === 1) return members;
    throw new InputError(`${archive} has files of several kinds, so source.entry must say which to read. ${held}`);
  }
  const pattern = compilePattern(match);
  const chosen = members.filter(
    ({ name }) => pattern.matches(name) || pattern.matches(name.slice(name.lastIndexOf("/") + 1)),
  );
  if (chosen.length > 0) return chosen;
  throw new InputError(`No member of ${archive} has a whole name that matches source.entry (${match}). ${held}`);
}

function refuseUnsupported(name: string, entry: Entry): void {
  if (entry.isEncrypted()) throw new InputError(`${name} is encrypted. Unpack it with its password and pipe it in.`);
  if (entry.compressionMethod === STORED || entry.compressionMethod === DEFLATED) return;
  throw new InputError(
    `${name} is compressed by method ${entry.compressionMethod}, and only deflate is supported. ` +
      "Pipe it in with unzip -p.",
  );
}

async function* checked(name: string, entry: Entry, chunks: Chunks): Chunks {
  let size = 0;
  let checksum = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > entry.uncompressedSize) break;
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (size !== entry.uncompressedSize || checksum !== entry.crc32) {
    throw new InputError(`${name} is damaged: its size or checksum is not the one that the archive records.`);
  }
}
