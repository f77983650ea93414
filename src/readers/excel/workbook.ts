// What XLSX and XLS files have in common once they are open.
import type { Cell } from "../typed-cells.js";
import type { Range } from "./references.js";
import type { SharedStrings } from "./shared-strings.js";

/** A cell whose value the file does not give. `fault` follows the cell's name in a sentence. */
export class FaultyCell {
  constructor(
    readonly fault: string,
    readonly text: string,
  ) {}
}

/** Never an empty string. A number is a place in the workbook's shared strings. */
export type SheetCell = Cell | FaultyCell | number;

export interface Row {
  readonly number: number;
  /** By column, up to the last one that is filled. */
  readonly cells: (SheetCell | undefined)[];
  /** Set if it has no values but those of merged cells above it. */
  readonly inherited?: boolean;
}

export interface Sheet {
  readonly merges: readonly Range[];
  /** The part that the file says is in use, if it does. Known once the first rows have been read. */
  declaredRange(): Range | undefined;
  /** In order, some at a time. Rows that are empty may be left out. Each call starts afresh. */
  rows(): AsyncIterable<Iterable<Row>> | Iterable<Iterable<Row>>;
}

export interface Tab {
  readonly name: string;
  readonly visible: boolean;
  /** Charts, dialogs and macros have tabs too, and cannot be opened. */
  readonly open: (() => Promise<Sheet> | Sheet) | undefined;
}

export interface Workbook {
  readonly tabs: readonly Tab[];
  readonly strings: SharedStrings;
}
