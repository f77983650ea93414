import { fstatSync } from "node:fs";
import { InputError } from "../../../values/errors.js";
import type { BinaryFile } from "../../binary-file.js";
import { FileInput } from "../../files/file-input.js";
import type { Origin } from "../../files/origins.js";
import { zipMembers } from "../../files/zip.js";
import { textBlocks } from "../../text/blocks.js";

/** Small enough that the rows of one block die young. */
const BLOCK_BYTES = 256 * 1024;

/** The files within a workbook's zip, by their paths in any letter case. */
export class Parts {
  private constructor(private readonly members: ReadonlyMap<string, Origin>) {}

  static async of({ name, fd }: BinaryFile): Promise<Parts> {
    const input = new FileInput(name, fd, fstatSync(fd));
    const members = await zipMembers({ name, open: () => input }, input, "(?s).*");
    return new Parts(new Map(members.map((member) => [keyOf(member.name.slice(name.length)), member])));
  }

  /** In lower case. */
  paths(): Iterable<string> {
    return this.members.keys();
  }

  has(path: string): boolean {
    return this.members.has(keyOf(path));
  }

  /** A part as UTF-8. Each block ends between characters and is reused after the next is asked for. */
  async *blocks(path: string): AsyncGenerator<Buffer, void> {
    const member = this.members.get(keyOf(path));
    if (member === undefined) throw new RangeError(`its part ${path} is missing`);
    const input = await member.open();
    const context = { expected: [], batchBytes: BLOCK_BYTES, found() {}, blank() {}, rename() {} };
    try {
      for await (const block of textBlocks(input, {}, context, { allowInvalid: true })) {
        if (!block.valid) throw new InputError(`${member.name} is damaged: it is not valid ${block.encoding}.`);
        yield block.bytes.subarray(block.start, block.end);
        // Saves a search of the block for lines to count.
        block.keep(block.end, block.line);
      }
    } finally {
      input.close();
    }
  }
}

function keyOf(path: string): string {
  return path.replace(/^\/+/, "").normalize("NFC").toLowerCase();
}
