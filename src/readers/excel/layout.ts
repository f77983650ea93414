import { InputError } from "../../values/errors.js";
import { columnNames, expectedCount, type HeaderSearch } from "../header.js";
import type { Area } from "./area.js";
import { EVERY_SHEET, type ExcelSettings, pivotNames } from "./options.js";
import { columnLetters, columnOf } from "./references.js";
import { Sample } from "./sample.js";
import type { Row } from "./workbook.js";

/** Where a table lies in its area, and what its columns are called. */
export interface Layout {
  /** The file and the sheet, for messages. */
  readonly name: string;
  readonly area: Area;
  readonly titleRows: number;
  /** The row after the header. */
  readonly firstRecordRow: number;
  readonly left: number;
  /** The column after the last. */
  readonly end: number;
  readonly columns: readonly string[];
  /** The headers of the last columns, if a pivot gathers them. Its two lists are then the last of `columns`. */
  readonly pivotKeys: readonly string[];
}

interface Span {
  left: number;
  end: number;
}

/** Undefined if the area is empty or, when every sheet is wanted, lacks the macro's columns. */
export async function findLayout(
  area: Area,
  settings: ExcelSettings,
  search: HeaderSearch,
): Promise<Layout | undefined> {
  const height = Number(settings.header ?? true);
  const isOptional = settings.sheet === EVERY_SHEET;
  const lists = pivotNames(settings);
  const needed = search.expected.filter((name) => expectedCount(lists, [name]) === 0);
  const sample = await Sample.of(area);
  if (sample.rows.length === 0 && (height > 0 || isOptional)) return undefined;
  if (isOptional && height > 0 && !sample.canName(needed, height)) return undefined;

  let top = area.top;
  if (height > 0) {
    const isPlaced = settings.firstRow !== undefined || settings.skipLines !== undefined;
    top = isPlaced ? sample.rows[0].number : sample.headerTop(height, { ...search, expected: needed });
    sample.checkHeader(top, height, search);
  }
  const names = sample.names(top, height);
  // Without a header, a column's name must not depend on whether those before it are filled today.
  const isLeftFixed = height === 0 || settings.firstColumn !== undefined;
  const span = { left: isLeftFixed ? area.left : Infinity, end: Math.max(names.length, area.left) };
  if (settings.lastColumn !== undefined && height === 0) span.end = area.right + 1;
  widen(span, sample.rows, top);
  if (!sample.isWholeArea && mayBeWider(area, span, height === 0 || settings.lastColumn !== undefined)) {
    for await (const rows of area.rows()) widen(span, rows, top);
  }

  const { end } = span;
  const gatherFrom = settings.pivot ? columnOf(settings.pivot.fromColumn) : end;
  const left = Math.min(span.left, gatherFrom);
  const headers = Array.from({ length: end - left }, (_, at) => names[left + at] ?? "");
  const columns = columnNames([...headers.slice(0, gatherFrom - left), ...lists]);
  if (isOptional && expectedCount(columns, needed) < needed.length) return undefined;
  if (settings.pivot) checkPivot(gatherFrom, end, lists, headers.slice(0, gatherFrom - left), search);
  const unique = columnNames(headers);
  return {
    name: search.name,
    area,
    titleRows: height > 0 && top > sample.rows[0].number ? top - 1 : 0,
    firstRecordRow: top + height,
    left,
    end,
    columns,
    pivotKeys: headers.map((header, at) => header || unique[at]).slice(gatherFrom - left),
  };
}

function widen(span: Span, rows: Iterable<Row>, top: number): void {
  for (const { number, cells } of rows) {
    if (number < top || cells.length === 0) continue;
    span.end = Math.max(span.end, cells.length);
    for (let column = 0; column < span.left; column++) if (cells[column] !== undefined) span.left = column;
  }
}

/** Whether it is worth a pass over the sheet to look for values beside those of the first rows. */
function mayBeWider(area: Area, { left, end }: Span, whenUndeclared: boolean): boolean {
  if (left === area.left && end > area.right) return false;
  const declared = area.sheet.declaredRange();
  // Programs that stream a sheet give no range, or just A1.
  if (declared === undefined || declared.bottom === declared.top) return whenUndeclared;
  return Math.max(declared.left, area.left) < left || Math.min(declared.right, area.right) >= end;
}

function checkPivot(from: number, end: number, lists: string[], kept: string[], { name }: HeaderSearch): void {
  if (from >= end) {
    throw new InputError(`${name}: the pivot starts at column ${columnLetters(from)}, but the table ends before it.`);
  }
  const taken = lists.find((list) => kept.includes(list));
  if (taken !== undefined) {
    throw new InputError(`${name} has a column "${taken}" already. Give the pivot's "keys" and "values" other names.`);
  }
}
