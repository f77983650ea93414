import { deserialize, serialize } from "node:v8";
import { TemporaryFile } from "../../readers/temporary-file.js";
import type { Value } from "../../values/value.js";
import type { OutputColumn } from "../../writers/definition.js";
import type { Sink } from "../replay.js";

/** The result's rows from one batch. */
export interface Part {
  readonly names: readonly string[];
  readonly columns: readonly (readonly Value[])[];
}

/** Takes the result in place of a file. Like standard output, it can be held back until the verdict. */
export class Receiver {
  private names: readonly string[] = [];
  private held: TemporaryFile | undefined;
  private readonly lengths: number[] = [];

  /** `hand` resolves when the part has been dealt with. */
  constructor(private readonly hand: (part: Part) => Promise<void>) {}

  sink(columns: readonly OutputColumn[], holds: boolean): Sink {
    const names = (this.names = columns.map(({ name }) => name));
    if (!holds) return { writeColumns: (columns) => this.hand({ names, columns }) };
    return {
      writeColumns: (columns) => {
        const bytes = serialize(columns);
        (this.held ??= new TemporaryFile()).append(bytes);
        this.lengths.push(bytes.length);
      },
    };
  }

  /** Hands over what was held back. */
  async release(): Promise<void> {
    let position = 0;
    for (const length of this.lengths) {
      const bytes = Buffer.allocUnsafe(length);
      position += this.held!.read(bytes, position);
      await this.hand({ names: this.names, columns: deserialize(bytes) as Part["columns"] });
    }
  }

  close(): void {
    this.held?.close();
  }
}
