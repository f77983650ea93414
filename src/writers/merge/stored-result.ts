import { statSync } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { FileInput } from "../../readers/files/file-input.js";
import { chunksOf, type OpenInput, StreamInput } from "../../readers/input.js";
import { textBlocks } from "../../readers/text/blocks.js";
import { InputError, OutputError } from "../../values/errors.js";
import { keyOf } from "../../values/text.js";
import type { Value } from "../../values/value.js";
import { GZIP_EXTENSION } from "../files/staged-file.js";
import type { DateKeyWatch } from "./date-keys.js";
import { type Cells, Misfit, type StoredFormat } from "./stored-format.js";

const BLOCK_BYTES = 512 * 1024;
const UNHEEDED = { expected: [], batchBytes: BLOCK_BYTES, found: () => {}, blank: () => {}, rename: () => {} };

/** The result that earlier runs left, which may be none. */
export class StoredResult {
  constructor(
    readonly name: string,
    private readonly path: string,
    readonly format: StoredFormat,
    /** The places of the key's columns. */
    private readonly key: readonly number[],
    private readonly dateKeys: readonly DateKeyWatch[],
  ) {}

  meaningAt({ bytes, spans }: Cells, column: number): string {
    return this.format.meaning(bytes.toString("utf8", spans[column * 2], spans[column * 2 + 1]));
  }

  keyOfRow(cells: Cells): string {
    if (this.key.length === 1) return keyOf(this.meaningAt(cells, this.key[0]));
    return keyOf(this.key.map((column) => this.meaningAt(cells, column)));
  }

  /** What `keyOfRow` gives for a row whose key has these values. */
  keyOfValues(values: readonly Value[]): string {
    const { format } = this;
    const texts = values.map((value) => format.meaning(format.layout.cell(value)));
    return keyOf(texts.length === 1 ? texts[0] : texts);
  }

  /** Visits every row, and waits for `pause` after each few thousand. A Misfit becomes an OutputError. */
  async read(visit: (cells: Cells, line: number) => void, pause: () => Promise<void>): Promise<void> {
    const stats = statSync(this.path, { throwIfNoEntry: false });
    if (!stats?.size) return;
    const file = new FileInput(this.name, this.path, stats);
    const { input, encoding } = this.format.textOf(GZIP_EXTENSION.test(this.name) ? inflated(file) : file);
    const watched = (cells: Cells, line: number): void => {
      for (const watch of this.dateKeys) watch.see(this.meaningAt(cells, watch.column), line);
      visit(cells, line);
    };
    try {
      const cut = this.format.fileCutter();
      for await (const block of textBlocks(input, { encoding }, UNHEEDED, {
        hasLines: false,
        allowInvalid: true,
        isOwn: true,
      })) {
        if (!block.valid) throw new Misfit("its text", `is not valid ${block.encoding}`);
        cut(block, this.dateKeys.every(({ isSatisfied }) => isSatisfied) ? visit : watched);
        await pause();
      }
      file.verify();
      for (const watch of this.dateKeys) watch.conclude();
    } catch (cause) {
      if (!(cause instanceof Misfit || cause instanceof InputError)) throw cause;
      throw new OutputError(
        `Cannot merge into ${this.name}: ${cause.message.replace(/\.$/, "")}. No file was changed. ` +
          "Make the file and the macro agree, or move the file away to start a new one.",
        { cause },
      );
    } finally {
      input.close();
      file.close();
    }
  }
}

/** Without the limit on expansion that inputs have, so that whatever was written can be read. */
function inflated(file: OpenInput): OpenInput {
  const gunzip = createGunzip({ chunkSize: BLOCK_BYTES });
  pipeline(Readable.from(chunksOf(file), { highWaterMark: 2 }), gunzip, () => {});
  return new StreamInput(file.name, gunzip);
}
