import { PassThrough, type Writable } from "node:stream";
import ExcelJS from "exceljs";

/** The parts of exceljs that its types leave out. */
interface Styled {
  readonly styles: { addStyleModel(style: Partial<ExcelJS.Style>): number };
}
type Chunk = string | { toBuffer(): Buffer };
interface Part {
  write(chunk: Chunk): void;
  end(): void;
  pause(): void;
}
interface Zipped {
  readonly zip: { append(source: PassThrough, entry: { name: string }): void };
}

/** Much faster than the default, for a file that is a little larger. */
const COMPRESSION_LEVEL = 2;

/** exceljs's streaming writer, but for the buffer in front of each sheet, which never asks its writer to wait. */
export class Workbook extends ExcelJS.stream.xlsx.WorkbookWriter {
  private part: PassThrough | undefined;

  constructor(stream: Writable) {
    super({ stream, useStyles: true, zip: { zlib: { level: COMPRESSION_LEVEL } } });
    this.creator = this.lastModifiedBy = "rediscover";
  }

  /** The number by which cells refer to the style. */
  style(style: Partial<ExcelJS.Style>): number {
    return (this as unknown as Styled).styles.addStyleModel(style);
  }

  /** Adds to the newest sheet, and resolves when there is room for more. */
  append(xml: string): Promise<void> {
    return new Promise((resolve) => this.part?.write(xml, () => resolve()));
  }

  /** Called by exceljs for each sheet. */
  _openStream(name: string): Part {
    const part = (this.part = new PassThrough());
    (this as unknown as Zipped).zip.append(part, { name });
    return {
      // exceljs uses its buffer again.
      write: (chunk) => part.write(typeof chunk === "string" ? chunk : Buffer.from(chunk.toBuffer())),
      end: () => part.end(),
      pause: () => undefined,
    };
  }
}
